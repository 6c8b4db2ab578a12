"""What outages and waits do to a match's flags."""

from collections.abc import Sequence

from records.match.consequences import Outage, refund
from records.match.events import Time
from records.match.state import MatchState


def with_another(outages: Sequence[Outage], another: Outage) -> list[Outage]:
    """Oldest first, and with no time in two of them."""
    apart: list[Outage] = []
    for began, ended in sorted([*outages, another]):
        if apart and began <= apart[-1][1]:
            apart[-1] = apart[-1][0], max(apart[-1][1], ended)
        else:
            apart.append((began, ended))
    return apart


def flag_fell_at(match: MatchState, now: Time, outages: Sequence[Outage]) -> Time | None:
    """When the first seat's time ran out. None if all have some left once the lost time is given back."""
    if (due := match.due) is None or due > now:
        return None
    fell_at = min(filter(None, map(match.flag_time, match.pressed)), default=None)
    given_back = draft.data["ms"] if (draft := refund(match, now, outages)) else 0
    if fell_at is None or fell_at + given_back > now:
        return None
    for began, ended in outages:
        if began < fell_at:
            fell_at += max(0, ended - max(began, match.event.at))
    return fell_at
