"""How a game's moves are written, noted while they are read, so that writing need not play them again."""

from collections.abc import Iterator
from typing import Self

from games import Actor
from games.core.scoresheet import Written

Onward = dict[tuple[Actor, str], tuple[Written, "Onward"]]


def only_line(onward: Onward) -> Iterator[Written]:
    """Of a game without variations."""
    while onward:
        [(written, onward)] = onward.values()
        yield written


class Spellings:
    """Follows one line among all that were read. To a writer it stands in for a scoresheet."""

    def __init__(self, onward: Onward | None = None) -> None:
        self.onward = self.previous = {} if onward is None else onward

    def note(self, actor: Actor, move: str, written: Written) -> None:
        self.previous, self.onward = self.onward, self.onward.setdefault((actor, move), (written, {}))[1]

    def write(self, actor: Actor, move: str) -> Written:
        self.previous = self.onward
        written, self.onward = self.onward[actor, move]
        return written

    def before_last(self) -> Self:
        return type(self)(self.previous)
