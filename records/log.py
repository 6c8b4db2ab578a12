from collections.abc import Iterable
from copy import copy
from typing import NamedTuple, Self

from games import Actor
from games.core.guide import Deed
from records.match.events import LogEvent
from records.match.fold import apply
from records.match.state import MatchState


class Told(NamedTuple):
    """What a move did, as some viewer sees it."""

    seat: int | None
    deed: Deed
    is_choice: bool  # whether the seat chose it, as it does not a roll or a forced pass


class Log:
    """One match in memory: the fold after each of its stored events. It only ever grows."""

    def __init__(self, events: Iterable[LogEvent] = ()) -> None:
        self.history: list[MatchState] = []
        self.keys: dict[tuple[Actor | None, str], LogEvent] = {}
        self.told: dict[object, dict[int, Told | None]] = {}  # by viewer and seq; `records.recap` keeps it
        for event in events:
            self.add(event)

    @property
    def seq(self) -> int:
        return len(self.history)

    @property
    def match(self) -> MatchState:
        return self.history[-1]

    def at(self, seq: int) -> MatchState:
        return self.history[seq - 1]

    def until_now(self) -> Self:
        """A copy for reading in another thread, while this one may grow."""
        twin = copy(self)
        twin.history = self.history[:]
        return twin

    def standing(self) -> list[MatchState]:
        """The history without the events that a rewind has undone."""
        kept, seq = [], self.seq
        while seq:
            kept.append(match := self.at(seq))
            seq = match.event.data["to"] if match.event.kind == "rewind" else seq - 1
        return kept[::-1]

    def no_shows(self) -> list[int]:
        """The seats of a tournament's match that were ruled absent, or never made a first move in time."""
        return [
            match.event.data["seat"]
            for match in self.standing()
            if match.event.kind == "no_show"
            or (match.event.kind == "flag" and match.event.data["seat"] in dict(match.unseen))
        ]

    def add(self, event: LogEvent) -> None:
        """Folds in the next event. Any other is ignored: one that is known, or one after a gap."""
        if event.seq == self.seq + 1:
            self.adopt(apply(self.match if self.history else None, event))

    def adopt(self, match: MatchState) -> None:
        """As `add`, for an event that is already folded."""
        if match.seq == self.seq + 1:
            self.history.append(match)
            if match.event.key:
                self.keys[match.event.actor, match.event.key] = match.event
