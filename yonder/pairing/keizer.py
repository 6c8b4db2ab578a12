"""The Keizer system, for a season of evenings where nobody comes every week."""

from collections.abc import Collection, Mapping, Sequence
from itertools import count
from math import ceil
from typing import NamedTuple

from yonder.pairing.crosstable import Cell, Competitor, Seating, Unpairable, seated

MOST_STEPS = 50_000  # of one search. Only many forbidden pairs can make it that long.


class KeizerRules(NamedTuple):
    top: float = 1.5  # times the number of players: the value of the first place
    absence: float = 1 / 3  # of one's own value, if it is excused
    bye: float = 2 / 3
    gap: int = 3  # rounds in which two do not meet again


class KeizerScore(NamedTuple):
    number: int
    value: int  # with which it was worked out
    gains: list[float]  # by round

    @property
    def total(self) -> float:
        return round(self.value + sum(self.gains), 6)


def ranking(
    players: Sequence[Competitor], excused: Collection[tuple[int, int]], rules: KeizerRules
) -> list[KeizerScore]:
    """Best first. `players` are in the order of their seeds, and `excused` has players and rounds."""
    top, by_number = ceil(round(rules.top * len(players), 6)), {one.number: one for one in players}
    ranked = [KeizerScore(one.number, top - place, []) for place, one in enumerate(players)]
    for rounds in range(1, max((len(one.cells) for one in players), default=0) + 1):
        values = {one.number: top - place for place, one in enumerate(ranked)}
        ranked = []
        for number, value in values.items():
            cells = enumerate(by_number[number].cells[:rounds], start=1)
            gains = [_gain(cell, value, values, (number, n) in excused, rules) for n, cell in cells]
            ranked.append(KeizerScore(number, value, gains))
        ranked.sort(key=lambda one: -one.total)
    return ranked


def _gain(cell: Cell, own: int, values: Mapping[int, int], is_excused: bool, rules: KeizerRules) -> float:
    if cell.against:
        return sum(values[opponent] * share for opponent, share in cell.against.items())
    return own * (rules.bye if cell.kind == "bye" else rules.absence if is_excused else 0)


def pair(present: Sequence[Competitor], gap: int, forbidden: Collection[Seating] = ()) -> list[Seating]:
    """`present` are in the order of the ranking."""
    if len(present) < 2:
        raise Unpairable("A round needs at least two players who have come.")
    by_number = {one.number: one for one in present}
    for rounds in range(gap, -1, -1):
        barred = set(map(frozenset, forbidden)) | {
            frozenset((one.number, opponent))
            for one in present
            for cell in (one.cells[-rounds:] if rounds else ())
            if cell.is_meeting
            for opponent in cell.against
        }
        if tables := _from_the_top(tuple(by_number), barred):
            return [seated([by_number[number] for number in table]) for table in tables]
    raise Unpairable("The round cannot be paired: every way to pair it needs a forbidden pair.")


def _from_the_top(numbers: Seating, barred: Collection[frozenset[int]]) -> list[Seating] | None:
    """Each gets the next whom they may meet, unless that leaves the rest unpairable. A bye comes last."""
    steps = count()

    def search(left: Seating) -> list[Seating] | None:
        if len(left) < 2:
            return [left] if left else []
        first, rest = left[0], left[1:]
        for place, other in enumerate(rest):
            if frozenset((first, other)) in barred or next(steps) > MOST_STEPS:
                continue
            if (found := search(rest[:place] + rest[place + 1 :])) is not None:
                return [(first, other), *found]
        return [*found, (first,)] if len(left) % 2 and (found := search(rest)) is not None else None

    return search(numbers)
