"""Puts a hexagon on screen."""

from math import cos, radians, sin, sqrt

from games.core import svg
from games.core.hexagon import Hexagon, axial
from games.core.scene import CELL, Spot
from games.core.svg import Point, Svg, Value

ROW = CELL * sqrt(3) / 2


def towards(origin: Point, degrees: float, distance: float) -> Point:
    """Counterclockwise from the east, as the rings are counted."""
    angle = radians(degrees)
    return round(origin[0] + distance * cos(angle), 1), round(origin[1] - distance * sin(angle), 1)


def tile(centre: Point, size: float = CELL, **attributes: Value) -> Svg:
    """One cell, whose size is its width."""
    corners = (towards(centre, 30 + 60 * n, size / sqrt(3)) for n in range(6))
    return svg.tag("polygon", points=" ".join(f"{x:g},{y:g}" for x, y in corners), **attributes)


class Honeycomb:
    def __init__(self, hexagon: Hexagon, margin: float) -> None:
        self.width = round((2 * hexagon.rings + 1) * CELL + 2 * margin)
        self.height = round(2 * hexagon.rings * ROW + CELL + 2 * margin)
        self.middle = (self.width / 2, self.height / 2)
        self.centres = {name: self.point(*at) for name, at in zip(hexagon.names, hexagon.places, strict=True)}

    def point(self, ring: int, index: int) -> Point:
        """Also of places beyond the last ring."""
        q, r = axial(ring, index)
        return self.middle[0] + (q + r / 2) * CELL, round(self.middle[1] - r * ROW, 1)

    def spots(self) -> list[Spot]:
        return [Spot(name, x, y, shape="round") for name, (x, y) in self.centres.items()]
