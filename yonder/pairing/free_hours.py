"""Where people's usual free hours overlap. Each has them by the clock on their own wall."""

from collections.abc import Collection, Sequence
from datetime import UTC, datetime, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

STEP = timedelta(minutes=15)  # some zones are a quarter of an hour off the others
HOURS_A_WEEK = 7 * 24


class WeeklyHours(NamedTuple):
    zone: ZoneInfo
    hours: Collection[int]  # from Monday's first as 0

    def is_free(self, moment: datetime) -> bool:
        local = moment.astimezone(self.zone)
        return local.weekday() * 24 + local.hour in self.hours


def overlaps(weeks: Sequence[WeeklyHours], start: datetime, end: datetime) -> list[tuple[datetime, datetime]]:
    """From the first one's next whole hour. Stepping in UTC follows each change of the clocks."""
    hour = start.astimezone(weeks[0].zone).replace(minute=0, second=0, microsecond=0)
    moment = hour.astimezone(UTC) + timedelta(hours=1)
    found: list[tuple[datetime, datetime]] = []
    while moment < end:
        if all(week.is_free(moment) for week in weeks):
            begins = found.pop()[0] if found and found[-1][1] == moment else moment
            found.append((begins, moment + STEP))
        moment += STEP
    return found


def starts_in(window: tuple[datetime, datetime], length: timedelta, most: int) -> list[datetime]:
    """Hour by hour, while the game fits. An hour in common is worth offering even if it does not."""
    begins, ends = window
    room = (ends - begins - min(length, max(ends - begins, timedelta(hours=1)))) // timedelta(hours=1)
    return [begins + timedelta(hours=number) for number in range(min(room + 1, most))]
