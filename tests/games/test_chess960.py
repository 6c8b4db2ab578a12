import random

import pytest

import games
from games import CHANCE, IllegalMove
from tests.support.playing import Sitting, perft, play


def back_rows(game, state):
    black, *_, white = game.view(state, None)["fen"].split()[0].split("/")
    return white, black


def test_all_960_starts_differ_and_meet_the_three_constraints():
    game, rows = games.load("chess960"), []
    for number in range(960):
        white, black = back_rows(game, play(game, f"position:{number}"))
        assert white.lower() == black
        assert sorted(white) == sorted("RNBQKBNR")
        assert (white.index("B") + white.rindex("B")) % 2 == 1
        assert white.index("R") < white.index("K") < white.rindex("R")
        rows.append(white)
    assert (len(set(rows)), rows[0], rows[518], rows[959]) == (960, "BBQNNRKR", "RNBQKBNR", "RKRNNQBB")


def test_chance_moves_first_only_without_a_position():
    drawn, named = games.load("chess960"), games.load("chess960", {"position": 412})
    assert (drawn.to_move(drawn.start()), named.to_move(named.start())) == ((CHANCE,), (0,))
    assert play(drawn, "position:412") == named.start()
    assert drawn.roll(drawn.start(), random.Random(1)).startswith("position:")
    assert Sitting("chess960").match.seats_to_move == [0]


# The first three of the usual Chess960 perft suite
@pytest.mark.parametrize(
    ("fen", "nodes"),
    [
        ("bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf - 2 9", 326_672),
        ("2nnrbkr/p1qppppp/8/1ppb4/6PP/3PP3/PPP2P2/BQNNRBKR w HEhe - 1 9", 667_366),
        ("b1q1rrkb/pppppppp/3nn3/8/P7/1PPP4/4PPPP/BQNNRKRB w GE - 1 9", 273_318),
    ],
)
def test_perft(fen, nodes):
    game = games.load("chess960", {"fen": fen})
    assert perft(game, game.start(), 4) == nodes


def test_castling_is_the_king_taking_its_rook_even_from_the_usual_squares():
    game = games.load("chess960", {"position": 518})
    state = play(game, "e4 e5 Nf3 Nf6 Be2 Be7")
    assert (game.spell(state, 0, "O-O"), game.describe(state, 0, "e1h1")) == ("e1h1", "O-O")
    assert back_rows(game, play(game, "e1h1", state))[0] == "RNBQ1RK1"
    with pytest.raises(IllegalMove, match="To castle"):
        play(game, "e1a1", state)
