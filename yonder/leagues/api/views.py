from drf_spectacular.types import OpenApiTypes
from rest_framework.request import Request
from rest_framework.response import Response

from yonder.leagues import draft, queries
from yonder.leagues.actions import joining, leaving, rule_book, seasons, settings, squads, webhook
from yonder.leagues.actions.base import check_organiser
from yonder.leagues.api import serializers
from yonder.leagues.models import League
from yonder.leagues.sides import Sides
from yonder.web.api import ApiViewSet, page_of, route
from yonder.web.serializers import HandoverSerializer


class LeagueListViewSet(ApiViewSet):
    @route("GET", page_of(serializers.LeagueSerializer))
    def list_leagues(self, request: Request) -> Response:
        """Newest first."""
        return self.page(League.objects.select_related("organiser"), queries.summary)

    @route("POST", serializers.LeagueSerializer, 201, body=serializers.NewLeagueSerializer)
    def create_league(self, request: Request) -> Response:
        """For organisers and admins."""
        return Response(queries.whole(settings.create(self.user, self.body())), 201)


class LeagueViewSet(ApiViewSet):
    def league(self) -> League:
        return queries.league_of(self.kwargs["league_id"])

    def season(self, number: int, status: int = 200) -> Response:
        return Response(queries.season(queries.season_of(self.league(), number)), status)

    @route("GET", serializers.LeagueSerializer)
    def get_league(self, request: Request, league_id: str) -> Response:
        """A league with its members, seasons and champions."""
        return Response(queries.whole(self.league()))

    @route("PATCH", serializers.LeagueSerializer, body=serializers.LeagueChangeSerializer)
    def change_league(self, request: Request, league_id: str) -> Response:
        """A change holds from the next season, and one of arbiters or organisers at once."""
        settings.change(self.user, league_id, self.body())
        return Response(queries.whole(self.league()))

    @route("DELETE", OpenApiTypes.OBJECT)
    def delete_league(self, request: Request, league_id: str) -> Response:
        """Only before its first season."""
        settings.delete(self.user, league_id)
        return Response({})

    @route("POST organiser/", serializers.LeagueSerializer, body=HandoverSerializer)
    def hand_over_league(self, request: Request, league_id: str) -> Response:
        """For admins: makes another organiser responsible for it and its divisions."""
        settings.hand_over(self.user, league_id, self.body()["organiser"])
        return Response(queries.whole(self.league()))

    @route("POST join/", serializers.SideSerializer, body=serializers.LeagueJoiningSerializer)
    def join_league(self, request: Request, league_id: str) -> Response:
        """Enters a member, a pair or a team for the next season, or brings one back."""
        return Response(queries.side(joining.join(self.user, league_id, self.body())))

    @route("POST withdraw/", serializers.SideSerializer, body=serializers.LeagueLeavingSerializer)
    def leave_league(self, request: Request, league_id: str) -> Response:
        """At once, by the league's rule for leavers. A team's member only leaves the team."""
        return Response(queries.side(leaving.withdraw(self.user, league_id, self.body())))

    @route("POST disqualify/", serializers.SideSerializer, body=serializers.LeagueDisqualificationSerializer)
    def disqualify_from_league(self, request: Request, league_id: str) -> Response:
        """From this season and all to come, until the organiser enters them again."""
        return Response(queries.side(leaving.disqualify(self.user, league_id, self.body())))

    @route("POST team/", serializers.SideSerializer, body=serializers.TeamChangeSerializer)
    def change_team(self, request: Request, league_id: str) -> Response:
        """Sets a team's squad and board order, or its captain."""
        return Response(queries.side(squads.change_team(self.user, league_id, self.body())))

    @route("GET entries/<int:side_id>/", serializers.SideSerializer)
    def get_league_entry(self, request: Request, league_id: str, side_id: int) -> Response:
        """A member, pair or team, with its path through the divisions."""
        side = Sides(self.league()).with_id(side_id)
        return Response(queries.side(side) | {"path": queries.path(side)})

    @route("GET draft/", serializers.DraftSerializer)
    def get_draft(self, request: Request, league_id: str) -> Response:
        """For the organiser: the next season's divisions, if it started now."""
        check_organiser(request.user, league := self.league())
        return Response(queries.draft(draft.SeasonDraft(league)))

    @route("POST draft/", serializers.DraftSerializer, body=serializers.DraftMoveSerializer)
    def move_in_draft(self, request: Request, league_id: str) -> Response:
        """Puts someone at another level."""
        body = self.body()
        seasons.move_in_draft(self.user, league_id, body["player"], body["level"])
        return self.get_draft(request, league_id)

    @route("POST seasons/", serializers.SeasonSerializer, 201, 200, body=serializers.NewSeasonSerializer)
    def start_season(self, request: Request, league_id: str) -> Response:
        """Closes the season before and starts this one. A repeat is a 200 with the same divisions."""
        number = self.body()["number"]
        return self.season(number, 201 if seasons.start(self.user, league_id, number) else 200)

    @route("GET seasons/<int:number>/", serializers.SeasonSerializer)
    def get_season(self, request: Request, league_id: str, number: int) -> Response:
        """Its divisions and their tables."""
        return self.season(number)

    @route(
        "PATCH seasons/<int:number>/", serializers.SeasonSerializer, body=serializers.SeasonChangeSerializer
    )
    def move_deadline(self, request: Request, league_id: str, number: int) -> Response:
        """Moves a running season's deadline. The next season waits for it."""
        body = self.body()
        cut_off = seasons.set_deadline(self.user, league_id, number, body["deadline"], body.get("stage"))
        warnings = [f"The deadline cuts off {what}." for what in cut_off]
        return Response(queries.season(queries.season_of(self.league(), number)) | {"warnings": warnings})

    @route("POST seasons/<int:number>/close/", serializers.SeasonSerializer, body=serializers.StageSerializer)
    def close_season(self, request: Request, league_id: str, number: int) -> Response:
        """Settles what is unfinished as the deadline would. After groups, the final starts."""
        seasons.close(self.user, league_id, number, self.body().get("stage"))
        return self.season(number)

    @route("GET rule-book/", serializers.RuleBookSerializer, query=serializers.SeasonChoiceSerializer)
    def get_rule_book(self, request: Request, league_id: str) -> Response:
        """The league's own rules, or those that a season was played under."""
        league, number = self.league(), self.query().get("season")
        return Response(queries.rule_book(queries.season_of(league, number) if number else league))

    @route("POST rule-book/", serializers.RuleBookSerializer, body=serializers.RuleBookChangeSerializer)
    def write_rule_book(self, request: Request, league_id: str) -> Response:
        """For its organisers. The text holds from the next season."""
        return Response(queries.rule_book(rule_book.write(self.user, league_id, **self.body())))

    @route("POST webhook/", serializers.WebhookSerializer, body=serializers.WebhookChangeSerializer)
    def set_webhook(self, request: Request, league_id: str) -> Response:
        """For admins. The reply has the secret with which each post is signed."""
        body = self.body()
        league = webhook.set_address(
            self.user, league_id, body["url"], body.get("was_url"), body.get("format")
        )
        return Response(
            {"url": league.webhook, "format": league.webhook_format, "secret": league.webhook_secret}
        )
