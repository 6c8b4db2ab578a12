import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openskill.models import PlackettLuce

from yonder.ratings.skills import Estimate, rate

players = st.builds(Estimate, st.floats(600, 2600), st.floats(40, 300))


@st.composite
def results(draw):
    """Teams of one size, of which the first two are equals, and their ranks."""
    size, count = draw(st.integers(1, 2)), draw(st.integers(2, 8))
    kinds = draw(st.lists(st.lists(players, min_size=size, max_size=size), min_size=1, max_size=3))
    teams = [kinds[0]] * 2 + [draw(st.sampled_from(kinds)) for _ in range(count - 2)]
    scores = draw(st.lists(st.integers(0, count), min_size=count, max_size=count))
    return teams, [1 + sum(other > own for other in scores) for own in scores]


@settings(max_examples=200)
@given(results())
def test_among_equals_a_better_rank_gains_more_and_the_same_rank_the_same(result):
    teams, ranks = result
    after = [team[0].mu for team in rate(teams, ranks)]
    for one, rank in enumerate(ranks):
        for other in (n for n, team in enumerate(teams) if team == teams[one] and ranks[n] >= rank):
            assert (
                after[one] > after[other]
                if rank < ranks[other]
                else after[one] == pytest.approx(after[other])
            )


@given(players, players, st.sampled_from([[1, 2], [2, 1], [1, 1]]))
def test_two_seats_are_rated_by_the_library_alone(one, other, ranks):
    model = PlackettLuce(mu=1500, sigma=300, beta=140, tau=8)
    expected = model.rate([[model.rating(*one)], [model.rating(*other)]], ranks=ranks)
    assert rate([[one], [other]], ranks) == [[(player.mu, player.sigma)] for (player,) in expected]


def test_joint_winners_get_the_mean_of_the_first_two_places():
    first, second, *rest = (team[0].mu for team in rate([[Estimate()]] * 5, [1, 2, 3, 4, 5]))
    tied = [team[0].mu for team in rate([[Estimate()]] * 5, [1, 1, 3, 4, 5])]
    assert tied == pytest.approx([(first + second) / 2] * 2 + rest)
