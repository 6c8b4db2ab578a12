"""Making teams of equal strength from single players, with one from each board's band of ratings."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from math import copysign, exp
from random import Random

Wish = tuple[int, int]

SPREAD = 10  # rating points, within which the teams' means should lie
STEPS_A_PLAYER, MOST_STEPS = 1500, 500_000
HOTTEST, COLDEST = 30.0, 0.02
# What each costs, where a wish to be together that is not met costs 1
APART_WISH, PAST_SPREAD, IMBALANCE = 3.0, 0.4, 0.002


def balanced(
    ratings: Mapping[int, int], boards: int, together: Collection[Wish] = (), apart: Collection[Wish] = ()
) -> list[list[int]]:
    """Each team in board order. Balance comes before wishes, and the same field gives the same teams.

    It anneals: two players of one band change teams if that helps, and less and less often if it does not.
    """
    ranked, count = sorted(ratings, key=lambda one: -ratings[one]), len(ratings) // boards
    bands = [ranked[n * count : (n + 1) * count][:: -1 if n % 2 else 1] for n in range(boards)]
    if count > 1:
        search = _TeamSearch(ratings, bands, together, apart)
        search.run(steps := min(MOST_STEPS, STEPS_A_PLAYER * len(ratings)))
        if max(search.leads) - min(search.leads) > SPREAD:
            search.lean_to_outlier()
            search.run(steps)
    return sorted(map(list, zip(*bands, strict=True)), key=lambda team: ranked.index(team[0]))


class _TeamSearch:
    def __init__(
        self,
        ratings: Mapping[int, int],
        bands: list[list[int]],
        together: Collection[Wish],
        apart: Collection[Wish],
    ) -> None:
        self.bands, self.shares = bands, {one: ratings[one] / len(bands) for band in bands for one in band}
        self.team_of = {one: team for band in bands for team, one in enumerate(band)}
        means = [sum(map(self.shares.__getitem__, team)) for team in zip(*bands, strict=True)]
        self.leads = [mean - sum(means) / len(means) for mean in means]
        self.costs: dict[int, list[tuple[int, float]]] = defaultdict(list)  # of sharing a team with another
        for wishes, cost in (together, -1.0), (apart, APART_WISH):
            for one, other in wishes:
                if one != other and one in self.team_of and other in self.team_of:
                    self.costs[one].append((other, cost))
                    self.costs[other].append((one, cost))

    def run(self, steps: int) -> None:
        chance, leads, count = Random(0).random, self.leads, len(self.leads)
        heat, cooling = HOTTEST, (COLDEST / HOTTEST) ** (1 / steps)
        for _ in range(steps):
            heat *= cooling
            first, second = int(chance() * count), int(chance() * count)
            # Several boards at once let partners move together, or one swap make up for another.
            bands = [self.bands[int(chance() * len(self.bands))]]
            if chance() < 0.5:
                bands += [band for band in self.bands if band is not bands[0] and chance() < 0.4]
            shift = sum(self.shares[band[second]] - self.shares[band[first]] for band in bands)
            change = _cost(leads[first] + shift) + _cost(leads[second] - shift)
            change -= _cost(leads[first]) + _cost(leads[second])
            moved = {band[own]: other for band in bands for own, other in ((first, second), (second, first))}
            change += self._change_in_wishes(moved)
            if change <= 0 or chance() < exp(-change / heat):
                for band in bands:
                    band[first], band[second] = band[second], band[first]
                self.team_of |= moved
                leads[first] += shift
                leads[second] -= shift

    def lean_to_outlier(self) -> None:
        """A player far from their band can hold their team off the mean. The others must then come to it."""
        farthest = max(self.leads, key=abs)
        centre = copysign(min(abs(farthest) - SPREAD / 2 + 0.5, SPREAD * 0.4), farthest)
        self.leads = [lead - centre for lead in self.leads]

    def _change_in_wishes(self, moved: Mapping[int, int]) -> float:
        """Two who both move stay as they were to each other."""
        change = 0.0
        for one, team in moved.items():
            for other, cost in self.costs.get(one, ()):
                if other not in moved:
                    change += cost * (
                        (self.team_of[other] == team) - (self.team_of[other] == self.team_of[one])
                    )
        return change


def _cost(lead: float) -> float:
    """Of a team whose mean is so far from that of all. It rises steeply just inside the spread."""
    past = abs(lead) - 0.4 * SPREAD
    return IMBALANCE * lead * lead + (PAST_SPREAD * past * (past + 10) if past > 0 else 0)
