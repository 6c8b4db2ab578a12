"""One match as it travels: what every format is read into and written from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

from games import Game, Outcome
from games.core.transcript import Heading
from records import disclosure, timing
from records.formats.spellings import Onward
from records.log import Log
from records.match.events import LogEvent
from records.notes.note import TreeNote
from records.notes.tree import Tree

MOST_EVENTS = 20_000
MOST_TAGS, LONGEST_TAG = 200, 2000


class RecordRuling(NamedTuple):
    """An arbiter's word on an event's game, which stands in for its outcome."""

    winners: Sequence[int] | None  # seats; None if the game counts for nothing
    text: str


@dataclass
class Record:
    game: Game[Any]
    events: Sequence[LogEvent]
    seed: bytes | None
    status: str
    outcome: Outcome | None
    players: Sequence[str | None]
    clocks: Mapping[int, int] = field(default_factory=dict)  # by seq: what a move left on its mover's clock
    notes: Sequence[TreeNote] = ()  # parents first
    tags: Mapping[str, str] | None = None  # those of the file that it came from
    id: str | None = None
    event: str = ""  # the name of the tournament or occasion
    round: str = ""
    imported: bool = False
    chapter: Heading | None = None
    ruling: RecordRuling | None = None
    # If it was read only to be written as PGN. Its events then have no hashes.
    # If it has no notes or clocks either, its moves are here alone, and not among its events.
    spellings: Onward | None = None

    def tree(self) -> Tree:
        """For a file. A chapter from a bare position has its main line among its notes."""
        tree = Tree(self.events, self.notes)
        if self.chapter and self.imported and not self.outcome:
            tree.adopt_first_line()
        # What was taken back is left out, unless there are notes on it.
        if any(event.kind in ("takeback", "rewind") for event in self.events):
            for node in reversed(list(tree.nodes())):
                node.children = [
                    c for c in node.children if c.is_main or c.source or c.comments or c.children
                ]
        return tree

    @classmethod
    def of(cls, log: Log, seed: bytes | None, players: Sequence[str | None], **more: Any) -> Self:
        match, events = log.match, [step.event for step in log.history]
        shown = disclosure.seed(log, seed)
        return cls(match.game, events, shown, match.status, match.outcome, players, timing.left(log), **more)


class Fault(Exception):
    """Why one game of a file cannot be read. The others still can."""

    def __init__(self, line: int, detail: str, moves_read: int | None = None) -> None:
        """`moves_read` is given if a move is at fault."""
        super().__init__(detail)
        self.line, self.detail, self.moves_read = line, detail, moves_read

    @property
    def printable(self) -> str:
        """The detail may quote the file, with characters that neither JSON nor the database takes."""
        return self.detail.encode(errors="replace").decode().replace("\0", "")


class Unreadable(ValueError):
    """Why a whole file cannot be read."""


class Unwritable(ValueError):
    pass
