from typing import Any

from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from games import catalog
from records import disclosure, states
from records.match.refusal import Refusal
from records.table import Table
from yonder.accounts.models import User
from yonder.live import matches
from yonder.live.runtime import run
from yonder.play import access
from yonder.play.actions import chat as play_chat
from yonder.play.actions import matchmaking, moves, rematches
from yonder.play.actions import vacations as play_vacations
from yonder.play.api import serializers
from yonder.play.queries import chat, lists, search, tables, vacations
from yonder.web import limits
from yonder.web.api import ApiViewSet, SignedInViewSet, listing, page_of, route
from yonder.web.serializers import options_schema

EVENTS_A_PAGE = 500


def _state(user: User, table: Table, named: int | None = None, invites: bool = False) -> dict[str, Any]:
    """With `invites`, it has the code that lets a friend in."""
    state = states.state(table, table.viewing_seat(user.pk, named))
    return state | access.invitation(table, user.pk) if invites else state


def _sit_down(request: Request, match_id: str) -> Table:
    """Whoever comes with a token has no page to say that they are there, so they are ready at once."""
    table = matches.stored(match_id)
    if request.auth and table.log.match.unready:
        run(moves.be_ready(request.user.pk, table))
    return table


class LobbyViewSet(ApiViewSet):
    @route("GET games/", page_of(serializers.GameSerializer))
    def list_games(self, request: Request) -> Response:
        """The games that this club plays, with their options."""
        results = [
            {
                "slug": slug,
                "name": kit.rules.name,
                "summary": kit.rules.summary,
                "seats": list(kit.rules.seat_counts()),
                "options": options_schema(slug),
            }
            for slug, kit in catalog.kits().items()
        ]
        return listing(results)

    @route("GET matches/", page_of(serializers.SummarySerializer), query=search.FiltersSerializer)
    def list_matches(self, request: Request) -> Response:
        """Public matches and your own, newest first."""
        return self.page(search.find(request.user.pk, **self.query()), lists.summary)

    @route("POST matches/", serializers.StateSerializer, 201, body=serializers.NewMatchSerializer)
    def create_match(self, request: Request) -> Response:
        """Creates a match. It starts when every seat is taken; you and the bots need not join."""
        match_id = matchmaking.create(self.user, matchmaking.Proposal.of(self.body()))
        return Response(_state(self.user, matches.stored(match_id), invites=True), status=201)


class MatchViewSet(ApiViewSet):
    @route("GET", serializers.StateSerializer, query=serializers.LookingSerializer)
    def get_match(self, request: Request, match_id: str) -> Response:
        """The state as you may see it, now or after an earlier event."""
        query, table = self.query(), tables.open_table(self.user.pk, match_id)
        if not 1 <= query.get("at", 1) <= table.log.seq:
            raise Refusal(
                "bad_request", "The events of this match are 1 to {seq}.", field="at", seq=table.log.seq
            )
        seat = table.viewing_seat(request.user.pk, query.get("seat"))
        return Response(states.state(table, seat, query.get("at")))

    @route("POST join/", serializers.StateSerializer, body=serializers.JoinSerializer)
    def join_match(self, request: Request, match_id: str) -> Response:
        """Accepts the seats in your name, or takes an open one."""
        body = self.body()
        matchmaking.join(self.user, match_id, body.get("seat"), body.get("invite", ""))
        return Response(_state(self.user, _sit_down(request, match_id), body.get("seat")))

    @route("GET rematch/", serializers.OpenRematchSerializer)
    def get_rematch(self, request: Request, match_id: str) -> Response:
        """The rematch that is offered or was played. To decline or cancel it, `abort` that match."""
        table = tables.open_table(self.user.pk, match_id)
        return Response({"match": lists.open_rematch(table.id)})

    @route("POST rematch/", serializers.StateSerializer, body=serializers.RematchSerializer)
    def rematch(self, request: Request, match_id: str) -> Response:
        """Offers or accepts a new match on the same terms, with the sides changed. Returns that match."""
        table, body = tables.open_table(self.user.pk, match_id), self.body()
        again = rematches.offer_or_accept(self.user, table, body.get("only_accept", False))
        return Response(_state(self.user, _sit_down(request, again), invites=True))

    @route("GET events/", page_of(serializers.EventSerializer), query=serializers.FollowingSerializer)
    def list_events(self, request: Request, match_id: str) -> Response:
        """The log, in order."""
        query, table = self.query(), tables.open_table(self.user.pk, match_id)
        seat, after = table.viewing_seat(request.user.pk, query.get("seat")), query.get("after", 0)
        last = min(table.log.seq, after + EVENTS_A_PAGE)
        more = (
            replace_query_param(request.build_absolute_uri(), "after", last) if last < table.log.seq else None
        )
        events = [disclosure.event(table.log, seq, seat) for seq in range(after + 1, last + 1)]
        return listing(events, more)

    @route("GET chat/", page_of(serializers.MessageSerializer))
    def list_chat(self, request: Request, match_id: str) -> Response:
        """The last 200 messages. Players get the spectators' only once the match is over."""
        return listing(chat.chat_history(request.user.pk, tables.open_table(self.user.pk, match_id)))

    @route("POST chat/", serializers.MessageSerializer, 201, body=serializers.SayingSerializer)
    def chat(self, request: Request, match_id: str) -> Response:
        """Says something at the table."""
        return Response(
            play_chat.say(self.user, tables.open_table(self.user.pk, match_id), self.body()["text"]),
            status=201,
        )


