import pytest

import games
from games import IllegalMove, Outcome
from tests.support.playing import play

GAME = games.load("dots-and-boxes", {"players": 3, "rows": 1, "cols": 2})
RIM = "a1-b1 b1-c1 a2-b2 b2-c2"


def test_one_line_can_take_two_boxes():
    outcome = GAME.outcome(play(GAME, f"{RIM} a1-a2 c1-c2 b1-b2"))
    assert outcome == Outcome((0,), "all boxes taken", (1, 2, 2), (2, 0, 0))


def test_whoever_closes_a_box_moves_again():
    assert GAME.to_move(play(GAME, f"{RIM} a1-a2")) == (2,)
    assert GAME.to_move(play(GAME, f"{RIM} a1-a2 b1-b2")) == (2,)


def test_two_of_three_can_share_the_win():
    state = play(GAME, "a1-b1 a2-b2 a1-a2 b1-b2 b1-c1 b2-c2 c1-c2")
    assert GAME.outcome(state).winners == (0, 2)


def test_a_line_is_logged_from_its_lower_or_left_dot():
    assert GAME.spell(GAME.start(), 0, "b2-b1") == "b1-b2"


@pytest.mark.parametrize(("moves", "reason"), [("a1-b1 b1-a1", "drawn already"), ("a1-b2", "neighbouring")])
def test_a_refusal_says_why(moves, reason):
    with pytest.raises(IllegalMove, match=reason):
        play(GAME, moves)
