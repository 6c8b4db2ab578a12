"""The root of both alpha-beta searches: it looks a move deeper each round, through a level's whims."""

from collections.abc import Mapping
from contextlib import suppress
from math import inf
from typing import NamedTuple, Protocol

from games.bots.judgement import CERTAIN, OutOfTime


class Search(Protocol):
    @property
    def horizons(self) -> int:
        """How many lines it has cut short for lack of depth."""

    def value_after(self, move: str, depth: int, alpha: float) -> float:
        """What the move is worth to its maker: exact above alpha, else a bound. Raises OutOfTime."""


class Result(NamedTuple):
    ranking: list[str]
    value: float  # of the first, without its whim
    is_final: bool  # whether more depth would change nothing


def deepen(search: Search, whims: Mapping[str, float], deepest: int, breadth: int | None = None) -> Result:
    """Ranks the moves that `whims` names, each misjudged by so much."""
    ranking, value, is_final = list(whims), 0.0, False
    merits = dict.fromkeys(ranking, 0.0)
    with suppress(OutOfTime):
        for depth in range(deepest):
            best, horizons = -inf, search.horizons
            for move in ranking[: breadth if depth else None]:
                # A whim must neither put off a win that has been found, nor hasten a loss.
                found = search.value_after(move, depth, best - whims[move] * (abs(best) < CERTAIN))
                merits[move] = found + whims[move] * (abs(found) < CERTAIN)
                if merits[move] > best + 1e-6:
                    best = merits[move]
                    # The last round's best is searched first, so a round that is cut short still counts.
                    ranking.insert(0, ranking.pop(ranking.index(move)))
                    value = found if found > -CERTAIN else value
            if not depth:
                ranking[1:] = sorted(ranking[1:], key=merits.__getitem__, reverse=True)
            value = best if best < -CERTAIN else value
            if is_final := abs(best) > CERTAIN or search.horizons == horizons:
                break
    ranking.sort(key=lambda move: merits[move] < -CERTAIN)  # time may run out just as the best proves to lose
    return Result(ranking, value, is_final)
