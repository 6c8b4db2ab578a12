"""The cards as sprites. The corner alone tells a card, so that they can overlap."""

from games.core import svg
from games.core.scene import Sprite
from games.core.svg import Svg
from games.rummy.cards import DECK, RANKS, index

WIDTH, HEIGHT, CORNER = 100, 144, 48
BACK = "card-back"
RANK_NAMES = dict(zip(RANKS, ["ace", *map(str, range(2, 11)), "jack", "queen", "king"], strict=True))
# Name, ink and outline
SUITS = {
    "C": (
        "clubs",
        "#1c1c22",
        "M-2 6A8.5 8.5 0 1 1-6-6A8.5 8.5 0 1 1 6-6A8.5 8.5 0 1 1 2 6Q2 14 7 19H-7Q-2 14-2 6Z",
    ),
    "D": ("diamonds", "#c4221b", "M0-20Q7-9 16 0Q7 9 0 20Q-7 9-16 0Q-7-9 0-20Z"),
    "H": ("hearts", "#c4221b", "M0 19C-8 8-18 2-18-8C-18-20-3-21 0-9C3-21 18-20 18-8C18 2 8 8 0 19Z"),
    "S": (
        "spades",
        "#1c1c22",
        "M0-20C7-10 17-5 17 4C17 14 5 15 2 8Q2 15 7 19H-7Q-2 15-2 8C-5 15-17 14-17 4C-17-5-7-10 0-20Z",
    ),
}
BLANK = svg.rect((0, 0), WIDTH - 2, HEIGHT - 2, rx=10, fill="#fffdf7", stroke="#39413a", stroke_width=2)


def name(card: str) -> str:
    return f"{RANK_NAMES[card[0]]} of {SUITS[card[1]][0]}"


def sprite_of(card: str) -> str:
    return f"card-{card}"


def _face(card: str) -> Svg:
    _, ink, outline = SUITS[card[1]]
    narrow = {"textLength": "42", "lengthAdjust": "spacingAndGlyphs"} if card[0] == "T" else {}
    marks = [
        svg.text((-25, -44), index(card), 46, font_weight="bold", **narrow),
        svg.path(outline, transform="translate(-25 -2) scale(0.92)"),
        svg.path(outline, transform="translate(21 38) scale(1.25)"),
    ]
    return svg.join([BLANK, svg.group(*marks, fill=ink)])


def sprites() -> dict[str, Sprite]:
    pattern = [
        svg.rect((0, 0), WIDTH - 16, HEIGHT - 16, rx=6, fill="#8c2f2a"),
        svg.path("M0-52 32 0 0 52-32 0ZM0-26 16 0 0 26-16 0Z", fill="none", stroke="#f0cf94", stroke_width=3),
    ]
    back = Sprite("card, face down", svg.join([BLANK, *pattern]))
    return {sprite_of(card): Sprite(name(card), _face(card)) for card in DECK} | {BACK: back}
