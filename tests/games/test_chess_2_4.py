import pytest

import games
from games import CHANCE, IllegalMove
from games.chess_2_4.pieces import GRID
from games.chess_2_4.rules import State, settle
from tests.support.playing import Sitting, play

GAME = games.load("chess-2-4")


def board(drawing, **fields):
    return settle(State(GRID.from_rows(drawing.split()), **fields))


def rows(state):
    return " ".join(GAME.view(state, None)["rows"])


@pytest.mark.parametrize(("face", "piece"), list(enumerate("RRRLLG", start=1)))
def test_a_die_promotes(face, piece):
    state = play(GAME, "a3a4", board("...m P... .... ...M"))
    assert GAME.to_move(state) == (CHANCE,)
    assert rows(play(GAME, f"roll:{face}", state)) == f"{piece}..m .... .... ...M"


def test_capturing_the_mayor_needs_no_roll():
    assert GAME.outcome(play(GAME, "a3b4", board(".m.. P... .... ...M"))).winners == (0,)


def test_a_reverse_pawn_double_steps_and_is_a_pawn_again_at_home():
    assert rows(play(GAME, "a4a2 d4c4 a2a1", board("R..m .... .... ...M"))) == "..m. .... .... P..M"


def test_either_kind_of_pawn_takes_en_passant():
    for drawing, after in (
        ("...m .p.. .... P..M", "...m .... p... ...M"),
        ("...m .... .... Pr.M", "...m .... r... ...M"),
    ):
        state = play(GAME, "a1a3", board(drawing))
        [capture] = [move for move in GAME.legal_moves(state, 1) if move.endswith("a2")]
        assert rows(play(GAME, capture, state)) == after


def test_undo_brings_back_a_captured_piece_as_it_was_and_keeps_what_it_took():
    state = play(GAME, "a3b4 roll:6 c4b4 undo", board(".lm. P... .... ...M"))
    assert rows(state) == ".m.. P... .... ...M"


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ("undo", "no move to undo"),
        ("a1a2 d4d3 undo a4a3 undo", "no move to undo"),
        ("c1c2 b4b3 c2d3 b3c2 undo", "c2 is not empty"),
        ("a1b2", "pawn on a1 cannot"),
        ("a4a3", "no piece on a4"),
        ("a1a3q", "no move here"),
    ],
)
def test_a_refusal_says_why(moves, reason):
    with pytest.raises(IllegalMove, match=reason):
        play(GAME, moves)


def test_san_is_accepted_and_shown():
    assert play(GAME, "a3 Mxa3 Kc2") == play(GAME, "a1a3 b4a3 c1c2")
    assert GAME.describe(board("L..m .... L... ...M"), 0, "a2b3") == "L2b3"


def test_draws():
    assert GAME.outcome(play(GAME, "a1a2 d4d3 undo undo " * 2)).reason == "third repetition"
    assert GAME.outcome(play(GAME, "d1d2", board("m... .... .... ...M", peace=98))) is None
    assert GAME.outcome(play(GAME, "d1d2", board("m... .... .... ...M", peace=99))).winners == ()


def test_a_takeback_rolls_the_same_die_and_restores_the_right_to_undo():
    sitting = Sitting("chess-2-4")
    sitting.play("b1b3 d4d3")
    before = sitting.match.state
    sitting.play("b3a4")
    rolled = sitting.match.event
    sitting.play("b4a4 undo")
    sitting.agree(0, "takeback")
    assert "undo" in sitting.seen_by(0)["legal_moves"]
    sitting.agree(0, "takeback")
    assert sitting.match.state == before
    sitting.play("b3c4")
    assert (sitting.match.event.actor, sitting.match.event.data) == (CHANCE, rolled.data)
