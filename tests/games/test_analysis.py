import random
from dataclasses import replace

import pytest

import games
from games import bots, catalog
from games.chess import stockfish
from games.crazyhouse.board import NoCheckBoard
from tests.support.playing import play
from yonder.conformance.playing import random_line
from yonder.conformance.twins import twins

TURN_BASED = [slug for slug, kit in catalog.kits().items() if not kit.rules.is_race]


@pytest.fixture(autouse=True)
def no_stockfish(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(stockfish, "DEBIAN_FOLDER", str(tmp_path))


@pytest.mark.parametrize("slug", TURN_BASED)
def test_every_seat_gets_its_chances_and_a_mover_its_move(slug):
    game, rng = games.load(slug), random.Random(1)
    for state, _, _ in list(random_line(game, rng, longest=5))[::2]:
        for seat in 0, 1:
            move, chances, _ = bots.analyse(game, state, seat, 0.005, rng)
            assert 0 <= chances <= 1
            assert bool(move) == (seat in game.to_move(state))
            if move:
                game.play(state, seat, move)


def test_a_forced_mate_is_certain_for_both_seats_and_so_is_the_end():
    game = games.load("chess", {"fen": "6k1/5ppp/4r3/8/8/8/1R6/KR6 w - - 0 1"})
    assert bots.analyse(game, game.start(), 0, 60) == ("b2b8", 1, True)
    assert bots.analyse(game, game.start(), 1, 60) == (None, 0, True)
    mated = play(game, "Rb8+ Re8 Rxe8#")
    assert [bots.analyse(game, mated, seat) for seat in (0, 1)] == [(None, 1, True), (None, 0, True)]


def test_a_roll_that_is_yet_to_come_decides_nothing():
    game = games.load("vortex")
    analysis = bots.analyse(game, game.start(), 0, 60)
    assert 0.3 < analysis.chances < 0.7
    assert not analysis.is_decided


@pytest.mark.usefixtures("toys")
def test_playouts_give_the_chances_in_a_game_without_an_evaluation(monkeypatch):
    monkeypatch.setattr(bots.analysis, "SKILL", bots.LEVELS[3])
    game = games.load("race", {"players": 3})
    state = play(game, "roll:6 go roll:2 step roll:2 step " * 3)
    assert [round(bots.analyse(game, state, seat, 60, random.Random(1)).chances) for seat in range(3)] == [
        1,
        0,
        0,
    ]


@pytest.mark.parametrize("slug", ["rummy", "lexi-lane"])
@pytest.mark.parametrize("seat", [0, 1])
def test_what_a_seat_cannot_see_does_not_change_its_analysis(slug, seat):
    one, other = twins(slug, {}, seat, 30 if slug == "rummy" else 3, random.Random(4))
    game, states = one.game, (one.match.state, other.match.state)
    assert states[0] != states[1]
    assert len({bots.analyse(game, state, seat, 60, random.Random(1)) for state in states}) == 1


def test_there_is_no_analysis_for_a_seat_that_does_not_exist():
    game = games.load("chess")
    with pytest.raises(ValueError, match="0 to 1"):
        bots.analyse(game, game.start(), 2)


def test_a_level_position_is_given_up_as_a_draw_only_in_a_long_game():
    game = games.load("chess", {"fen": "4k3/8/3r4/8/8/5R2/8/4K3 w - - 0 1"})
    assert [bots.wants_draw(game, game.start(), 0, made, 0.01) for made in (5, 50)] == [False, True]


def test_three_seats_still_have_chances_where_two_together_could_beat_the_third():
    game, rng = games.load("dots-and-boxes", {"rows": 2, "cols": 2, "players": 3}), random.Random(1)
    state = play(game, "a1-b1 b1-c1 a3-b3 b3-c3")
    assert min(bots.analyse(game, state, seat, 0.2, rng).chances for seat in range(3)) > 0


@pytest.mark.parametrize(
    ("slug", "seats"),
    [("chinese-checkers", 3), ("dots-and-boxes", 3), ("drunkards-walk", 3), ("labyrinth", 4), ("vortex", 4)],
)
def test_the_chances_of_many_seats_add_up_to_one(slug, seats, monkeypatch):
    monkeypatch.setattr(bots.analysis, "SKILL", replace(bots.analysis.SKILL, depths=(2,)))
    game = games.load(slug, {"players": seats})
    *_, (state, _, _) = random_line(game, random.Random(1), longest=15)
    chances = [bots.analyse(game, state, seat, 60).chances for seat in range(seats)]
    assert sum(chances) == pytest.approx(1)
    assert len(set(chances)) > 1


def test_of_many_seats_the_one_with_most_points_has_the_best_chances():
    game = games.load("rummy", {"players": 3})
    state = game.start()._replace(scores=(10, 80, 40))
    chances = [bots.analyse(game, state, seat).chances for seat in range(3)]
    assert chances[1] > chances[2] > chances[0]
    assert sum(chances) == pytest.approx(1)


def test_bughouse_partners_share_the_chances_of_both_boards(monkeypatch):
    monkeypatch.setattr(bots.analysis, "SKILL", replace(bots.analysis.SKILL, depths=(2,)))
    game = games.load("bughouse")
    without_queen = NoCheckBoard("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNB1KBNR[] w KQkq - 0 1")
    state = game.set_up(NoCheckBoard(), without_queen)
    chances = [bots.analyse(game, state, seat, 60).chances for seat in range(4)]
    assert chances == pytest.approx([chances[0], 1 - chances[0], 1 - chances[0], chances[0]])
    assert chances[0] > 0.55
