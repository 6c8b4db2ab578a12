"""Drawing a league's divisions from where everyone stood. Level 1 is the top."""

from collections.abc import Mapping, Sequence
from itertools import islice, pairwise
from math import inf
from statistics import median
from typing import NamedTuple

UP, DOWN = -1, 1  # as changes of level


class Contender(NamedTuple):
    id: int
    level: int | None = None  # where they last played; None for a newcomer
    rank: int = 0
    move: int = 0  # what that earned them
    is_returning: bool = False
    rating: int | None = None  # only if newcomers are placed by it
    may_rise: bool = True  # whether they can be lifted to fill a place

    @property
    def earned(self) -> int:
        return (self.level or 0) + self.move


class Finisher(NamedTuple):
    """A row of a division's table."""

    id: int
    may_rise: bool = True
    plays_on: bool = True


def promotions(sizes: Sequence[int], promote: int) -> list[int]:
    """How many can go up from each division. Never more than half of it, or of the one above."""
    return [0, *(min(promote, upper // 2, lower // 2) for upper, lower in pairwise(sizes))]


def zones(
    tables: Sequence[Sequence[Finisher]], ups: Sequence[int], size: int, fewest: int = 2
) -> dict[int, int]:
    """The move that each has earned. The best who remain go up, and as many go down as there is no room for.

    So a division that is too large sheds its last, though at the bottom only if they can form a new one.
    """
    rising = [
        [one for one in table if one.may_rise and one.plays_on][:up]
        for table, up in zip(tables, ups, strict=True)
    ]
    moves = {one.id: 0 for table in tables for one in table}
    from_above = 0
    for table, going_up, coming_up in zip(tables, rising, [*rising[1:], None], strict=True):
        staying = [one for one in table if one.plays_on and one not in going_up]
        if coming_up is None:
            excess = len(staying) + from_above - size
            excess = excess if excess >= fewest else 0
        else:
            room = min(size, len(table) + max(0, from_above - len(going_up)))
            excess = len(staying) + from_above + len(coming_up) - room
        going_down = staying[::-1][: max(0, excess)]
        # A break is no way to escape relegation.
        resting = [one for one in table[::-1][: len(coming_up or ())] if not one.plays_on]
        moves |= {one.id: UP for one in going_up} | {one.id: DOWN for one in going_down + resting}
        from_above = len(going_down)
    return moves


def draw(contenders: Sequence[Contender], size: int, fewest: int = 2) -> list[list[int]]:
    """Divisions of at most `size`, as even as can be, each in the order of its seeds.

    Nobody is put below the level that they have earned, and nobody drops two levels. One is larger only for
    their sake, for one newcomer who is placed by rating, or if too few would be left for another.
    """
    aims = _aims(contenders)
    waiting = sorted(contenders, key=lambda one: (aims[one.id], *_precedence(one)))
    divisions: list[list[int]] = []
    while waiting:
        level, count = len(divisions) + 1, max(1, min(-(-len(waiting) // size), len(waiting) // fewest))
        claims = {one.id: _claim(one, aims[one.id], level) for one in waiting}
        owed = sum(claim == 0 for claim in claims.values())
        places = max(-(-len(waiting) // count), owed + (owed <= size and 1 in claims.values()))
        in_turn = sorted(waiting, key=lambda one: claims[one.id])
        fit = _fit_for(level, in_turn, aims)[:places]
        unfit = (one for one in in_turn if one not in fit)
        chosen = {one.id for one in (*fit, *islice(unfit, max(0, fewest - len(fit))))}
        if len(waiting) - len(chosen) < fewest:
            chosen = set(claims)
        divisions.append([one.id for one in waiting if one.id in chosen])
        waiting = [one for one in waiting if one.id not in chosen]
    return divisions


def _fit_for(level: int, in_turn: Sequence[Contender], aims: Mapping[int, float]) -> list[Contender]:
    """A free place stays empty rather than lift someone who may not rise, or lift another over their head."""
    held = {one.id: one.level for one in in_turn if one.level and one.level > level and not one.may_rise}
    lowest = min(held.values(), default=inf)
    return [one for one in in_turn if one.id not in held and (one.level or aims[one.id]) <= lowest]


def _aims(contenders: Sequence[Contender]) -> dict[int, float]:
    """A rated newcomer aims at the highest level whose middle rating they reach."""
    ratings: dict[int, list[int]] = {}
    for one in contenders:
        if one.level and one.rating is not None:
            ratings.setdefault(one.earned, []).append(one.rating)
    middles = {level: median(found) for level, found in ratings.items()}
    return {
        one.id: one.earned
        if one.level
        else min((n for n in middles if one.rating is not None and one.rating >= middles[n]), default=inf)
        for one in contenders
    }


def _precedence(one: Contender) -> tuple[int, int, int]:
    """Within a level: the relegated, those who stay, the promoted, the returning, and newcomers."""
    if one.level is None:
        return 2, 0, -(one.rating or 0)
    return one.is_returning, one.level, one.rank


def _claim(one: Contender, aim: float, level: int) -> int:
    """To a place at this level. 0 must be met, and the others are met in order while there is room."""
    if one.level and (one.level + 1 if one.is_returning else one.earned) <= level:
        return 0
    return 1 if aim <= level and one.level is None else 2


def in_order(ranked: Sequence[int], size: int, fewest: int) -> list[list[int]]:
    """Divisions that are filled from the top of one ranking."""
    return draw([Contender(one, rating=-place) for place, one in enumerate(ranked)], size, fewest)


def groups(seeds: Sequence[int], size: int, fewest: int) -> list[list[int]]:
    """As few as hold everyone. The seeds are dealt to and fro, so that the groups are equally strong."""
    count = max(1, min(-(-len(seeds) // size), len(seeds) // fewest))
    dealt: list[list[int]] = [[] for _ in range(count)]
    for place, one in enumerate(seeds):
        lap, turn = divmod(place, count)
        dealt[~turn if lap % 2 else turn].append(one)
    return [group for group in dealt if group]


def with_moves(divisions: Sequence[Sequence[int]], moves: Mapping[int, int]) -> list[list[int]]:
    """The organiser's changes, as levels by contender. One past the last makes a new division."""
    moved = [
        [one for one in division if moves.get(one, level) == level]
        for level, division in enumerate(divisions, 1)
    ]
    moved.append([])
    for level, division in enumerate(divisions, start=1):
        for one in division:
            if moves.get(one, level) != level:
                moved[min(moves[one], len(moved)) - 1].append(one)
    return [division for division in moved if division]


def playable(divisions: Sequence[Sequence[int]], fewest: int) -> list[list[int]]:
    """A division that is too small is joined to the one above it, or at the top to the one below."""
    joined: list[list[int]] = []
    for division in divisions:
        if joined and min(len(division), len(joined[-1])) < fewest:
            joined[-1] += division
        else:
            joined.append(list(division))
    return joined
