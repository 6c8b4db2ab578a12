"""What every search comes back with."""

from math import log, tanh
from typing import NamedTuple

WIN = 1_000_000  # less the plies that it takes
CERTAIN = WIN // 2


class OutOfTime(Exception):
    pass


class Judgement(NamedTuple):
    ranking: list[str]  # the best first
    chances: float  # of a win for the seat, from 0 to 1; a draw is a share of one
    is_decided: bool = False  # whether the search saw to the end of the game


def chances_of(value: float, good_lead: float, sides: int) -> float:
    """A logistic curve, on which a level position gives each side an equal share."""
    if abs(value) > CERTAIN:
        return float(value > 0)
    return (1 + tanh((log(3) * value / good_lead - log(max(sides - 1, 1))) / 2)) / 2
