import pytest

import games
from games import IllegalMove
from tests.support.playing import play

GAME = games.load("amazons")


def test_the_first_player_has_2176_moves_and_may_shoot_back_through_the_square_just_left():
    moves = GAME.legal_moves(GAME.start(), 0)
    assert len(moves) == 2176
    assert {"d1-e1/d1", "d1-e1/a1"} <= set(moves)


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ("a7-a8/a9", "no amazon on a7"),
        ("d1-e3/e4", "An amazon moves in a straight"),
        ("d1-d2/e4", "An arrow flies in a straight"),
        ("d1-d2/d2", "An arrow flies in a straight"),
        ("d1-h1/h2", "amazon on g1 is in the way"),
        ("d1-d7/g7 j7-f7/f8", "burnt square g7 is in the way"),
        ("d1-d7", "like d1-d7/g7"),
    ],
)
def test_a_refusal_says_why(moves, reason):
    with pytest.raises(IllegalMove, match=reason):
        play(GAME, moves)
