import pytest

import games
from games import IllegalMove, Outcome
from tests.support.playing import play

GAME = games.load("drop-four")


@pytest.mark.parametrize(
    "moves",
    ["a a b b d d c", "a b a b a b a", "b c c d d e d e e g e", "f e e d d c d c c a c"],
    ids=["across", "up", "rising", "falling"],
)
def test_four_in_a_line_win(moves):
    assert GAME.outcome(play(GAME, moves)) == Outcome((0,), "four in a row", (1, 2))


def test_a_line_does_not_wrap_round_the_edge():
    assert GAME.outcome(play(GAME, "f a g b a c b")) is None


def test_a_full_board_is_a_draw():
    assert GAME.outcome(play(GAME, " ".join("edgabeffbbfabgabffbaegdcggaegfcaececccdddd"))).winners == ()


def test_a_full_column_is_refused():
    with pytest.raises(IllegalMove, match="Column a is full"):
        play(GAME, "a " * 7)
