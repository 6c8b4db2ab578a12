import pytest

import games
from games import IllegalMove
from games.drunkards_walk.garden import GARDEN
from games.drunkards_walk.rules import State
from tests.support.playing import play

GAME, HARD = games.load("drunkards-walk"), games.load("drunkards-walk", {"hard": True})
BLUE_PETALS = "4.12 5.14 5.16 6.17 6.18 6.19"


def position(red, blue, *dice):
    return State(tuple(tuple(GARDEN.by_name[n] for n in pawns.split()) for pawns in (red, blue)), dice=dice)


def moves(state, game=GAME):
    return set(game.legal_moves(state, 0))


def test_either_die_is_the_direction_and_pawns_are_jumped():
    assert moves(position("2.0", "3.0", 1, 2)) == {"2.0-4.0", "2.0-3.1"}


def test_a_petal_changes_one_die_and_the_heart_both():
    assert "4.0-2.0" in moves(position("4.0", "6.18", 4, 3))
    assert "4.0-2.0" not in moves(position("4.0", "6.18", 5, 3))
    assert "5.0-3.0" in moves(position("5.0", "6.18", 5, 3))


def test_a_distance_may_become_seven():
    assert "4.0-3.9" in moves(position("4.0", "6.18", 4, 6))


def test_the_pawn_on_the_heart_must_move():
    state = position("5.0 2.0", "6.18", 1, 2)
    assert {move.partition("-")[0] for move in moves(state)} == {"5.0"}
    with pytest.raises(IllegalMove, match="so it must"):
        play(GAME, "2.0-4.0", state)


def test_a_hit_pawn_goes_to_its_heart_or_to_a_petal_or_cannot_be_hit():
    assert GAME.view(play(GAME, "2.0-3.0", position("2.0", "3.0", 1, 1)), 0)["pawns"] == [["3.0"], ["5.15"]]
    assert moves(position("2.0", "3.0 5.15 4.12 5.14 5.16 6.17", 1, 1)) == {"2.0-3.0>6.18", "2.0-3.0>6.19"}
    assert "2.0-3.0" not in str(moves(position("2.0", f"3.0 5.15 {BLUE_PETALS}", 1, 1)))


def test_nobody_lands_on_anothers_heart():
    assert moves(position("4.12", "3.0", 4, 1)) == {"4.12-0.0"}


def test_home_is_entered_only_along_an_arm():
    assert GAME.outcome(play(GAME, "2.0-1.0", position("2.0", "6.18", 4, 1))).winners == (0,)
    with pytest.raises(IllegalMove, match="along an orange arm"):
        play(GAME, "2.1-1.1", position("2.1", "6.18", 4, 1))


def test_in_the_hard_game_ring_1_is_ordinary_ground():
    assert HARD.view(play(HARD, "2.1-1.1", position("2.1", "6.18", 4, 1)), 0)["pawns"][0] == ["1.1"]


def test_only_a_seat_without_a_move_passes():
    assert moves(position("6.6", "6.18", 2, 2)) == {"pass"}
    with pytest.raises(IllegalMove, match="only when"):
        play(GAME, "pass", position("2.0", "6.18", 1, 1))
