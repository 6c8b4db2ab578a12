import pytest

import games
from tests.support.playing import play

ENDING = "4k3/8/8/8/8/8/8/R3K3 w - - 0 1"


def key(slug, moves="", **options):
    game = games.load(slug, options)
    return games.key_of(game, play(game, moves))


@pytest.mark.parametrize(
    ("slug", "options", "variant"),
    [
        ("tafl", {"size": 11}, "tafl"),
        ("tafl", {"size": 9}, "tafl size=9"),
        ("dots-and-boxes", {"rows": 3, "players": 2, "cols": 4}, "dots-and-boxes cols=4 rows=3"),
        ("chess", {"fen": ENDING}, "chess"),
        ("chess960", {"position": 7}, "chess960"),
        ("crazyhouse", {"check": True, "fen": ENDING}, "crazyhouse check=true"),
    ],
)
def test_a_variant_leaves_out_defaults_and_the_start(slug, options, variant):
    assert games.load(slug, options).variant == variant


@pytest.mark.parametrize(
    ("slug", "moves", "written"),
    [
        ("chess", "e4 e5 Nf3", "rnbqkbnr/pppp1ppp/8/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R b KQkq - 1 2"),
        ("crazyhouse", "e4 d5 exd5", "rnbqkbnr/ppp1pppp/8/3P4/8/8/PPPP1PPP/RNBQKBNR[P] b KQkq - 0 2"),
        ("chess-2-4", "a1a3", "pmpp/P3/4/1PMP b Pa1a3 a2 1"),
        ("chomp", "", "ccccccc/ccccccc/ccccccc/ccccccc/ccccccc red"),
    ],
)
def test_a_position_is_written(slug, moves, written):
    game = games.load(slug)
    assert game.write_position(play(game, moves)) == written


def test_bughouse_is_written_as_two_fens():
    game = games.load("bughouse")
    boards = game.write_position(play(game, "e4")).split(" | ")
    assert [games.load("crazyhouse", {"fen": fen}).start().turn for fen in boards] == [1, 0]


@pytest.mark.parametrize(
    ("slug", "one", "other"),
    [
        ("chess", "e4 e6 d4", "d4 e6 e4"),
        ("chess", "", "Nf3 Nf6 Ng1 Ng8"),
        ("chess", "", "Nf3 Nf6 Ng1 Ng8 " * 4),
        ("bughouse", "", "Nf3 Nf6 Ng1 Ng8"),
        ("tafl", "", "d1-d2 f4-e4 d2-d1 e4-f4"),
        ("chomp", "g2 f1", "f1 g2"),
        ("labyrinth", "a1h c3h e5h", "e5h c3h a1h"),
        ("drunkards-walk", "roll:2,5", "roll:5,2"),
        ("vortex", "roll:2,5", "roll:3,4"),
        ("black-hole", "roll:1,2,3,4,5,6", "roll:6,5,4,3,2,1"),
    ],
)
def test_equal_positions_have_one_key(slug, one, other):
    assert key(slug, one) == key(slug, other)


def test_a_set_up_has_the_key_of_the_same_position_from_play():
    fen = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq e3 7 30"
    assert key("chess", fen=fen) == key("chess", "e4")
    assert key("chess960", position=7) == key("chess960", "position:7")


def test_positions_that_look_alike_but_play_differently_have_different_keys():
    assert key("chess") != key("chess960", position=518)
    assert key("crazyhouse") != key("crazyhouse", check=True)
    assert key("chess", "e4 e5") != key("chess", "e4 e5 Ke2 Ke7 Ke1 Ke8")
    assert key("chess", "e4 a6 e5 d5") != key("chess", "e4 d5 e5 a6")
    assert key("chess-2-4", "a1a2 d4d3 b1b2") != key("chess-2-4", "b1b2 d4d3 a1a2")


@pytest.mark.parametrize("slug", ["chess", "drop-four"])
def test_a_games_own_position_key_decides(slug):
    class Counting(type(games.load(slug))):
        def position_key(self, state):
            return [super().position_key(state), self.count]

    game, keys = Counting(), set()
    for count in 1, 1, 2:
        game.count = count
        keys.add(games.key_of(game, game.start()))
    assert len(keys) == 2
