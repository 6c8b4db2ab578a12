"""The real Fairy-Stockfish: it is asked only where its rules are ours."""

import random
import re
import subprocess
from pathlib import Path

import pytest

import games
from games import bots
from games.bots.analysis import OWN_ENGINE
from games.chess import stockfish
from tests.support.playing import play
from tests.support.servers import unpacked
from yonder.conformance.playing import random_line
from yonder.reviews.engine import judging

CASTLES = "r3k2r/pPppqpb1/bn2pnp1/3PN3/4P3/2N2Q1p/PpPBBPPP/R3K2R w KQkq - 0 1"


@pytest.fixture(scope="module")
def program():
    return stockfish.find(stockfish.FAIRY) or unpacked(stockfish.FAIRY) / "usr/games" / stockfish.FAIRY


@pytest.fixture
def installed_alone(program, monkeypatch, tmp_path):
    (tmp_path / stockfish.FAIRY).symlink_to(Path(program))
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(stockfish, "DEBIAN_FOLDER", str(tmp_path))
    monkeypatch.setattr(stockfish, "_engines", engines := {})
    yield
    for engine in engines.values():
        engine.close()


def its_moves(program, boards):
    lines = [f"setoption name UCI_Variant value {boards[0].uci_variant}"]
    lines += [f"setoption name UCI_Chess960 value {str(boards[0].chess960).lower()}"]
    lines += [
        f"position fen {board.fen(shredder=board.chess960)}\ngo perft 1\nucinewgame" for board in boards
    ]
    said = subprocess.run([program], input="\n".join(lines), capture_output=True, text=True, check=True)
    return [sorted(re.findall(r"(\S+): 1\n", part)) for part in said.stdout.split("Nodes searched")[:-1]]


@pytest.mark.parametrize(
    ("slug", "options", "agrees"),
    [
        ("chess", {"fen": CASTLES}, True),
        ("chess960", {"fen": "1r3kr1/pppppppp/8/8/8/8/PPPPPPPP/1R3KR1 w GBgb - 0 1"}, True),
        ("crazyhouse", {"check": True}, True),
        ("crazyhouse", {"check": True, "fen": CASTLES}, True),
        ("crazyhouse", {"check": False}, False),
    ],
)
@pytest.mark.usefixtures("installed_alone")
def test_it_is_asked_just_where_its_legal_moves_are_ours(program, slug, options, agrees):
    game = games.load(slug, options)
    states = [state for state, _, _ in random_line(game, random.Random(1), longest=120)][::3]
    ours = [sorted(game.legal_moves(state, state.turn)) for state in states]
    assert (its_moves(program, [game.board(state) for state in states]) == ours) == agrees
    analysis = bots.analyse(game, game.start(), 0, 0.01)
    assert analysis.move in ours[0]
    assert analysis.engine.startswith("Fairy-Stockfish " if agrees else OWN_ENGINE)


@pytest.mark.usefixtures("installed_alone")
def test_a_review_names_it_and_sees_a_mate_by_a_drop():
    game = games.load("crazyhouse", {"check": True, "fen": "6rk/6pp/8/8/8/8/8/K7[N] w - - 0 1"})
    assert play(game, "N@f7").outcome
    finding = judging.judge(game, game.start(), 0, "a1a2")
    assert (finding["flaw"], finding["better"][0]["move"]) == ("blunder", "N@f7")
    assert finding["engine"].startswith("Fairy-Stockfish ")
