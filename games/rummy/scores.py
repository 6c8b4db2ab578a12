"""The score sheet, and the slip that tells how the last round ended."""

from collections.abc import Sequence

from games.core import svg, tokens
from games.core.scene import Sheet
from games.core.svg import Svg
from games.rummy.cards import points, shown
from games.rummy.faces import CORNER, sprite_of
from games.rummy.felt import MELDS_BOTTOM, MELDS_TOP, SIDE
from games.rummy.rules import Result

INK = "#2e241a"
MOST_COLUMNS = 3


def sheets(results: Sequence[Result], scores: Sequence[int], target: int) -> list[Sheet]:
    """A column for each seat; at a larger table, the totals and then a list for each round."""

    def entry(result: Result, seat: int) -> str:
        if seat != result.winner:
            return f"–\n{shown(result.hands[seat])}"
        return f"+{result.score}" + (f"\nRummy: 2 × {result.score // 2}" if result.went_rummy else "")

    seats = range(len(scores))
    rows = [
        [str(number), *(entry(result, seat) for seat in seats)]
        for number, result in enumerate(results, start=1)
    ]
    title, sides, totals = f"Scores, to {target}", tokens.SIDES[: len(scores)], [*map(str, scores)]
    if len(scores) <= MOST_COLUMNS:
        return [Sheet(title, ["Round", *sides], [["Total", *totals], *rows[::-1]])]
    lists = [(title, totals), *((f"Round {number}", entries) for number, *entries in rows[::-1])]
    return [Sheet(name, [], [*zip(sides, entries, strict=True)]) for name, entries in lists]


def headline(number: int, result: Result) -> str:
    if result.winner is None:
        return f"Round {number} ended with no score"
    how = f"went rummy: 2 × {result.score // 2} =" if result.went_rummy else "went out, for"
    return f"Round {number}: {tokens.SIDES[result.winner]} {how} {result.score}"


def slip(number: int, result: Result) -> Svg:
    """It lies where the melds will, with the cards that were left in each hand."""
    left = [(seat, hand) for seat, hand in enumerate(result.hands) if hand]
    columns = 1 if len(left) <= 2 else 2
    lines = -(-len(left) // columns)
    step, scale = (140, 0.85) if lines < 3 and columns == 1 else (100, 0.6)
    height = 84 + lines * step
    top = (MELDS_TOP + MELDS_BOTTOM - height) / 2
    parts = [
        svg.rect((SIDE / 2, top + height / 2), 900, height, rx=14, fill="#f3e9d2"),
        svg.text((SIDE / 2, top + 40), headline(number, result), 38, font_weight="bold"),
    ]
    for place, (seat, hand) in enumerate(left):
        x, y = 100 + 440 * (place % columns) + 90 * (columns == 1), top + 76 + step * (place // columns + 0.5)
        parts += [svg.sprite((x, y), tokens.NAMES[seat], 0.55), svg.text((x + 60, y), str(points(hand)), 34)]
        parts += [
            svg.sprite((x + 100 + scale * (50 + CORNER * n), y), sprite_of(card), scale)
            for n, card in enumerate(hand)
        ]
    return svg.group(*parts, fill=INK)
