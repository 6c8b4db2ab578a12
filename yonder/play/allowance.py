"""How much vacation a member has. Years are those of the calendar, in UTC."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

A_YEAR = timedelta(days=30)

Spell = tuple[datetime, datetime]


def left(taken: Sequence[Spell], now: datetime) -> timedelta:
    """Of this year's allowance. A spell that is still running counts up to now."""
    new_year = datetime(now.year, 1, 1, tzinfo=UTC)
    spells = (min(until, now) - max(began, new_year) for began, until in taken)
    return max(timedelta(), A_YEAR - sum((spell for spell in spells if spell > timedelta()), timedelta()))


def latest_return(taken: Sequence[Spell], now: datetime) -> datetime:
    """A vacation that lasts until New Year goes on with the new year's allowance."""
    used_up, new_year = now + left(taken, now), datetime(now.year + 1, 1, 1, tzinfo=UTC)
    return used_up if used_up < new_year else new_year + A_YEAR
