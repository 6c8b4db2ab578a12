"""Playing pieces for games that have none of their own. Seats differ by symbol as well as by colour."""

from games.core import svg
from games.core.scene import Sprite
from games.core.svg import Svg

SIDES = ("Red", "Blue", "Green", "Yellow", "Purple", "White", "Orange", "Teal")
COLOURS = ("#cf3b2e", "#2a6bc4", "#278a48", "#e9b31c", "#8447b5", "#e9e4d8", "#dd6f14", "#12868c")
SHEENS = ("#f58a78", "#7db1f2", "#77cf8f", "#ffe68c", "#c294e8", "#ffffff", "#ffb673", "#6fd6d9")
INKS = ("#fff", "#fff", "#fff", "#4a3400", "#fff", "#3b352a", "#fff", "#fff")
SYMBOLS = (
    "M-14 0a14 14 0 1 0 28 0a14 14 0 1 0-28 0",
    "M-13-13H13V13H-13Z",
    "M0-18 17 12H-17Z",
    "M0-19 17 0 0 19-17 0Z",
    "M-5-17H5V-5H17V5H5V17H-5V5H-17V-5H-5Z",
    "M0-19 5-7 18-6 8 3 11 16 0 9-11 16-8 3-18-6-5-7Z",
    "M0 17-15 0A9 9 0 1 1 0-9A9 9 0 1 1 15 0Z",
    "M-14-16H14L3 0 14 16H-14L-3 0Z",
)
NAMES = tuple(side.lower() for side in SIDES)
LETTERS = "".join(name[0] for name in NAMES)  # in written positions
DEFINITIONS = svg.join(
    svg.gradient(f"token-{name}", sheen, colour, colour, radial=True)
    for name, sheen, colour in zip(NAMES, SHEENS, COLOURS, strict=True)
)


def symbol(seat: int) -> Svg:
    return svg.path(SYMBOLS[seat], fill=INKS[seat])


def sprites(seats: int, noun: str, radius: float = 40) -> dict[str, Sprite]:
    """A round token for each seat, named as in NAMES. Their art needs DEFINITIONS."""
    shadow = svg.circle((2, 4), radius, fill="#000", opacity=0.3)
    edge = {"stroke": "#000", "stroke_opacity": "0.45", "stroke_width": "2"}
    return {
        name: Sprite(
            f"{name} {noun}",
            svg.join([shadow, svg.circle((0, 0), radius, fill=f"url(#token-{name})", **edge), symbol(seat)]),
            seat,
            tint=COLOURS[seat],
        )
        for seat, name in enumerate(NAMES[:seats])
    }