class CommandViewSet(ApiViewSet):
    counts_changes = False

    def command(self, match_id: str) -> Response:
        limits.COMMANDS.hit(self.user.pk)
        body, table = self.body(), tables.open_table(self.user.pk, match_id)
        receipt = run(moves.act(self.user.pk, table, body))
        seat = table.viewing_seat(self.user.pk, body.get("seat"))
        return Response(states.state(table, seat), status=201 if receipt.steps else 200)

    @route("POST moves/", serializers.StateSerializer, 201, 200, body=serializers.MoveSerializer)
    def move(self, request: Request, match_id: str) -> Response:
        """Plays a move, and replies once it is stored. A repeat with the same key gets a 200."""
        return self.command(match_id)

    @route("POST actions/", serializers.StateSerializer, 201, 200, body=serializers.ActionSerializer)
    def act(self, request: Request, match_id: str) -> Response:
        """Takes one of the state's `actions`."""
        return self.command(match_id)


class OwnPlayViewSet(SignedInViewSet):
    @route("GET next-match/", serializers.NextMatchSerializer, query=serializers.CyclingSerializer)
    def next_match(self, request: Request) -> Response:
        """The match that most urgently waits for your move; with `after`, the one after that, in a circle."""
        match_id, waiting = lists.next_for(self.user.pk, **self.query())
        return Response({"match": match_id, "waiting": waiting})

    @route("GET started-matches/", page_of(serializers.StartedSerializer))
    def list_started_matches(self, request: Request) -> Response:
        """Your live matches with other people in which you have not moved since the start or a pause."""
        return listing(lists.started_for(self.user.pk))

    @route("GET vacation/", serializers.VacationSerializer)
    def get_vacation(self, request: Request) -> Response:
        """Whether you are on vacation, and what is left of your allowance."""
        return Response(vacations.vacation_standing(self.user).as_json())

    @route("POST vacation/", serializers.VacationSerializer, body=serializers.LeavingSerializer)
    def start_vacation(self, request: Request) -> Response:
        """Stops your correspondence clocks from now. During a vacation, it sets a new end."""
        body = self.body()
        if "replaces" in body:
            play_vacations.replace(self.user, body["replaces"], body.get("days"))
        else:
            play_vacations.start(self.user, body.get("days"))
        return self.get_vacation(request)

    @route("DELETE vacation/", serializers.VacationSerializer)
    def end_vacation(self, request: Request) -> Response:
        """Comes back early. The time that you did not use stays in your allowance."""
        play_vacations.end(self.user)
        return self.get_vacation(request)
