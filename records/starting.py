"""An event's match starts after the commit that fills its seats, so that no clock runs before it can be seen.

That commit can be long in coming, as it may be a whole round's. Until the start the match is *ready*.
Whoever made it starts it, or whoever opens it first, and failing those housekeeping does.
"""

from collections.abc import Sequence
from itertools import takewhile

from records.match.state import MatchState

STARTED_WITHIN = 3000  # ms; housekeeping would start a round's matches one by one, so it waits this long


def is_ready(match: MatchState) -> bool:
    return match.status == "waiting" and match.terms.is_official and len(match.joined) == match.game.seats


def without_start(steps: Sequence[MatchState]) -> list[MatchState]:
    """Of the steps that seat a match's players, those that a transaction may store."""
    return list(takewhile(lambda step: not (step.terms.is_official and step.event.kind == "start"), steps))
