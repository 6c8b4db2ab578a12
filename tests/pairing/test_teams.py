from random import Random
from statistics import mean

import pytest

from yonder.pairing.teams import balanced


def field(seed, count):
    rng = Random(seed)
    return {number: round(rng.gauss(1800, 250)) for number in range(count)}


@pytest.mark.parametrize("seed", range(2))
def test_24_teams_of_6_have_one_of_each_band_lie_within_10_points_and_meet_most_wishes(seed):
    ratings, rng = field(seed, 144), Random(seed)
    strongest = sorted(ratings, key=ratings.get, reverse=True)
    band = {one: place // 24 for place, one in enumerate(strongest)}
    people = rng.sample(strongest, 100)
    pairs = [pair for pair in zip(people[::2], people[1::2], strict=True) if band[pair[0]] != band[pair[1]]]
    together, apart = pairs[:20], pairs[20:]
    teams = balanced(ratings, 6, together, apart)
    assert [[band[one] for one in team] for team in teams] == [[*range(6)]] * 24
    assert len({one for team in teams for one in team}) == 144
    means = [mean(map(ratings.get, team)) for team in teams]
    assert max(means) - min(means) <= 10
    team_of = {one: number for number, team in enumerate(teams) for one in team}
    assert not [pair for pair in apart if team_of[pair[0]] == team_of[pair[1]]]
    assert sum(team_of[one] == team_of[other] for one, other in together) >= 17


def test_a_player_far_below_their_band_gets_the_strongest_team_mates():
    ratings = field(0, 48) | {0: 100}
    strongest = sorted(ratings, key=ratings.get, reverse=True)
    assert [*strongest[:40:8], 0] in balanced(ratings, 6)


def test_balance_comes_before_a_wish():
    assert balanced({1: 2000, 2: 1900, 3: 1500, 4: 1400}, 2, together=[(1, 3)]) == [[1, 4], [2, 3]]
    assert balanced({1: 2000, 2: 1998, 3: 1500, 4: 1498}, 2, together=[(1, 3)]) == [[1, 3], [2, 4]]
