"""The flowers, and where the dice let one pawn go whatever the others do."""

from functools import cache
from itertools import product
from typing import NamedTuple

from games.core.hexagon import CENTRE, Cell, Hexagon, cell_at

GARDEN = Hexagon(6)
HEART_RING = 5
# By cell of an arm, the direction that heads for the centre.
INWARDS = {cell: (direction + 3) % 6 for direction, arm in enumerate(GARDEN.rays[CENTRE]) for cell in arm}


class Flower(NamedTuple):
    heart: Cell
    petals: tuple[Cell, ...]

    @classmethod
    def at(cls, corner: int) -> "Flower":
        heart = cell_at(HEART_RING, HEART_RING * corner)
        return cls(heart, tuple(sorted(GARDEN.neighbours[heart])))

    def nudges(self, cell: Cell) -> int:
        """How many of the dice its owner's pawn may change by 1, on this cell."""
        return 2 if cell == self.heart else int(cell in self.petals)


def home(hard: bool) -> frozenset[Cell]:
    return frozenset([CENTRE] if hard else [CENTRE, *GARDEN.neighbours[CENTRE]])


@cache
def targets(start: Cell, faces: tuple[int, ...], nudges: int, hard: bool) -> tuple[Cell, ...]:
    found = set()
    for (face, steps), turn, stretch in product((faces, faces[::-1]), (-1, 0, 1), (-1, 0, 1)):
        direction, distance = (face - 1 + turn) % 6, steps + stretch
        ray = GARDEN.rays[start][direction]
        if abs(turn) + abs(stretch) <= nudges and 0 < distance <= len(ray):
            end = ray[distance - 1]
            if end not in home(hard) or INWARDS.get(start) == direction:
                found.add(end)
    return tuple(sorted(found))
