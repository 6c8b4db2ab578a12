from collections.abc import Callable
from typing import Any, TypeVar, cast

from django.http import HttpResponseBase
from drf_spectacular.utils import extend_schema
from rest_framework.permissions import SAFE_METHODS, IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param
from rest_framework.views import APIView

from games import catalog
from records import disclosure
from records.match.refusal import Refusal
from records.table import Table
from yonder.accounts.models import User
from yonder.play import access, actions, chat, lists, matchmaking, presenting, search, vacations
from yonder.play.api import replies, shapes
from yonder.play.live.runtime import run
from yonder.web import admission, limits
from yonder.web.json import checked
from yonder.web.paging import newest

EVENTS_A_PAGE = 500

Method = TypeVar("Method", bound=Callable[..., HttpResponseBase])


def described(
    name: str, reply: Any, *statuses: int, body: Any = None, query: Any = None
) -> Callable[[Method], Method]:
    responses = dict.fromkeys(statuses or [200], reply) | {"4XX": replies.Error}
    return extend_schema(
        operation_id=name, request=body, parameters=[query] if query else [], responses=responses
    )


class Route(APIView):
    counts_changes = True

    def perform_authentication(self, request: Request) -> None:
        super().perform_authentication(request)
        admission.admit(request._request)

    def check_throttles(self, request: Request) -> None:
        """One limit for all that a member can store or set going. Organisers enter results in bulk."""
        if self.counts_changes and request.method not in SAFE_METHODS and not self.user.runs_events:
            limits.CHANGES.hit(self.user.pk)

    @property
    def user(self) -> User:
        """The permission class lets only a signed-in user write."""
        return cast(User, self.request.user)

    def table(self) -> Table:
        return run(actions.open_for(self.request.user.pk, self.kwargs["match_id"]))

    def query(self, shape: shapes.Shape) -> dict[str, Any]:
        return checked(shape, {name: value for name, value in self.request.query_params.items() if value})

    def body(self, shape: shapes.Shape) -> dict[str, Any]:
        seat = {"seat": self.request.query_params["seat"]} if "seat" in self.request.query_params else {}
        return checked(shape, seat | dict(self.request.data))

    def state(self, match_id: str, named: int | None = None) -> dict[str, Any]:
        table = run(actions.open_match(match_id))
        return presenting.state(table, access.viewing_seat(table, self.user.pk, named))

    def new_match(self, match_id: str) -> dict[str, Any]:
        """Its state, with the code that lets a friend in."""
        table = run(actions.open_match(match_id))
        state = presenting.state(table, access.viewing_seat(table, self.user.pk))
        return state | access.invitation(table, self.user.pk)


class OwnRoute(Route):
    """About the caller, so that even reading needs one."""

    permission_classes = [IsAuthenticated]


class Games(Route):
    @described("list_games", replies.page_of(replies.Game))
    def get(self, request: Request) -> Response:
        """The games that this club plays, with their options."""
        results = [
            {
                "slug": slug,
                "name": kit.rules.name,
                "summary": kit.rules.summary,
                "seats": list(kit.rules.seat_counts()),
                "options": shapes.options_schema(slug),
            }
            for slug, kit in catalog.kits().items()
        ]
        return Response({"results": results, "next": None})


class Matches(Route):
    @described("list_matches", replies.page_of(replies.Summary), query=shapes.Filters)
    def get(self, request: Request) -> Response:
        """Public matches and your own, newest first."""
        page, more = newest(search.find(request.user.pk, **self.query(shapes.FILTERS)), request)
        return Response({"results": [lists.summary(match) for match in page], "next": more})

    @described("create_match", replies.State, 201, body=shapes.NewMatch)
    def post(self, request: Request) -> Response:
        """Creates a match. It starts when every seat is taken; you and the bots need not join."""
        proposal = matchmaking.Proposal(**self.body(shapes.NEW_MATCH))
        return Response(self.new_match(matchmaking.create(self.user, proposal)), status=201)


class OneMatch(Route):
    @described("get_match", replies.State, query=shapes.Looking)
    def get(self, request: Request, match_id: str) -> Response:
        """The state as you may see it, now or after an earlier event."""
        query, table = self.query(shapes.LOOKING), self.table()
        if not 1 <= query.get("at", 1) <= table.log.seq:
            raise Refusal("bad_request", f"at: The events of this match are 1 to {table.log.seq}.")
        seat = access.viewing_seat(table, request.user.pk, query.get("seat"))
        return Response(presenting.state(table, seat, query.get("at")))


