"""The kernels in positions that the conformance tests do not reach, and their cache."""

import random
import subprocess
import sys
from dataclasses import replace

import pytest

import games
from games import bots
from games.bots.kernels import cache, host
from games.core.kernel import MOVE_BITS
from games.tafl.kernel.moving import CAPTURING
from games.tafl.rules import Tafl
from games.tafl.strategy import TaflStrategy
from tests.support.playing import play
from yonder.conformance.kernels import check_position, check_random_play, strategy_of
from yonder.conformance.playing import random_line

CASTLES = "r3k2r/pPppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PpPBBPPP/R3K2R w KQkq - 0 1"
SET_UPS = [
    ("chess", {"fen": CASTLES}),
    ("chess", {"fen": "4k3/pppppppp/8/1P1P1P2/2p1p1p1/8/PPPPPPPP/4K3 w - - 0 1"}),
    ("chess960", {"fen": "1r3kr1/pppppppp/8/8/8/8/PPPPPPPP/1R3KR1 w GBgb - 0 1"}),
    ("chess960", {"fen": "rk2r3/p6p/8/8/8/8/P6P/RK2R3 w EAea - 0 1"}),
    ("crazyhouse", {"fen": CASTLES}),
    ("crazyhouse", {"fen": CASTLES, "check": True}),
]


@pytest.mark.parametrize(("slug", "options"), SET_UPS)
def test_a_kernel_agrees_with_the_rules(slug, options):
    check_random_play(strategy_of(slug, options))


@pytest.mark.parametrize(
    ("slug", "options", "moves"),
    [
        ("chess", {}, "e4 a6 e5 d5 exd6"),
        ("chess", {"fen": "4k3/8/8/8/8/8/8/R3K2R w KQ - 0 1"}, "O-O-O"),
        ("chess", {}, "f3 e5 g4 Qh4#"),
        ("chess", {"fen": "7k/8/8/8/8/8/8/K5Q1 w - - 0 1"}, "Qg6"),
        ("crazyhouse", {"fen": "rk6/1P6/8/8/8/8/8/K7[] w - - 0 1"}, "bxa8=Q Kxa8 Kb1 P@b2 Kc1 b1=Q Kd2"),
    ],
)
def test_a_kernel_agrees_on_rare_moves(slug, options, moves):
    strategy = strategy_of(slug, options)
    game, state = strategy.game, strategy.game.start()
    for move in moves.split():
        check_position(strategy, state, state.turn, game.spell(state, state.turn, move))
        state = play(game, move, state)


@pytest.mark.parametrize("longest_wall", [2, 3, 5])
def test_the_tafl_kernel_agrees_on_every_move_in_a_crowd(longest_wall):
    """Random games seldom capture along a wall, or surround the king."""

    class Variant(Tafl):
        rule_set = replace(Tafl({"size": 7}).rule_set, longest_wall=longest_wall)

    game, rng, rare = Variant(), random.Random(1), set()
    strategy = TaflStrategy(game)
    for _ in range(400):
        cells = rng.choices(".aav" if rng.random() < 0.5 else ".avv", k=49)
        cells[rng.randrange(1, 6) + 7 * rng.randrange(7)] = "k"
        cells = "".join("." if square in game.field.refuges else cell for square, cell in enumerate(cells))
        state = game.set_up(cells, rng.randrange(2))
        for move in game.legal_moves(state, state.turn):
            after = game.play(state, state.turn, move)
            walled = any(square not in game.field.grid.neighbours(after.last[1]) for square in after.captured)
            if walled or after.outcome:
                check_position(strategy, state, state.turn, move)
                rare.add("wall" if walled else after.outcome.reason)
    assert rare >= {"wall", "king captured", "king escaped"}


@pytest.mark.parametrize("rules", ["copenhagen", "brandubh", "tablut"])
def test_tafls_forcing_moves_are_all_its_captures(rules):
    strategy, found = strategy_of("tafl", {"rules": rules}), 0
    kernel, out = strategy.kernel, host.row(strategy.kernel.MOST_MOVES)
    for state, _, _ in random_line(strategy.game, random.Random(1), longest=120):
        board = strategy.pack(state)
        count = kernel.moves(board, out, False)
        captures = [move for move in out[:count] if move >> MOVE_BITS >= CAPTURING]
        count = kernel.moves(board, out, True)
        assert list(out[:count]) == captures
        found += len(captures)
    assert found


def test_with_a_cold_cache_a_bot_moves_and_asks_for_the_compiler(tmp_path, monkeypatch):
    asked, game = [], games.load("drop-four")
    monkeypatch.setenv("YONDER_CACHE", str(tmp_path))
    monkeypatch.setattr(cache, "_linked", {})
    monkeypatch.setattr(cache, "prepare", lambda: asked.append(True))
    assert bots.choose(game, play(game, "d d e e"), 0, 4, 60, random.Random(1)) in ("c", "f")
    assert asked


def test_a_cache_that_cannot_be_written_is_logged(tmp_path, monkeypatch, caplog):
    (tmp_path / "kernels").touch()
    monkeypatch.setenv("YONDER_CACHE", str(tmp_path))
    cache.compile_missing()
    assert "do not compile" in caplog.text


def test_a_process_that_does_not_search_loads_no_compiler():
    script = "import sys, games.bots; games.slugs(); sys.exit(bool({'numba', 'llvmlite'} & {*sys.modules}))"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
