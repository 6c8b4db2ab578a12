"""How one ship flies, whatever the others do."""

from functools import cache
from typing import NamedTuple

from games.core.hexagon import CENTRE, Cell, Hexagon, cell_at

OUTERMOST = 7
SKY = Hexagon(OUTERMOST)
HOLE, PAD, RECOVERED = CENTRE, -1, -2
SHIPS = range(3)
HALF_ORBIT = 21
# By seat. These count cells of the outermost orbit.
ENTRIES = tuple(tuple(1 + ship + HALF_ORBIT * seat for ship in SHIPS) for seat in (0, 1))
EXITS = tuple(tuple((38 + n + HALF_ORBIT * seat) % 42 for n in range(3)) for seat in (0, 1))


class Flight(NamedTuple):
    entered: tuple[Cell, ...]
    end: int  # a cell, HOLE, PAD or RECOVERED


def orbit(cell: Cell) -> int:
    return SKY.places[cell][0]


def drop(cell: Cell) -> Cell:
    ring, index = SKY.places[cell]
    side, along = divmod(index, ring)
    return cell_at(ring - 1, side * (ring - 1) + along)


def climb(cell: Cell) -> Cell:
    """In the outermost orbit, it stays."""
    ring, index = SKY.places[cell]
    side, along = divmod(index, ring)
    return cell if ring == OUTERMOST else cell_at(ring + 1, side * (ring + 1) + along + 1)


def may_climb(place: int, total: int) -> bool:
    return place != PAD and orbit(place) < min(total, OUTERMOST)


def may_fly(place: int, total: int) -> bool:
    return place != PAD or not 0 < total < OUTERMOST


@cache
def fly(seat: int, ship: int, place: int, total: int, climbs: bool = False) -> Flight:
    """The flight on a legal order. A total of 0 is no dice."""
    if place == PAD:
        if not total:
            return Flight((), PAD)
        entered, steps = [cell_at(OUTERMOST, ENTRIES[seat][ship])], total - 1
    elif climbs:
        entered, steps = [climb(place)], total - (orbit(place) + 1)
    elif total < orbit(place):
        entered, steps = [drop(place)], total - 1
    else:
        entered, steps = [], total
    for _ in range(steps):
        ring, index = SKY.places[entered[-1] if entered else place]
        if ring == OUTERMOST and index in EXITS[seat]:
            return Flight(tuple(entered), RECOVERED)
        entered.append(cell_at(ring, index + 1))
    return Flight(tuple(entered), entered[-1])
