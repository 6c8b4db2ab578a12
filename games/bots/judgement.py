"""What every search comes back with."""

from collections.abc import Sequence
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
    is_hopeless: bool = False  # whether every move is known to lose by the next one


def chances_of(value: float, good_lead: float) -> float:
    """Against one other side, by a logistic curve."""
    if abs(value) > CERTAIN:
        return float(value > 0)
    return (1 + tanh(log(3) * value / good_lead / 2)) / 2


def shares_of(values: Sequence[float], good_lead: float) -> list[float]:
    """Of any number of sides. Whoever is a good lead ahead of another has three times their chances."""
    best = max(values)
    weights = [3 ** ((value - best) / good_lead) for value in values]
    return [weight / sum(weights) for weight in weights]