class Join(Route):
    @described("join_match", replies.State, body=shapes.Join)
    def post(self, request: Request, match_id: str) -> Response:
        """Accepts the seats in your name, or takes an open one."""
        body = self.body(shapes.JOIN)
        matchmaking.join(self.user, match_id, body.get("seat"), body.get("invite", ""))
        return Response(self.state(match_id, body.get("seat")))


class Commands(Route):
    counts_changes = False

    def command(self, shape: shapes.Shape) -> Response:
        limits.COMMANDS.hit(self.user.pk)
        body, table = self.body(shape), self.table()
        receipt = run(actions.act(self.user.pk, table, body))
        seat = access.viewing_seat(table, self.user.pk, body.get("seat"))
        return Response(presenting.state(table, seat), status=201 if receipt.steps else 200)


class Moves(Commands):
    @described("move", replies.State, 201, 200, body=shapes.Move)
    def post(self, request: Request, match_id: str) -> Response:
        """Plays a move, and replies once it is stored. A repeat with the same key gets a 200."""
        return self.command(shapes.MOVE)


class Actions(Commands):
    @described("act", replies.State, 201, 200, body=shapes.Action)
    def post(self, request: Request, match_id: str) -> Response:
        """Takes one of the state's `actions`."""
        return self.command(shapes.ACTION)


class Rematch(Route):
    @described("rematch", replies.State, body=shapes.Rematch)
    def post(self, request: Request, match_id: str) -> Response:
        """Offers or accepts a new match on the same terms, with the sides changed. Returns that match."""
        table, body = self.table(), checked(shapes.REMATCH, dict(request.data))
        return Response(self.new_match(matchmaking.rematch(self.user, table, body.get("only_accept", False))))


class Events(Route):
    @described("list_events", replies.page_of(replies.Event), query=shapes.Following)
    def get(self, request: Request, match_id: str) -> Response:
        """The log, in order."""
        query, table = self.query(shapes.FOLLOWING), self.table()
        seat, after = access.viewing_seat(table, request.user.pk, query.get("seat")), query.get("after", 0)
        last = min(table.log.seq, after + EVENTS_A_PAGE)
        more = (
            replace_query_param(request.build_absolute_uri(), "after", last) if last < table.log.seq else None
        )
        events = [disclosure.event(table.log, seq, seat) for seq in range(after + 1, last + 1)]
        return Response({"results": events, "next": more})


class Chat(Route):
    @described("list_chat", replies.page_of(replies.Message))
    def get(self, request: Request, match_id: str) -> Response:
        """The last 200 messages. Players get the spectators' only once the match is over."""
        return Response({"results": chat.history(request.user.pk, self.table()), "next": None})

    @described("chat", replies.Message, 201, body=shapes.Saying)
    def post(self, request: Request, match_id: str) -> Response:
        """Says something at the table."""
        return Response(chat.say(self.user, self.table(), self.body(shapes.SAYING)["text"]), status=201)


class NextMatch(OwnRoute):
    @described("next_match", replies.NextMatch, query=shapes.Cycling)
    def get(self, request: Request) -> Response:
        """The match that most urgently waits for your move; with `after`, the one after that, in a circle."""
        match_id, waiting = lists.next_for(self.user.pk, **self.query(shapes.CYCLING))
        return Response({"match": match_id, "waiting": waiting})


class StartedMatches(OwnRoute):
    @described("list_started_matches", replies.page_of(replies.Started))
    def get(self, request: Request) -> Response:
        """Your live matches with other people in which you have not moved since the start or a pause."""
        return Response({"results": lists.started_for(self.user.pk), "next": None})


class Vacation(OwnRoute):
    @described("get_vacation", replies.Vacation)
    def get(self, request: Request) -> Response:
        """Whether you are on vacation, and what is left of your allowance."""
        return Response(vacations.standing(self.user).as_json())

    @described("start_vacation", replies.Vacation, body=shapes.Leaving)
    def post(self, request: Request) -> Response:
        """Stops your correspondence clocks from now. During a vacation, it sets a new end."""
        body = checked(shapes.LEAVING, dict(request.data))
        if "replaces" in body:
            vacations.replace(self.user, body["replaces"], body.get("days"))
        else:
            vacations.start(self.user, body.get("days"))
        return self.get(request)

    @described("end_vacation", replies.Vacation)
    def delete(self, request: Request) -> Response:
        """Comes back early. The time that you did not use stays in your allowance."""
        vacations.end(self.user)
        return self.get(request)
