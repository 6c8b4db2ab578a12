import random

import pytest

import games
from games import IllegalMove
from games.labyrinth.maze import GRID, WALLS
from tests.support.playing import play
from yonder.conformance.playing import random_line

TWO, FOUR = games.load("labyrinth"), games.load("labyrinth", {"players": 4})


def position(pawns, walls="", **fields):
    state = FOUR.start()._replace(pawns=tuple(GRID.by_name[pawn] for pawn in pawns.split()))
    for wall in walls.split():
        state = FOUR.build(state, 3, wall)
    return state._replace(**fields)


@pytest.mark.parametrize(
    ("pawns", "walls", "targets"),
    [
        ("e4 e5 a9 i5", "", "d4 e3 e6 f4"),
        ("e4 e5 a9 i5", "e5h", "d4 d5 e3 f4 f5"),
        ("e4 e5 a9 i5", "e5h d5v", "d4 e3 f4 f5"),
        ("e4 e5 d5 i5", "e5h", "d4 e3 f4 f5"),
        ("e4 e5 e6 i5", "", "d4 e3 f4"),
        ("e4 e5 e6 i5", "e5h", "d4 d5 e3 f4 f5"),
        ("e8 e9 a9 i5", "", "d8 d9 e7 f8 f9"),
        ("e4 e5 f4 i5", "e5h f3v", "d4 d5 e3 f3 f5"),
    ],
    ids=[
        "jump",
        "wall behind",
        "one side walled",
        "one side taken",
        "pawn behind",
        "wall between",
        "edge",
        "two ways",
    ],
)
def test_jumps(pawns, walls, targets):
    moves = FOUR.legal_moves(position(pawns, walls), 0)
    assert sorted(move for move in moves if move not in WALLS) == targets.split()


def test_four_start_on_the_sides_with_five_walls_and_the_rest_rank_by_their_way():
    view = FOUR.view(FOUR.start(), None)
    assert (view["pawns"], view["stocks"]) == (["e1", "a5", "e9", "i5"], [5] * 4)
    assert FOUR.outcome(play(FOUR, "i5", position("a7 h5 c4 d1", turns=1))).ranks == (2, 1, 3, 3)


def test_a_seat_with_no_move_passes():
    state = position("a1 a2 a3 i5", "a1v", stocks=(0, 5, 5, 4))
    assert FOUR.must_pass(state, 0)
    assert FOUR.to_move(play(FOUR, "pass", state)) == (1,)


def test_200_turns_each_are_a_draw():
    shuffle = "d1 d9 e1 e9 " * 99 + "d1 d9 e1"
    assert TWO.outcome(play(TWO, shuffle)) is None
    assert TWO.outcome(play(TWO, f"{shuffle} e9")).winners == ()


def test_the_listed_walls_are_those_that_a_full_check_allows():
    for state, seat, _ in random_line(FOUR, random.Random(2), longest=20):
        allowed = [wall for wall in WALLS if state.stocks[seat] and not FOUR.objection(state, wall, range(4))]
        assert FOUR.wall_moves(state, seat) == allowed


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ("d8v f8v e7h", "That wall would shut Blue in"),
        ("e3h f3h", "overlap"),
        ("e3h e3v", "cross"),
        ("e1h e8 e2", "wall in the way"),
        ("e3", "steps to a square beside"),
        ("pass", "only when you have no move"),
        ("i1h", "like e3h"),
    ],
)
def test_a_refusal_says_why(moves, reason):
    with pytest.raises(IllegalMove, match=reason):
        play(TWO, moves)


def test_a_wall_needs_one_in_stock():
    with pytest.raises(IllegalMove, match="no walls left"):
        play(TWO, "e3h", TWO.start()._replace(stocks=(0, 10)))
