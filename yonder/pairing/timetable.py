"""Days as people count them: by the clock on the wall, so that one may have 23 hours or 25."""

from datetime import UTC, datetime, timedelta
from itertools import count
from zoneinfo import ZoneInfo


def days_after(moment: datetime, days: int, zone: str) -> datetime:
    """A time that the clocks skip comes an hour later, and one that they repeat comes the first time."""
    if not days:
        return moment
    return (moment.astimezone(ZoneInfo(zone)) + timedelta(days=days)).astimezone(UTC)


def start_after(moment: datetime, first: datetime, every_days: int, zone: str) -> datetime:
    """Each start is counted from the first, so that one odd night does not shift the rest."""
    passed = max(0, (moment - first).days // every_days - 1)
    starts = (days_after(first, number * every_days, zone) for number in count(passed))
    return next(start for start in starts if start > moment)
