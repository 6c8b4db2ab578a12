import pytest

import games
from games import IllegalMove
from tests.support.playing import Sitting, perft, play

GAME = games.load("crazyhouse")


def from_fen(fen, check=False):
    return games.load("crazyhouse", {"fen": fen, "check": check})


def pockets(game, state):
    return game.view(state, None)["fen"].split("[")[1].split("]")[0]


# From python-chess's examples/perft/crazyhouse.perft
@pytest.mark.parametrize(
    ("fen", "depth", "nodes"),
    [
        ("2k5/8/8/8/8/8/8/4K3[QRBNPqrbnp] w - -", 2, 75_353),
        ("2k5/8/8/8/8/8/8/4K3[Qn] w - -", 3, 88_634),
        ("r1bqk2r/pppp1ppp/2n1p3/4P3/1b1Pn3/2NB1N2/PPP2PPP/R1BQK2R[] b KQkq -", 3, 58_057),
        ("4k3/1Q~6/8/8/4b3/8/Kpp5/8/ b - -", 4, 132_758),
        ("2rn1b1r/1pp2n1p/B1PBk1pP/5p1P/P5p1/2P2RP1/RP1QNP2/1NBK4[QPp] w - -", 3, 314_782),
    ],
)
def test_perft_with_check(fen, depth, nodes):
    game = from_fen(fen, check=True)
    assert perft(game, game.start(), depth) == nodes


def test_there_is_no_check_and_the_king_is_captured():
    state = play(GAME, "f3 e5 g4")
    assert GAME.describe(state, 1, "d8h4") == "Qh4"
    state = play(GAME, "Qh4 Kf2 Qxf2", state)
    assert (GAME.outcome(state).winners, GAME.outcome(state).reason) == ((1,), "king captured")
    assert pockets(GAME, state) == ""


def test_with_check_the_same_moves_are_mate():
    game = games.load("crazyhouse", {"check": True})
    assert game.outcome(play(game, "f3 e5 g4 Qh4")).reason == "checkmate"


@pytest.mark.parametrize("attacker", ["k3r3", "k4r2", "k5r1"], ids=["out of", "through", "into"])
def test_a_king_may_castle_under_attack_only_without_check(attacker):
    for check in False, True:
        game = from_fen(f"{attacker}/8/8/8/8/8/8/4K2R[] w K - 0 1", check)
        assert ("e1g1" in game.legal_moves(game.start(), 0)) is not check


def test_without_check_a_pinned_pawn_takes_en_passant_and_drops_go_anywhere():
    game = from_fen("7k/2p5/8/KP5r/8/8/8/8[N] b - - 0 1")
    assert {"b5c6", "N@h1"} <= set(game.legal_moves(play(game, "c5"), 0))


def test_a_pawn_drop_is_shown_with_its_letter():
    assert GAME.describe(play(GAME, "e4 d5 exd5 Qxd5"), 0, "@e4") == "P@e4"


def test_a_promoted_piece_is_pocketed_as_a_pawn():
    game = from_fen("r6k/1P6/8/8/8/8/8/7K[] w - - 0 1")
    assert pockets(game, play(game, "b8=Q Rxb8")) == "p"


def test_bare_kings_play_on_but_no_legal_move_is_a_draw():
    bare, walled_in = (
        from_fen("7k/8/8/8/8/8/8/K7[] w - - 0 1"),
        from_fen("7k/8/8/8/1p6/pPp5/PRP5/KB6[] w - - 0 1"),
    )
    assert bare.outcome(bare.start()) is None
    assert walled_in.outcome(walled_in.start()).winners == ()


def test_a_third_repetition_can_be_claimed_in_whatever_order_the_pocket_was_filled():
    sitting = Sitting("crazyhouse", {"fen": "r6k/8/8/8/8/8/8/1R5K[NBnb] w - - 0 1"})

    # Each side drops a piece for the other's rook to take, and the rooks go home.
    def swap(white, black):
        sitting.play(f"{white}@a5 {black}@b4 Rxb4 Rxa5 Rb1 Ra8")

    swap("N", "B")
    swap("B", "N")
    assert "claim" not in sitting.seen_by(0)["actions"]
    swap("B", "N")
    swap("N", "B")
    sitting.act(0, "claim")
    assert (sitting.match.outcome.winners, sitting.match.outcome.reason) == ((), "third repetition")


def test_quiet_moves_are_not_counted():
    game = from_fen("r6k/8/8/8/8/8/8/1R5K[] w - - 149 99")
    state = play(game, "Rb2")
    assert (game.outcome(state), game.may_claim(state, 1)) == (None, False)


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("N@f3", "no knight in your pocket"),
        ("P@e1", "empty square"),
        ("P@d8", "first or last"),
        ("K@e4", "no king"),
    ],
)
def test_a_refused_drop_says_why(move, reason):
    with pytest.raises(IllegalMove, match=reason):
        play(GAME, f"e4 d5 exd5 Qxd5 {move}")
