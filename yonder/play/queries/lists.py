"""Lists of matches, read from the projection."""

from datetime import timedelta
from typing import Any

from django.db.models import Exists, F, Func, JSONField, OuterRef, Prefetch, Q, QuerySet, Subquery
from django.utils import timezone

from games import catalog
from records import states
from records.match.clocks import DAY, SECOND
from records.models import IMPORTED, Event, Match, Seat
from records.table import Sitter
from yonder.accounts import classmates
from yonder.accounts.models import User
from yonder.accounts.queries import blocked_by
from yonder.play.queries import closed_imports
from yonder.web.wording import rules_in_lists

UNFINISHED = ("waiting", "playing", "paused")
LESSON_LASTS = timedelta(hours=4)


def with_seats() -> QuerySet[Match]:
    seats = Prefetch("seats", Seat.objects.select_related("user"))
    return Match.objects.defer("seed").prefetch_related(seats).order_by("-created_at")


def has_seat(**conditions: Any) -> Exists:
    return Exists(Seat.objects.filter(match=OuterRef("pk"), **conditions))


def listed_for(user_id: int | None) -> QuerySet[Match]:
    """The public matches, the user's own, and those of the managed pupils whom they coach."""
    visible = Q(visibility="public")
    if user_id is not None:
        visible |= Q(creator=user_id) | (~IMPORTED & Q(has_seat(user=user_id)))
        if pupils := classmates.coached_by(user_id):
            visible |= ~IMPORTED & Q(has_seat(user__in=pupils))
    return with_seats().filter(visible).exclude(closed_imports.closed_to(user_id))


def mine(user_id: int) -> QuerySet[Match]:
    """Unfinished matches: first those that wait for the user, the most urgent on top."""
    to_move = has_seat(user=user_id, match__to_move__contains=[F("number")])
    invited = has_seat(user=user_id, joined=False, match__event_path="")
    matches = with_seats().filter(has_seat(user=user_id), status__in=UNFINISHED)
    return matches.annotate(my_turn=to_move, invited=invited, forbids_vacations=forbids_vacations()).order_by(
        "-my_turn", "-invited", "due_at", "-updated_at", "id"
    )


def turns_of(user_id: int) -> QuerySet[Seat]:
    return Seat.objects.filter(user=user_id, match__status="playing", match__to_move__contains=[F("number")])


def next_for(user_id: int, after: str = "") -> tuple[str | None, int]:
    """The match to turn to from `after`, and how many others than that one wait for the user's move."""
    urgent_first = turns_of(user_id).order_by("match__due_at", "-match__updated_at", "match_id")
    waiting = list(dict.fromkeys(urgent_first.values_list("match_id", flat=True)))
    if after in waiting:
        place = waiting.index(after)
        waiting = waiting[place + 1 :] + waiting[:place]
    return next(iter(waiting), None), len(waiting)


def live_seats() -> QuerySet[Any]:
    """Those in live matches with other people, each with `at` and `seq` of when play began or resumed.

    A lesson's match is live while the lesson lasts, or until its player is paired again.
    """
    races = [slug for slug, kit in catalog.kits().items() if kit.rules.is_race]
    others = Seat.objects.filter(match=OuterRef("match"), bot=None).exclude(user=OuterRef("user"))
    is_live = Q(match__clock__initial__lt=DAY // SECOND) | Q(match__game__in=races)
    in_a_lesson = Q(match__lesson_board__isnull=False)
    later = Seat.objects.filter(
        in_a_lesson, user=OuterRef("user"), match__created_at__gt=OuterRef("match__created_at")
    )
    is_current = Q(match__created_at__gt=timezone.now() - LESSON_LASTS) & ~Q(Exists(later))
    # An event's match is listed a moment before its start is logged.
    begun = Event.objects.filter(match=OuterRef("match"), kind__in=("join", "start", "resume"))
    last = begun.order_by("-seq")[:1]
    return Seat.objects.annotate(at=Subquery(last.values("at")), seq=Subquery(last.values("seq"))).filter(
        (is_live & Q(Exists(others))) | (in_a_lesson & is_current), match__status="playing"
    )


def started_for(user_id: int) -> list[dict[str, Any]]:
    """The live matches with other people in which the user has not moved since they began or resumed."""
    log = Event.objects.filter(match=OuterRef("match"))
    own_seat = Func(OuterRef("number"), function="to_jsonb", output_field=JSONField())
    seats = live_seats().filter(
        ~Exists(log.filter(kind="move", actor=own_seat, seq__gt=OuterRef("seq"))),
        ~Exists(log.filter(Q(kind="resign", actor=own_seat) | Q(kind="flag", data__seat=own_seat))),
        user=user_id,
    )
    return [dict(row) for row in seats.order_by("at").values("match", "at").distinct()]


def forbids_vacations() -> Exists:
    return Exists(Event.objects.filter(match=OuterRef("pk"), seq=1, data__contains={"vacations": False}))


def finished_by(user_id: int) -> QuerySet[Match]:
    return with_seats().filter(has_seat(user=user_id), status="finished").order_by("-updated_at")


def _public_without(user_id: int | None) -> QuerySet[Match]:
    matches = with_seats().filter(visibility="public")
    return matches if user_id is None else matches.exclude(has_seat(user=user_id))


def challenges(user_id: int | None) -> QuerySet[Match]:
    offered = _public_without(user_id).filter(
        has_seat(user=None, joined=False, by_link=False), status="waiting"
    )
    return offered.exclude(has_seat(user__in=blocked_by(user_id)))


def to_watch(user_id: int | None) -> QuerySet[Match]:
    return _public_without(user_id).filter(status="playing").order_by("-updated_at")


def sitters(match: Match, viewer: User | None = None) -> list[Sitter]:
    """With a `viewer`, pupils have the real names that this one knows, in the place of their logins."""

    def name(user: User) -> str:
        return viewer.known_name(user.username) if viewer else user.username

    return [
        Sitter(s.user_id, name(s.user) if s.user else None, s.bot, s.joined, s.alias, s.by_link)
        for s in match.seats.all()
    ]


def summary(match: Match) -> dict[str, Any]:
    columns = ("id", "game", "options", "clock", "rated", "visibility", "status", "seq", "head", "to_move")
    seats = states.seats(sitters(match), rules_in_lists(match.game).sides)
    fields = {
        name: getattr(match, name) for name in (*columns, "outcome", "created_at", "event", "played_on")
    }
    return fields | {"seats": seats, "imported": bool(match.fingerprint)}


def challenges_of(user: User) -> QuerySet[Match]:
    theirs = Q(creator=user) | Q(has_seat(user=user))
    return Match.objects.filter(theirs, status="waiting", event_path="")


def open_rematch(match_id: str) -> str | None:
    return (
        Match.objects.filter(rematch_of=match_id)
        .exclude(status="aborted")
        .values_list("id", flat=True)
        .first()
    )
