"""Going on vacation and coming back. Each match's log has the end from the start, so no task ends it."""

from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.db import transaction

from records import absences, heartbeat, seating
from records.match.events import MILLISECOND, to_datetime, to_time
from records.match.refusal import Refusal
from records.models import Seat, Vacation
from yonder.accounts.members import check_member
from yonder.accounts.models import User
from yonder.play import allowance, lists
from yonder.play.matchmaking import announce
from yonder.play.pages.wording import span
from yonder.web import limits


class Standing(NamedTuple):
    now: datetime
    until: datetime | None
    left: timedelta
    latest_return: datetime

    def as_json(self) -> dict[str, Any]:
        return {
            "until": self.until,
            "left": self.left // MILLISECOND,
            "allowance": allowance.A_YEAR // MILLISECOND,
        }


def standing(user: User) -> Standing:
    now, taken = (
        to_datetime(heartbeat.now()),
        list(Vacation.objects.filter(user=user).values_list("began", "until")),
    )
    until = next((until for _, until in taken if until > now), None)
    return Standing(now, until, allowance.left(taken, now), allowance.latest_return(taken, now))


@transaction.atomic
def start(user: User, days: int | None = None) -> None:
    """For some days from now, or until the allowance is used. During a vacation, this sets a new end."""
    check_member(user, "take a vacation")
    limits.VACATIONS.hit(user.pk)
    absences.LOCK.take(user.pk)
    now, running, left, latest = standing(user)
    if not left:
        raise Refusal("not_allowed", "You have used all of this year's vacation.")
    until = now + timedelta(days=days) if days else latest
    if until > latest:
        raise Refusal("not_allowed", f"That is too long. You can stay away for {span(latest - now)}.")
    if running:
        Vacation.objects.filter(user=user, until=running).update(until=until)
    else:
        Vacation.objects.create(user=user, began=now, until=until)
    _log(user, until)


@transaction.atomic
def replace(user: User, known_end: datetime | None, days: int | None) -> None:
    """As `start`, for a page that showed a vacation until `known_end`, or none."""
    absences.LOCK.take(user.pk)
    if standing(user).until != known_end:
        raise Refusal("stale", "Your vacation has changed since this page was loaded. Reload it to see how.")
    start(user, days)


@transaction.atomic
def cover(user: User) -> None:
    """Extends a running vacation to the matches that have passed to the user."""
    absences.LOCK.take(user.pk)
    if until := standing(user).until:
        _log(user, until)


@transaction.atomic
def end(user: User) -> None:
    absences.LOCK.take(user.pk)
    now = to_datetime(heartbeat.now())
    if Vacation.objects.filter(user=user, until__gt=now).update(until=now):
        _log(user, None)


def _log(user: User, until: datetime | None) -> None:
    seats = Seat.objects.filter(user=user, match__status__in=lists.UNFINISHED, match__clock__has_key="days")
    # All replays come first: from its append until the commit, a match takes no move.
    tables = [
        (seating.read_table(seat.match_id), seat.number) for seat in seats.order_by("match_id", "number")
    ]
    for table, seat in tables:
        if until and table.log.match.vacations.get(seat) == to_time(until):
            continue
        with suppress(Refusal):  # it forbids vacations, the seat has left, or its flag fell first
            announce(table.id, seating.submit_now(table.id, absences.command(seat, until), table))
