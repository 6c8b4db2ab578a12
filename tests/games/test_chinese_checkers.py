import pytest

import games
from games import IllegalMove, pictures
from games.chinese_checkers.rules import State
from games.chinese_checkers.star import NAMES
from tests.support.playing import play

GAME = games.load("chinese-checkers")
TOP_BUT_ONE = "q1 p1 p2 o1 o2 o3 n2 n3 n4"
FIRST_ROW = "e5 e6 e7 e8 e9 f5 f6 f7 f8"


def position(*marbles, turns=0):
    seats = {name: str(seat) for seat, names in enumerate(marbles) for name in names.split()}
    return State("".join(seats.get(name, ".") for name in NAMES), turns)


def test_a_chain_of_jumps_is_named_by_its_ends_and_the_marble_travels_all_of_it():
    state = play(GAME, "e5-i5", position("e5 f5", "h5 q1"))
    assert GAME.view(state, None)["last"] == ["e5", "g5", "i5"]
    assert len(pictures.scene(GAME, GAME.view(state, None)).trail) == 1


def test_a_blocker_counts_towards_filling_the_goal():
    state = position("p1 p2 o1 o2 o3 n2 n3 n4 m5 i1", f"q1 {FIRST_ROW}")
    assert GAME.outcome(play(GAME, "m5-n1", state)).winners == (0,)


def test_a_marble_left_at_home_stops_the_win():
    state = position("p1 p2 o1 o2 o3 n2 n3 n4 m5 a1", f"q1 {FIRST_ROW}")
    assert GAME.outcome(play(GAME, "m5-n1", state)) is None


def test_a_move_can_complete_the_opponents_goal():
    state = position(f"{TOP_BUT_ONE} i1", f"m5 {FIRST_ROW}", turns=1)
    assert GAME.outcome(play(GAME, "m5-n1", state)).winners == (0,)


def test_after_300_turns_each_the_least_distance_wins():
    assert GAME.outcome(play(GAME, "d1-e5", GAME.start()._replace(turns=598))) is None
    assert GAME.outcome(play(GAME, "d1-e5 o1-m7", GAME.start()._replace(turns=598))).winners == (1,)


def test_a_seat_with_no_move_passes():
    assert GAME.must_pass(position("a1", "b1 b2 c1 c3"), 0)


@pytest.mark.parametrize("seats", [2, 3, 4, 6])
def test_each_seat_sees_its_own_ray_at_the_bottom(seats):
    game = games.load("chinese-checkers", {"players": seats})
    [board] = pictures.art(game).boards
    marbles = game.view(game.start(), None)["marbles"]
    for seat, angle in enumerate(board.angles):
        own = [
            complex(s.x - board.width / 2, s.y - board.height / 2)
            for s in board.spots
            if marbles.get(s.id) == seat
        ]
        on_screen = sum(own) / 10 * 1j ** (angle / 90)
        assert (round(on_screen.real), on_screen.imag > 0) == (0, True)


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("n1-m5", "no marble on n1"),
        ("d1-d2", "empty hole"),
        ("d1-d1", "empty hole"),
        ("d1-g5", "No step"),
        ("pass", "only when"),
    ],
)
def test_a_refusal_says_why(move, reason):
    with pytest.raises(IllegalMove, match=reason):
        play(GAME, move)
