"""A hexagon of hexagonal cells. A cell is an index, counted ring by ring, counterclockwise from the east."""

from itertools import count, takewhile

Cell = int
Axial = tuple[int, int]  # steps east, and steps north-east

CENTRE: Cell = 0
DIRECTIONS: tuple[Axial, ...] = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))
# The corner that each seat takes, by the number of seats.
CORNERS = {2: (0, 3), 3: (0, 2, 4), 4: (0, 1, 3, 4), 5: (0, 1, 2, 3, 4), 6: (0, 1, 2, 3, 4, 5)}


def cell_at(ring: int, index: int) -> Cell:
    """The index wraps round."""
    return 3 * ring * (ring - 1) + 1 + index % (6 * ring) if ring else CENTRE


def axial(ring: int, index: int) -> Axial:
    side, along = divmod(index, ring or 1)
    (q, r), (dq, dr) = DIRECTIONS[side], DIRECTIONS[(side + 2) % 6]
    return ring * q + along * dq, ring * r + along * dr


class Hexagon:
    def __init__(self, rings: int) -> None:
        self.rings = rings
        self.places = tuple((ring, index) for ring in range(rings + 1) for index in range(6 * ring or 1))
        self.cells = range(len(self.places))
        self.names = tuple(f"{ring}.{index}" for ring, index in self.places)
        self.by_name = {name: cell for cell, name in enumerate(self.names)}
        at = {axial(*place): cell for cell, place in enumerate(self.places)}

        def ray(q: int, r: int, dq: int, dr: int) -> tuple[Cell, ...]:
            return tuple(
                map(at.__getitem__, takewhile(at.__contains__, ((q + n * dq, r + n * dr) for n in count(1))))
            )

        # rays[cell][direction]: the cells passed on the way to the edge, nearest first
        self.rays = tuple(tuple(ray(*start, *step) for step in DIRECTIONS) for start in at)
        self.neighbours = tuple(tuple(ray[0] for ray in rays if ray) for rays in self.rays)
