"""Who is on vacation, and how that gets into the log of a match in which they take a seat."""

from collections.abc import Collection, Iterable, Mapping
from datetime import datetime

from records.locks import Lock
from records.match.commands import Command
from records.match.decide import Moment, decide
from records.match.events import Time, stamp, to_datetime, to_time
from records.match.state import MatchState
from records.models import Vacation

# Seating a user shares this lock, and changing their vacation takes it alone, so the later sees the earlier.
LOCK = Lock("vacation")


def current(user_ids: Iterable[int], now: Time) -> dict[int, datetime]:
    """Those of the users who are on vacation, and until when."""
    running = Vacation.objects.filter(user__in=list(user_ids), until__gt=to_datetime(now))
    return dict(running.values_list("user", "until"))


def set_end(user_id: int, now: datetime, until: datetime) -> bool:
    """Of the user's running vacation, or else of a new one. Returns whether one was running."""
    was_running = Vacation.objects.filter(user=user_id, until__gt=now).update(until=until)
    if not was_running and until > now:
        Vacation.objects.create(user_id=user_id, began=now, until=until)
    return bool(was_running)


def command(seat: int, until: datetime | None) -> Command:
    if until is None:
        return Command("vacation_end", None, ruling={"seat": seat})
    return Command("vacation", None, ruling={"seat": seat, "until": stamp(to_time(until))})


def held(user_ids: Collection[int], now: Time) -> dict[int, datetime]:
    """As `current`, and none of their vacations can change until the transaction ends."""
    if not user_ids:
        return {}
    LOCK.share(*sorted(user_ids))
    return current(user_ids, now)


def carry_into(
    match: MatchState, users: Mapping[int, int], moment: Moment, away: Mapping[int, datetime] | None = None
) -> list[MatchState]:
    """The events for those of the users, by seat, whose vacation the match does not know of yet.

    `away` is from `held`, if the caller has asked for many matches at once.
    """
    if not match.terms.vacations:
        return []
    away, steps = held(users.values(), moment.now) if away is None else away, [match]
    for seat, user_id in users.items():
        if user_id in away and match.vacations.get(seat) != to_time(away[user_id]):
            steps += decide(steps[-1], command(seat, away[user_id]), moment)
    return steps[1:]
