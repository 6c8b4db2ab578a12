"""Walls, and the ways between them. A set of squares is an int, with a bit for each."""

from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from games.core.grid import STRAIGHT, Direction, Square, grid_of

SIZE = 9
GRID = grid_of(SIZE, SIZE)


def squares_where(file: int | None = None, rank: int | None = None) -> int:
    return sum(1 << s for s in GRID.squares if GRID.place(s)[0] == file or GRID.place(s)[1] == rank)


class Gaps(NamedTuple):
    """Some of the gaps between squares: those above the squares of `north`, and right of those of `east`."""

    north: int = 0
    east: int = 0

    def plus(self, other: "Gaps") -> "Gaps":
        return Gaps(self.north | other.north, self.east | other.east)

    def meets(self, other: "Gaps") -> bool:
        return bool(self.north & other.north or self.east & other.east)


RIM = Gaps(squares_where(rank=SIZE - 1), squares_where(file=SIZE - 1))
EVERYWHERE = (1 << SIZE * SIZE) - 1
# A wall is named by the square at whose top right corner it is centred.
WALLS = {
    GRID.names[square] + way: gaps
    for square in GRID.squares
    if GRID.rays[square][1, 1]
    for way, gaps in (("h", Gaps(north=0b11 << square)), ("v", Gaps(east=(1 | 1 << SIZE) << square)))
}


def gap(square: Square, other: Square) -> Gaps:
    bit = 1 << min(square, other)
    return Gaps(north=bit) if abs(square - other) == SIZE else Gaps(east=bit)


def step(walled: Gaps, square: Square, direction: Direction) -> Square | None:
    """The next square that way, unless a wall or the edge is in between."""
    ray = GRID.rays[square][direction]
    return ray[0] if ray and not walled.meets(gap(square, ray[0])) else None


def rings(walled: Gaps, goal: int) -> Iterator[int]:
    """The squares that are 0, 1, 2… steps from the goal. Pawns are no obstacle."""
    north, east = EVERYWHERE & ~(walled.north | RIM.north), EVERYWHERE & ~(walled.east | RIM.east)
    ring = seen = goal
    while ring:
        yield ring
        ring = ((ring & north) << SIZE | ring >> SIZE & north | (ring & east) << 1 | ring >> 1 & east) & ~seen
        seen |= ring


def distance(walled: Gaps, square: Square, goal: int) -> int | None:
    return next((steps for steps, ring in enumerate(rings(walled, goal)) if ring >> square & 1), None)


def route(walled: Gaps, square: Square, goal: int) -> Gaps:
    """The gaps that one shortest way to the goal passes through."""
    nearer = list(takewhile(lambda ring: not ring >> square & 1, rings(walled, goal)))
    passed = Gaps()
    for ring in reversed(nearer):
        around = (step(walled, square, direction) for direction in STRAIGHT)
        onward = next(other for other in around if other is not None and ring >> other & 1)
        passed, square = passed.plus(gap(square, onward)), onward
    return passed


def pawn_targets(walled: Gaps, square: Square, pawns: tuple[Square, ...]) -> list[Square]:
    targets: list[Square | None] = []
    for across, up in STRAIGHT:
        near = step(walled, square, (across, up))
        if near is None or near not in pawns:
            targets.append(near)
        elif (behind := step(walled, near, (across, up))) is not None:
            targets.append(behind)
        else:
            targets += [step(walled, near, (up, across)), step(walled, near, (-up, -across))]
    return [target for target in dict.fromkeys(targets) if target is not None and target not in pawns]
