"""Builds SVG markup. Text and attributes are escaped, and nothing needs an inline style."""

import re
from collections.abc import Iterable
from html import escape
from typing import NewType

Svg = NewType("Svg", str)
Point = tuple[float, float]
Value = str | float

NOTHING = Svg("")
NOT_IN_XML = re.compile("[\\x00-\\x1f\\ufffe\\uffff]")


def tag(name: str, *children: Svg, **attributes: Value) -> Svg:
    """Underscores in attribute names become hyphens; a trailing one is dropped, as in `class_`."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{escape(value) if isinstance(value, str) else f"{value:g}"}"'
        for key, value in attributes.items()
    )
    return Svg(f"<{name}{written}>{''.join(children)}</{name}>" if children else f"<{name}{written}/>")


def join(parts: Iterable[Svg]) -> Svg:
    return Svg("".join(parts))


def group(*children: Svg, **attributes: Value) -> Svg:
    return tag("g", *children, **attributes)


def rect(centre: Point, width: float, height: float, **attributes: Value) -> Svg:
    x, y = centre
    return tag("rect", x=x - width / 2, y=y - height / 2, width=width, height=height, **attributes)


def circle(centre: Point, radius: float, **attributes: Value) -> Svg:
    return tag("circle", cx=centre[0], cy=centre[1], r=radius, **attributes)


def path(outline: str, **attributes: Value) -> Svg:
    return tag("path", d=outline, **attributes)


def line(*points: Point, **attributes: Value) -> Svg:
    joined = " ".join(f"{x:g},{y:g}" for x, y in points)
    return tag("polyline", points=joined, fill="none", stroke_linecap="round", **attributes)


def text(centre: Point, words: str, size: float, **attributes: Value) -> Svg:
    """Centred text, which stays upright when the board is turned."""
    style: dict[str, Value] = {"font_size": size, "font_family": "sans-serif", "text_anchor": "middle"}
    x, y = centre
    return tag("text", Svg(escape(words)), x=x, y=y + size * 0.35, class_="upright", **style | attributes)


def title(words: str) -> Svg:
    return tag("title", Svg(escape(NOT_IN_XML.sub(" ", words))))


def sprite(centre: Point, name: str, scale: float = 1, **attributes: Value) -> Svg:
    if scale != 1:
        placed = f"translate({centre[0]:g} {centre[1]:g}) scale({scale:g})"
        return tag("use", href=f"#{name}", transform=placed, **attributes)
    return tag("use", href=f"#{name}", x=centre[0], y=centre[1], **attributes)


def gradient(name: str, *colours: str, radial: bool = False) -> Svg:
    """A definition to fill with as `url(#name)`: top to bottom, or lit from the top left."""
    stops = [
        tag("stop", offset=i / (len(colours) - 1), stop_color=colour) for i, colour in enumerate(colours)
    ]
    if radial:
        return tag("radialGradient", *stops, id=name, cx=0.38, cy=0.32, r=0.8)
    return tag("linearGradient", *stops, id=name, x2=0, y2=1)
