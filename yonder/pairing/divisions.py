"""Drawing a league's divisions from where everyone stood. Level 1 is the top."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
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

    @property
    def earned(self) -> int:
        return (self.level or 0) + self.move


def exchanges(sizes: Sequence[int], promote: int) -> list[tuple[int, int]]:
    """How many go up from each division, and how many down. Never more than half of either."""
    across = [0, *(min(promote, upper // 2, lower // 2) for upper, lower in pairwise(sizes)), 0]
    return list(pairwise(across))


def draw(contenders: Sequence[Contender], size: int, fewest: int = 2) -> list[list[int]]:
    """Divisions of at most `size`, as even as can be, each in the order of its seeds.

    One is larger only if someone would otherwise drop two levels, or too few would be left for another.
    """
    aims = _aims(contenders)
    waiting = sorted(contenders, key=lambda one: (aims[one.id], *_precedence(one)))
    divisions: list[list[int]] = []
    while waiting:
        level, count = len(divisions) + 1, max(1, min(-(-len(waiting) // size), len(waiting) // fewest))
        claims = {one.id: _claim(one, aims[one.id], level) for one in waiting}
        places = max(-(-len(waiting) // count), sum(claim == 0 for claim in claims.values()))
        if len(waiting) - places < fewest:
            places = len(waiting)
        chosen = set(sorted(claims, key=claims.__getitem__)[:places])
        divisions.append([one.id for one in waiting if one.id in chosen])
        waiting = [one for one in waiting if one.id not in chosen]
    return divisions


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
    if one.level and one.level + 1 <= level:
        return 0
    if aim <= level and one.move == UP and not one.is_returning:
        return 1
    return 2 if aim <= level and one.level is None else 3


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
