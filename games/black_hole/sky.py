"""The board: seven orbits in the dark, with a strip for the dice below."""

from games.black_hole.orbits import ENTRIES, EXITS, OUTERMOST, PAD, RECOVERED, SHIPS, SKY
from games.core import dice, honeycomb, svg, tokens
from games.core.honeycomb import Honeycomb, towards
from games.core.scene import Art, Board, Sprite
from games.core.svg import Point, Svg

COMB = Honeycomb(SKY, margin=62)
WIDTH, HEIGHT = COMB.width, COMB.height + 190
DICE_Y = HEIGHT - 112
ORBIT_FILLS = ("#000", "#4a1d4f", "#2c1a4d", "#37286b", "#1d2259", "#2a3574", "#172451", "#284078")
HULLS = ("M0-47 20-12 44 36 0 26-44 36-20-12Z", "M-22-40H22L44 0 22 40H-22L-44 0Z")
GLOW = svg.tag(
    "radialGradient",
    *(
        svg.tag("stop", offset=offset, stop_color=colour, stop_opacity=opacity)
        for offset, colour, opacity in (
            (0.3, "#000", 1),
            (0.36, "#ffd9a0", 1),
            (0.48, "#ff7a2f", 0.6),
            (1, "#ff4f7a", 0),
        )
    ),
    id="black-hole-glow",
)


def ship_sprite(seat: int, ship: int) -> str:
    return f"ship-{seat}-{ship + 1}"


def centre(seat: int, ship: int, place: int) -> Point:
    """Pads and recovery areas lie just beyond the last orbit."""
    if place not in (PAD, RECOVERED):
        return COMB.centres[SKY.names[place]]
    side, along = divmod((ENTRIES if place == PAD else EXITS)[seat][ship], OUTERMOST)
    return COMB.point(OUTERMOST + 1, side * (OUTERMOST + 1) + along + (place == RECOVERED))


def _harbour(seat: int) -> list[Svg]:
    colour, sheen = tokens.COLOURS[seat], tokens.SHEENS[seat]
    parts = []
    for ship in SHIPS:
        gate = COMB.point(OUTERMOST, EXITS[seat][ship])
        parts += [
            honeycomb.tile(
                centre(seat, ship, PAD), 92, fill=colour, fill_opacity=0.3, stroke=sheen, stroke_width=4
            ),
            honeycomb.tile(gate, 94, fill=colour, fill_opacity=0.55),
            honeycomb.tile(
                centre(seat, ship, RECOVERED),
                92,
                fill="none",
                stroke=sheen,
                stroke_width=4,
                stroke_dasharray="12 9",
            ),
        ]
    outwards = -1 if seat else 1
    for label, (x, y), rise in (
        ("Launch", centre(seat, 2, PAD), 100),
        ("Recovery", centre(seat, 0, RECOVERED), -100),
    ):
        parts.append(svg.text((x + 75 * outwards, y - rise * outwards), label, 44, fill=sheen))
    return parts


def _drawing() -> Svg:
    stars = [((n * n * 271 + n * 97) % WIDTH, (n * n * 149 + n * 613) % HEIGHT) for n in range(110)]
    parts = [
        svg.rect((WIDTH / 2, HEIGHT / 2), WIDTH, HEIGHT, rx=24, fill="#090b1e"),
        svg.group(
            *(svg.circle(star, 2 + n % 3) for n, star in enumerate(stars)), fill="#cfd8ff", opacity=0.55
        ),
    ]
    for ring in range(OUTERMOST + 1):
        tiles = (honeycomb.tile(COMB.point(ring, index)) for index in range(6 * ring or 1))
        parts.append(svg.group(*tiles, fill=ORBIT_FILLS[ring], stroke="#090b1e", stroke_width=5))
    parts.append(svg.circle(COMB.middle, 135, fill="url(#black-hole-glow)"))
    for corner in 2, 5:
        numbers = (
            svg.text(COMB.point(ring, corner * ring), str(ring), 46) for ring in range(1, OUTERMOST + 1)
        )
        parts.append(svg.group(*numbers, fill="#b9c4f5", opacity=0.7))
    for degrees in 90, 270:  # the way round, on the top and the bottom
        x, y = towards(COMB.middle, degrees, 686)
        way = -1 if degrees < 180 else 1
        arrow = f"M{x - 90 * way:g} {y:g}h{180 * way}m{-24 * way}-14 {24 * way} 14 {-24 * way} 14"
        parts.append(svg.path(arrow, fill="none", stroke="#8e9be0", stroke_width=6, stroke_linecap="round"))
    return svg.join([*parts, *_harbour(0), *_harbour(1)])


def _ship(seat: int, number: str) -> Svg:
    fill = f"url(#token-{tokens.NAMES[seat]})"
    hull = svg.path(HULLS[seat], fill=fill, stroke="#fff", stroke_width=5, stroke_linejoin="round")
    return svg.join([hull, svg.text((0, 0 if seat else 4), number, 46, fill="#fff", font_weight="bold")])


def art() -> Art:
    sprites = dice.sprites()
    for seat, name in enumerate(tokens.NAMES[:2]):
        sprites[name] = Sprite(f"{name} ship", _ship(seat, ""), tint=tokens.COLOURS[seat])
        sprites |= {
            ship_sprite(seat, n): Sprite(f"{name} ship {n + 1}", _ship(seat, str(n + 1))) for n in SHIPS
        }
    board = Board(WIDTH, HEIGHT, _drawing(), ())
    return Art([board], sprites, tokens.NAMES[:2], svg.join([tokens.DEFINITIONS, GLOW]))
