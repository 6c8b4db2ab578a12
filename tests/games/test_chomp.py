import pytest

import games
from games import IllegalMove
from tests.support.playing import play

GAME = games.load("chomp", {"rows": 3, "cols": 3})


def test_a_bite_takes_all_that_is_neither_above_nor_left():
    assert sorted(GAME.legal_moves(play(GAME, "b2"), 1)) == ["a1", "a2", "a3", "b3", "c3"]


def test_eating_the_poison_is_legal_and_loses():
    assert GAME.outcome(play(GAME, "a3")).winners == (1,)


@pytest.mark.parametrize(("moves", "reason"), [("b2 c1", "eaten already"), ("d1", "a1 to c3")])
def test_a_refusal_says_why(moves, reason):
    with pytest.raises(IllegalMove, match=reason):
        play(GAME, moves)
