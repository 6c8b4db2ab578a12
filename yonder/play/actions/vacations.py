"""Going on vacation and coming back. Each match's log has the end from the start, so no task ends it."""

from contextlib import suppress
from datetime import datetime, timedelta

from django.db import transaction

from games import catalog
from records import absences, heartbeat, seating
from records.match.events import to_datetime, to_time
from records.match.refusal import Refusal
from records.models import BY_CORRESPONDENCE, Match, Seat
from yonder.accounts.actions.checks import check_member
from yonder.accounts.models import User
from yonder.live import matches
from yonder.play.queries import lists
from yonder.play.queries.vacations import vacation_standing
from yonder.web import limits
from yonder.web.wording import span


@transaction.atomic
def start(user: User, days: int | None = None) -> None:
    """For some days from now, or until the allowance is used. During a vacation, this sets a new end."""
    check_member(user, "Sign up to take a vacation.")
    limits.VACATIONS.hit(user.pk)
    absences.LOCK.take(user.pk)
    now, _, left, latest = vacation_standing(user)
    if not left:
        raise Refusal("not_allowed", "You have used all of this year's vacation.")
    until = now + timedelta(days=days) if days else latest
    if until > latest:
        raise Refusal(
            "not_allowed", "That is too long. You can stay away for {time}.", time=span(latest - now)
        )
    absences.set_end(user.pk, now, until)
    _log(user, until)


@transaction.atomic
def replace(user: User, known_end: datetime | None, days: int | None) -> None:
    """As `start`, for a page that showed a vacation until `known_end`, or none."""
    absences.LOCK.take(user.pk)
    if vacation_standing(user).until != known_end:
        raise Refusal("stale", "Your vacation has changed since this page was loaded. Reload it to see how.")
    start(user, days)


@transaction.atomic
def cover(user: User) -> None:
    """Extends a running vacation to the matches that have passed to the user."""
    absences.LOCK.take(user.pk)
    if until := vacation_standing(user).until:
        _log(user, until)


@transaction.atomic
def end(user: User) -> None:
    absences.LOCK.take(user.pk)
    now = to_datetime(heartbeat.now())
    if absences.set_end(user.pk, now, now):
        _log(user, None)


def _log(user: User, until: datetime | None) -> None:
    seats = Seat.objects.filter(
        user=user, match__in=Match.objects.filter(BY_CORRESPONDENCE, status__in=lists.UNFINISHED)
    )
    seats = seats.filter(match__game__in=catalog.slugs())
    # All replays come first: from its append until the commit, a match takes no move.
    tables = [
        (seating.read_table(seat.match_id), seat.number) for seat in seats.order_by("match_id", "number")
    ]
    for table, seat in tables:
        if until and table.log.match.vacations.get(seat) == to_time(until):
            continue
        with suppress(Refusal):  # it forbids vacations, the seat has left, or its flag fell first
            matches.submit(table.id, absences.command(seat, until), table)
