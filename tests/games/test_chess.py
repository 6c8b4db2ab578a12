import pytest

import games
from games import IllegalMove
from tests.support.playing import perft, play

KNIGHTS_OUT_AND_BACK = "Nf3 Nf6 Ng1 Ng8 "
CHESS = games.load("chess")


def from_fen(fen):
    return games.load("chess", {"fen": fen})


# The standard positions and counts of the Chess Programming Wiki's "Perft Results".
@pytest.mark.parametrize(
    ("fen", "depth", "nodes"),
    [
        ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", 4, 197_281),
        ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1", 3, 97_862),
        ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 4, 43_238),
        ("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1", 3, 9_467),
        ("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8", 3, 62_379),
        ("r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10", 3, 89_890),
    ],
)
def test_perft(fen, depth, nodes):
    game = from_fen(fen)
    assert perft(game, game.start(), depth) == nodes


def test_san_is_accepted_logged_as_uci_and_shown_as_san():
    state = play(CHESS, "e4 e5 Nf3 Nc6 Bc4 Bc5")
    assert CHESS.spell(state, 0, "0-0") == "e1g1"
    assert CHESS.describe(state, 0, "c4f7") == "Bxf7+"


@pytest.mark.parametrize(
    ("fen", "moves", "reason"),
    [
        ("7k/8/6K1/8/8/8/8/5Q2 w - - 0 1", "Qf7", "stalemate"),
        ("7k/8/8/8/8/8/1r6/KN6 w - - 0 1", "Kxb2", "insufficient material"),
        ("7k/8/8/8/8/8/8/KR6 w - - 149 90", "Rb2", "75 quiet moves"),
        ("7k/8/8/8/8/8/8/KR6 w - - 100 90", "claim", "50 quiet moves"),
        (None, KNIGHTS_OUT_AND_BACK * 4, "fifth repetition"),
        (None, KNIGHTS_OUT_AND_BACK * 2 + "claim", "third repetition"),
    ],
)
def test_draws(fen, moves, reason):
    game = from_fen(fen)
    outcome = game.outcome(play(game, moves))
    assert (outcome.winners, outcome.reason) == ((), reason)


def test_mate_beats_the_75th_quiet_move():
    game = from_fen("7k/8/6K1/8/8/8/8/R7 w - - 149 90")
    assert game.outcome(play(game, "Ra8")).winners == (0,)


def test_a_claim_is_for_the_side_to_move_and_is_not_listed():
    state = play(CHESS, KNIGHTS_OUT_AND_BACK * 2)
    assert [CHESS.may_claim(state, seat) for seat in (0, 1)] == [True, False]
    assert "claim" not in CHESS.legal_moves(state, 0)


def test_a_position_does_not_repeat_one_that_had_castling_rights():
    assert not CHESS.may_claim(play(CHESS, "Nf3 Nf6 " + "Rg1 Rg8 Rh1 Rh8 " * 2), 0)


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ("e2e5", "pawn on e2 cannot move to e5"),
        ("e7e5", "not yours"),
        ("0000", "cannot pass"),
        ("--", "cannot pass"),
        ("N@f3", "cannot be dropped"),
        ("e4 e5 Nf3 Nf6 Bc4 Bc5 e1h1", "own piece is on h1"),
        ("e4 e5 Nf3 Nf6 e1g1", "To castle"),
        ("e4 f5 Qh5 a7a6", "get out of check"),
        ("e4 e5 Qh5 f7f6", "put your king in check"),
        ("a4 b5 axb5 Na6 b6 Nc5 b7 a5 b7a8", "what the pawn becomes"),
        ("d4 d5 Nf3 Nf6 Nd2", "More than one piece"),
        (KNIGHTS_OUT_AND_BACK + "claim", "third repetition"),
    ],
)
def test_a_refusal_says_why(moves, reason):
    with pytest.raises(IllegalMove, match=reason):
        play(CHESS, moves)
