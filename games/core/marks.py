"""An annotator's arrows and marked spots, on any board."""

import math
from collections.abc import Iterable, Mapping

from games.core import svg
from games.core.scene import Spot
from games.core.svg import Svg

COLOURS = {"green": "#15902c", "red": "#d42a1e", "blue": "#1f5fe0", "yellow": "#f0a000"}
OPACITY = 0.8

Mark = Mapping[str, str]  # "from" and "colour", and for an arrow "to"


def draw_marks(marks: Iterable[Mark], spots: Iterable[Spot]) -> Svg:
    """Those that name a spot which is not there are left out."""
    named = {spot.id: spot for spot in spots}
    ends = [(named.get(m["from"]), named.get(m.get("to", m["from"])), COLOURS[m["colour"]]) for m in marks]
    return svg.join(_draw(start, end, paint) for start, end, paint in ends if start and end)


def _draw(start: Spot, end: Spot, paint: str) -> Svg:
    size = max(50, min(start.width, start.height, 110))
    if start is end:
        ring = {"fill": "none", "stroke": paint}
        return svg.circle((start.x, start.y), size * 0.45, stroke_width=size / 12, opacity=OPACITY, **ring)
    across, down = end.x - start.x, end.y - start.y
    neck = math.hypot(across, down) / size * 100 - 42
    placed = f"translate({start.x:g} {start.y:g}) rotate({math.degrees(math.atan2(down, across)):g})"
    outline = f"M0-8H{neck:g}v-18l42 26l-42 26v-18H0a8 8 0 0 1 0-16z"
    return svg.path(outline, fill=paint, opacity=OPACITY, transform=f"{placed} scale({size / 100:g})")
