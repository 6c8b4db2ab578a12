"""Where the cards lie. A card that shows keeps its name as its spot, so it glides from place to place."""

from collections.abc import Sequence
from dataclasses import replace

from games.core import svg, tokens
from games.core.scene import Spot
from games.core.svg import Point, Svg
from games.rummy import faces
from games.rummy.cards import Cards
from games.rummy.faces import BACK, CORNER, HEIGHT, WIDTH

SIDE, EDGE = 1000, 16
FAR_Y, MELDS_TOP, MELDS_BOTTOM, PILES_Y, NEAR_Y = 78, 156, 540, 680, 892
STOCK, PILE = "stock", "pile"
STOCK_AT, PILE_LEFT = (110, PILES_Y), 240
DISCARDS_SHOWN = 14
CHALK = "#e4f2dc"
MELD_GAP = 26


def fan_width(count: int) -> float:
    return WIDTH + CORNER * (count - 1)


class Felt:
    def __init__(self) -> None:
        self.spots: list[Spot] = []
        self.pieces: dict[str, str] = {}
        self.marks: list[Svg] = []
        self.seats: dict[int, Point] = {}

    def card(self, name: str, centre: Point, scale: float, face_up: bool = True) -> None:
        x, y = (round(value, 1) for value in centre)
        size = round(WIDTH * scale + 6, 1), round(HEIGHT * scale + 14, 1)
        self.spots.append(Spot(name, x, y, *size, "card", target="", scale=round(scale, 3)))
        self.pieces[name] = faces.sprite_of(name) if face_up else BACK

    def fan(self, cards: Sequence[str], left: float, y: float, scale: float, face_up: bool = True) -> None:
        for n, card in enumerate(cards):
            self.card(card, (left + (WIDTH / 2 + CORNER * n) * scale, y), scale, face_up)

    def area(self, name: str, label: str, left: float, y: float, count: int, scale: float) -> None:
        """A fan as one target."""
        width = fan_width(count) * scale
        self.spots.append(Spot(name, left + width / 2, y, width + 18, HEIGHT * scale + 18, "card", label))

    def near_hand(self, seat: int, hand: Cards | int) -> None:
        """Side by side, so that each is a target of its own."""
        cards = _names(seat, hand)
        step = min(126, (SIDE - 2 * EDGE) / max(len(cards), 1))
        self.seats[seat] = (SIDE / 2, NEAR_Y)
        for n, card in enumerate(cards):
            centre = (SIDE / 2 + step * (n - (len(cards) - 1) / 2), NEAR_Y)
            self.card(card, centre, (step - 4) / WIDTH, face_up=not isinstance(hand, int))
            if not isinstance(hand, int):
                self.spots[-1] = replace(self.spots[-1], target=None, label="Hand")

    def far_hands(self, hands: Sequence[tuple[int, Cards | int]]) -> None:
        room = (SIDE - 2 * EDGE) / len(hands)
        for place, (seat, hand) in enumerate(hands):
            cards, middle = _names(seat, hand), EDGE + room * (place + 0.5)
            scale = min(0.72, (room - 14) / fan_width(max(len(cards), 7)))
            self.seats[seat] = (middle, FAR_Y)
            self.fan(
                cards,
                middle - fan_width(len(cards)) * scale / 2,
                14 + HEIGHT * scale / 2,
                scale,
                not isinstance(hand, int),
            )
            if len(hands) > 1:
                self.marks.append(svg.sprite((middle, 38 + HEIGHT * scale), tokens.NAMES[seat], 0.42))

    def piles(self, stock: int, discards: Cards) -> None:
        x, y = STOCK_AT
        self.marks += [svg.sprite((x - 3 * n, y + 3 * n), BACK) for n in range(min(stock, 3))][::-1]
        self.area(STOCK, f"Stock, {stock} cards", x - WIDTH / 2, y, 1, 1)
        shown, buried = discards[-DISCARDS_SHOWN:], len(discards) - DISCARDS_SHOWN
        self.fan(shown, PILE_LEFT, y, 1)
        top = f"{faces.name(shown[-1])} on top" if shown else "empty"
        self.area(PILE, f"Discards, {top}", PILE_LEFT, y, max(len(shown), 1), 1)
        under = f"Discards, and {buried} more beneath" if buried > 0 else "Discards"
        self.marks += [
            svg.text((x, y - 104), f"Stock: {stock}", 30, fill=CHALK),
            svg.text((PILE_LEFT, y - 104), under, 30, fill=CHALK, text_anchor="start"),
        ]

    def melds(self, melds: Sequence[Cards]) -> None:
        """In rows, as large as fits."""
        for scale in (1 - shrink / 20 for shrink in range(15)):
            rows = _rows([fan_width(len(meld)) * scale for meld in melds])
            if (step := HEIGHT * scale + MELD_GAP) * len(rows) <= MELDS_BOTTOM - MELDS_TOP + MELD_GAP:
                break
        numbered = iter(enumerate(melds))
        for line, widths in enumerate(rows):
            left = (SIDE - sum(widths) - MELD_GAP * (len(widths) - 1)) / 2
            y = (MELDS_TOP + MELDS_BOTTOM) / 2 + step * (line - (len(rows) - 1) / 2)
            for width, (number, meld) in zip(widths, numbered, strict=False):
                self.fan(meld, left, y, scale)
                self.area(
                    f"meld:{number}", f"Meld of {', '.join(map(faces.name, meld))}", left, y, len(meld), scale
                )
                left += width + MELD_GAP


def _names(seat: int, hand: Cards | int) -> Sequence[str]:
    return [f"hand:{seat}:{n}" for n in range(hand)] if isinstance(hand, int) else hand


def _rows(widths: Sequence[float]) -> list[list[float]]:
    rows: list[list[float]] = []
    for width in widths:
        if not rows or sum(rows[-1]) + MELD_GAP * len(rows[-1]) + width > SIDE - 4 * EDGE:
            rows.append([])
        rows[-1].append(width)
    return rows
