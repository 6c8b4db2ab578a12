"""The board's costs, and the trips that they allow. Pieces are passed over, so these never change."""

from functools import cache
from typing import NamedTuple

from games.core.hexagon import CENTRE, Cell, Hexagon, cell_at

RIM = 5
BOARD = Hexagon(RIM)
VORTEX = CENTRE
HIGHEST_ROLL = 12
COSTS = (1, *((index + ring * (ring - 1) // 2) // ring % 3 + 1 for ring, index in BOARD.places[1:]))
# Half a turn leaves every colour in place.
OPPOSITE = tuple(cell_at(ring, index + 3 * ring) for ring, index in BOARD.places)
STEPS = tuple(
    tuple(sorted((COSTS[cell], cell, 1 << cell) for cell in around if cell != VORTEX))
    for around in BOARD.neighbours
)
RIM_PAIRS = [(cell_at(RIM, index), cell_at(RIM, index + way)) for index in range(6 * RIM) for way in (1, -1)]
# Where a traveller and a lost pawn may come back, by the cost that their colour stands for.
RETURNS = {cost: [(a, b) for a, b in RIM_PAIRS if COSTS[a] == COSTS[b] == cost] for cost in (1, 2, 3)}


class Reach(NamedTuple):
    """By the exact cost of a trip from one cell."""

    ends: tuple[tuple[Cell, ...], ...]
    dives: tuple[frozenset[int], ...]  # the colours from which it can step into the vortex


@cache
def reach(start: Cell) -> Reach:
    if OPPOSITE[start] < start:
        ends, dives = reach(OPPOSITE[start])
        return Reach(tuple(tuple(OPPOSITE[cell] for cell in cells) for cells in ends), dives)
    ends = tuple(tuple(cell for cell in BOARD.cells if found >> cell & 1) for found in _wander(start))
    brinks = [(), (start,), *ends[1:-1]]
    inner = BOARD.neighbours[VORTEX]
    return Reach(ends, tuple(frozenset(COSTS[cell] for cell in cells if cell in inner) for cells in brinks))


def _wander(start: Cell) -> list[int]:
    """By cost, a bit for each cell that a way which never crosses itself can end on."""
    found = [0] * (HIGHEST_ROLL + 1)

    def walk(here: Cell, spent: int, visited: int) -> None:
        for cost, cell, bit in STEPS[here]:
            if (total := spent + cost) > HIGHEST_ROLL:
                return
            if not visited & bit:
                found[total] |= bit
                if total < HIGHEST_ROLL:
                    walk(cell, total, visited | bit)

    walk(start, 0, 1 << start)
    return found
