from drf_spectacular.types import OpenApiTypes
from rest_framework.request import Request
from rest_framework.response import Response

from records.match.refusal import Refusal
from yonder.leagues import access, draft, joining, leaving, presenting, seasons, setting_up, squads, webhook
from yonder.leagues.api import shapes
from yonder.leagues.models import League, Side
from yonder.leagues.sides import Sides
from yonder.play.api.replies import page_of
from yonder.play.api.views import Route, described
from yonder.tournaments.api.shapes import Handover
from yonder.web.paging import newest


class InLeague(Route):
    def league(self) -> League:
        return access.find(self.kwargs["league_id"])

    def side(self, side: Side) -> Response:
        return Response(presenting.side(Sides(self.league()), side))

    def season(self, number: int, status: int = 200) -> Response:
        return Response(presenting.season(access.season_of(self.league(), number)), status)


class Leagues(Route):
    @described("list_leagues", page_of(shapes.League))
    def get(self, request: Request) -> Response:
        """Newest first."""
        page, more = newest(League.objects.select_related("organiser"), request)
        return Response({"results": [presenting.summary(one) for one in page], "next": more})

    @described("create_league", shapes.League, 201, body=shapes.NewLeague)
    def post(self, request: Request) -> Response:
        """For organisers and admins."""
        return Response(presenting.whole(setting_up.create(self.user, self.body(shapes.NewLeague()))), 201)


class OneLeague(InLeague):
    @described("get_league", shapes.League)
    def get(self, request: Request, league_id: str) -> Response:
        """A league with its members, seasons and champions."""
        return Response(presenting.whole(self.league()))

    @described("change_league", shapes.League, body=shapes.LeagueChange)
    def patch(self, request: Request, league_id: str) -> Response:
        """A change holds from the next season, and one of arbiters at once."""
        setting_up.change(self.user, league_id, self.body(shapes.LeagueChange()))
        return Response(presenting.whole(self.league()))

    @described("delete_league", OpenApiTypes.OBJECT)
    def delete(self, request: Request, league_id: str) -> Response:
        """Only before its first season."""
        setting_up.delete(self.user, league_id)
        return Response({})


class Organiser(InLeague):
    @described("hand_over_league", shapes.League, body=Handover)
    def post(self, request: Request, league_id: str) -> Response:
        """For admins: makes another organiser responsible for it and its divisions."""
        setting_up.hand_over(self.user, league_id, self.body(Handover())["organiser"])
        return Response(presenting.whole(self.league()))


class Join(InLeague):
    @described("join_league", shapes.Side, body=shapes.LeagueJoining)
    def post(self, request: Request, league_id: str) -> Response:
        """Enters a member, a pair or a team for the next season, or brings one back."""
        return self.side(joining.join(self.user, league_id, self.body(shapes.LeagueJoining())))


class Withdraw(InLeague):
    @described("leave_league", shapes.Side, body=shapes.LeagueLeaving)
    def post(self, request: Request, league_id: str) -> Response:
        """At once, by the league's rule for leavers. A team's member only leaves the team."""
        return self.side(leaving.withdraw(self.user, league_id, self.body(shapes.LeagueLeaving())))


class Disqualify(InLeague):
    @described("disqualify_from_league", shapes.Side, body=shapes.LeagueDisqualification)
    def post(self, request: Request, league_id: str) -> Response:
        """From this season and all to come, until the organiser enters them again."""
        return self.side(leaving.disqualify(self.user, league_id, self.body(shapes.LeagueDisqualification())))


class Team(InLeague):
    @described("change_team", shapes.Side, body=shapes.TeamChange)
    def post(self, request: Request, league_id: str) -> Response:
        """Sets a team's squad and board order, or its captain."""
        return self.side(squads.change_team(self.user, league_id, self.body(shapes.TeamChange())))


class Entry(InLeague):
    @described("get_league_entry", shapes.Side)
    def get(self, request: Request, league_id: str, side_id: int) -> Response:
        """A member, pair or team, with its path through the divisions."""
        sides = Sides(self.league())
        if not (side := next((one for one in sides.all if one.pk == side_id), None)):
            raise Refusal("not_found", "There is no such entry.")
        return Response(presenting.side(sides, side) | {"path": presenting.path(side)})


class Draft(InLeague):
    @described("get_draft", shapes.Draft)
    def get(self, request: Request, league_id: str) -> Response:
        """For the organiser: the next season's divisions, if it started now."""
        access.check_organiser(request.user, league := self.league())
        return Response(presenting.draft(draft.Draft(league)))

    @described("move_in_draft", shapes.Draft, body=shapes.DraftMove)
    def post(self, request: Request, league_id: str) -> Response:
        """Puts someone at another level."""
        body = self.body(shapes.DraftMove())
        draft.move(self.user, league_id, body["player"], body["level"])
        return self.get(request, league_id)


class Seasons(InLeague):
    @described("start_season", shapes.Season, 201, 200, body=shapes.NewSeason)
    def post(self, request: Request, league_id: str) -> Response:
        """Closes the season before and starts this one. A repeat is a 200 with the same divisions."""
        number = self.body(shapes.NewSeason())["number"]
        return self.season(number, 201 if seasons.start(self.user, league_id, number) else 200)


class OneSeason(InLeague):
    @described("get_season", shapes.Season)
    def get(self, request: Request, league_id: str, number: int) -> Response:
        """Its divisions and their tables."""
        return self.season(number)

    @described("move_deadline", shapes.Season, body=shapes.SeasonChange)
    def patch(self, request: Request, league_id: str, number: int) -> Response:
        """Moves a running season's deadline. The next season waits for it."""
        deadline = self.body(shapes.SeasonChange())["deadline"]
        cut_off = seasons.set_deadline(self.user, league_id, number, deadline)
        warnings = [f"The deadline cuts off {what}." for what in cut_off]
        return Response(presenting.season(access.season_of(self.league(), number)) | {"warnings": warnings})


class Close(InLeague):
    @described("close_season", shapes.Season)
    def post(self, request: Request, league_id: str, number: int) -> Response:
        """Settles what is unfinished by the league's rule for the deadline."""
        seasons.close(self.user, league_id, number)
        return self.season(number)


class Webhook(InLeague):
    @described("set_webhook", shapes.Webhook, body=shapes.WebhookChange)
    def post(self, request: Request, league_id: str) -> Response:
        """For admins. The reply has the secret with which each post is signed."""
        body = self.body(shapes.WebhookChange())
        league = webhook.set_address(self.user, league_id, body["url"], body.get("was_url"))
        return Response({"url": league.webhook, "secret": league.webhook_secret})
