"""The board's costs, and the trips that they allow. Pieces are passed over, so these never change."""

from functools import cache
from typing import NamedTuple

from games.core.hexagon import CENTRE, Cell, Hexagon, cell_at

RIM = 5
BOARD = Hexagon(RIM)
VORTEX = CENTRE
HIGHEST_ROLL = 12
WIDTH = len(BOARD.cells)
AT_ANY_COST = sum(1 << cost * WIDTH for cost in range(HIGHEST_ROLL + 1))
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


@cache
def _at_best(before: Cell, here: Cell, budget: int) -> int:
    """As bits of `_wander`, where a way could end if it only had not to turn straight back."""
    found = 0
    for cost, cell, bit in STEPS[here]:
        if cost <= budget and cell != before:
            found |= (bit | _at_best(here, cell, budget - cost)) << cost * WIDTH
    return found


def _wander(start: Cell) -> list[int]:
    """By cost, a bit for each cell that a way which never crosses itself can end on."""
    found = 0  # WIDTH bits for each cost

    def walk(before: Cell, here: Cell, spent: int, visited: int) -> None:
        nonlocal found
        found |= 1 << here + spent * WIDTH
        if _at_best(before, here, HIGHEST_ROLL - spent) << spent * WIDTH & ~(found | visited):
            for cost, cell, bit in STEPS[here]:
                if spent + cost <= HIGHEST_ROLL and not visited & bit:
                    walk(here, cell, spent + cost, visited | AT_ANY_COST << cell)

    walk(start, start, 0, AT_ANY_COST << start)
    return [0, *(found >> cost * WIDTH & (1 << WIDTH) - 1 for cost in range(1, HIGHEST_ROLL + 1))]
