import random

import pytest

import games
from games.chess.rules import COLOURS
from yonder.conformance.playing import random_line


@pytest.mark.parametrize(
    ("slug", "options"),
    [("chess", {}), ("chess960", {"position": 7}), ("crazyhouse", {}), ("crazyhouse", {"check": True})],
)
def test_a_state_holds_all_that_one_board_played_from_the_start_does(slug, options):
    game, rng = games.load(slug, options), random.Random(1)
    for _ in range(4):
        state, board = game.start(), game.opening.copy()
        while not state.outcome and board.ply() < 200:
            board.push(move := rng.choice(list(board.legal_moves)))
            state = game.play(state, COLOURS.index(not board.turn), move.uci())
            assert game.board(state).pack() == board.pack()


def test_a_pawns_double_step_makes_another_position_only_if_it_can_be_taken():
    def position(fen):
        return games.load("chess", {"fen": fen}).start().position

    assert position("4k3/8/8/8/4P3/8/8/4K3 b - e3 0 1") == position("4k3/8/8/8/4P3/8/8/4K3 b - - 0 9")
    assert position("4k3/8/8/8/3pP3/8/8/4K3 b - e3 0 1") != position("4k3/8/8/8/3pP3/8/8/4K3 b - - 0 1")


@pytest.mark.parametrize(("slug", "options"), [("chess960", {}), ("bughouse", {"check": True})])
def test_a_state_tells_its_last_move_as_the_state_before_does(slug, options):
    game = games.load(slug, options)
    for played in random_line(game, random.Random(1), 200):
        assert game.describe_played(*played, game.play(*played)) == game.describe(*played)
