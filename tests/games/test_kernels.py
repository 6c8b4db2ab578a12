"""Each kernel is held to its game's rules as Python, which checks every index, and then as machine code."""

import random
import subprocess
import sys
from array import array
from math import inf

import pytest

import games
from games import bots, catalog
from games.bots.kernels import cache, host, search
from games.core.kernel import LOST
from games.core.strategy import Kernelled
from tests.support.playing import play, random_line

CASTLES = "r3k2r/pPppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PpPBBPPP/R3K2R w KQkq - 0 1"
VARIANTS = [
    ("chess", {}),
    ("chess", {"fen": CASTLES}),
    ("chess", {"fen": "4k3/pppppppp/8/1P1P1P2/2p1p1p1/8/PPPPPPPP/4K3 w - - 0 1"}),
    ("chess960", {"fen": "1r3kr1/pppppppp/8/8/8/8/PPPPPPPP/1R3KR1 w GBgb - 0 1"}),
    ("chess960", {"fen": "rk2r3/p6p/8/8/8/8/P6P/RK2R3 w EAea - 0 1"}),
    ("crazyhouse", {"fen": CASTLES}),
    ("crazyhouse", {"fen": CASTLES, "check": True}),
    ("drop-four", {}),
    ("tafl", {"size": 7}),
    ("tafl", {"size": 9}),
    ("tafl", {"size": 11}),
]
every_variant = pytest.mark.parametrize(("slug", "options"), VARIANTS)


def strategy_of(slug, options):
    return catalog.kit(slug).strategy(games.load(slug, options))


def successors(kernel, board):
    boards = {}
    for name, move in host.listed(kernel, board).items():
        if kernel.play(after := array("q", board), move):
            boards[name] = after
    return boards


def check_position(strategy, state, seat, move):
    game, kernel, board = strategy.game, strategy.kernel, strategy.pack(state)
    boards, after = successors(kernel, board), game.play(state, seat, move)
    assert sorted(boards) == sorted(game.legal_moves(state, seat))
    played, outcome = boards[move], game.outcome(after)
    if not outcome:
        assert list(played) == strategy.pack(after)
    elif outcome.winners in ((), (seat,)):
        is_mated = not played[LOST] and not successors(kernel, played) and kernel.loses_if_stuck(played)
        assert bool(played[LOST] or is_mated) == bool(outcome.winners)


def test_every_kernel_is_tested():
    kernelled = {slug for slug, kit in catalog.kits().items() if issubclass(kit.strategy, Kernelled)}
    assert kernelled == {slug for slug, _ in VARIANTS}


@every_variant
def test_a_kernel_agrees_with_the_rules(slug, options):
    strategy, rng, checked = strategy_of(slug, options), random.Random(1), 0
    while checked < 100:
        line = list(random_line(strategy.game, rng, longest=100))
        for step in line[:8] + line[8::8] + line[-1:]:
            check_position(strategy, *step)
            checked += 1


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


def test_the_tafl_kernel_agrees_on_every_move_in_a_crowd():
    """Random games seldom capture along a wall, or surround the king."""
    strategy, rng, rare = strategy_of("tafl", {"size": 7}), random.Random(1), set()
    game = strategy.game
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


def searched(strategy, state):
    found = host.Search(strategy, state, state.turn, True, inf)
    values = [found.value_after(move, depth, -inf) for depth in (1, 3) for move in found.moves[:2]]
    return values, found.horizons, found.rows[search.TABLE]


@pytest.mark.parametrize("slug", ["chess", "crazyhouse", "drop-four", "tafl"])
def test_machine_code_searches_just_as_python_does(slug, monkeypatch):
    strategy = strategy_of(slug, {"size": 7} if slug == "tafl" else {})
    *_, (state, _, _) = random_line(strategy.game, random.Random(2), longest=10)
    cache.compile_missing()
    assert cache.load(strategy.kernel)
    compiled = searched(strategy, state)
    monkeypatch.setattr(cache, "load", lambda kernel: None)
    assert searched(strategy, state) == compiled


def test_with_a_cold_cache_a_bot_moves_and_asks_for_the_compiler(tmp_path, monkeypatch):
    asked, game = [], games.load("drop-four")
    monkeypatch.setenv("YONDER_CACHE", str(tmp_path))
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
