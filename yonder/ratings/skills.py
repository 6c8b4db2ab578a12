"""What one result does to its players' skills."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from openskill.models import PlackettLuce

START = 1500
MODEL = PlackettLuce(mu=START, sigma=300, beta=140, tau=8)


class Estimate(NamedTuple):
    mu: float = MODEL.mu
    sigma: float = MODEL.sigma


Team = Sequence[Estimate]


def rate(teams: Sequence[Team], ranks: Sequence[int]) -> list[Team]:
    """Those who share a rank get the mean over the places that they share.

    The library divides one place's gain among them instead, which at a larger table leaves joint winners
    behind the next player. Between two teams, both ways come to the same.
    """
    if len(teams) == 2 or len(set(ranks)) == len(ranks):
        return _by_library(teams, ranks)
    # By strength within a rank, so that the order of the seats does not count.
    order = sorted(range(len(teams)), key=lambda n: (ranks[n], -sum(one.mu for one in teams[n]), teams[n]))
    after: list[Team] = []
    for number, rank in enumerate(ranks):
        others = [teams[other] for other in order if other != number]
        first = sum(other < rank for other in ranks)
        outcomes = [
            _by_library([*others[:place], teams[number], *others[place:]], range(len(teams)))[place]
            for place in range(first, first + ranks.count(rank))
        ]
        after.append([_mean(estimates) for estimates in zip(*outcomes, strict=True)])
    return after


def _by_library(teams: Sequence[Team], ranks: Sequence[int]) -> list[Team]:
    before = [[MODEL.rating(*player) for player in team] for team in teams]
    after = MODEL.rate(before, ranks=list(ranks))
    return [[Estimate(player.mu, player.sigma) for player in team] for team in after]


def _mean(estimates: Sequence[Estimate]) -> Estimate:
    return Estimate(fmean(one.mu for one in estimates), fmean(one.sigma for one in estimates))
