import subprocess
import sys

import pytest

import games
from games import bots
from games.chess import stockfish
from tests.support.club import alive, eventually

ENGINE = """#!{python}
import os, time
print(os.getpid(), file=open({pids!r}, "a"), flush=True)
for line in open(0):
    if line.strip() == "uci": {greeting}
    if line.strip() == "isready": print("readyok", flush=True)
    if line.startswith("go"): {answer}
"""
GREETING = "print('uciok', flush=True)"
ADVICE = "print('info depth 9 score cp -900\\nbestmove h2h4', flush=True)"
HANG = "time.sleep(60)"


@pytest.fixture
def install(monkeypatch, tmp_path):
    """Puts a stand-in on the path, and gives a function that lists the processes that it has had."""
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(stockfish, "DEBIAN_FOLDER", str(tmp_path))
    program, pids = tmp_path / "stockfish", tmp_path / "pids"

    def install(answer=ADVICE, greeting=GREETING):
        program.write_text(
            ENGINE.format(python=sys.executable, pids=str(pids), greeting=greeting, answer=answer)
        )
        program.chmod(0o755)
        return lambda: [int(pid) for pid in pids.read_text().split()]

    return install


def advice():
    game = games.load("chess")
    return stockfish.consult(game.opening, 0.01)


def test_analysis_uses_one_stockfish_that_ends_with_the_process(install):
    started = install()
    script = """
import games.bots
game = games.load("chess")
for _ in range(2):
    move, chances, _ = games.bots.analyse(game, game.start(), 0, 0.01)
    assert move == "h2h4" and chances < 0.1
"""
    subprocess.run([sys.executable, "-c", script], check=True, timeout=30)
    assert len(started()) == 1
    eventually(lambda: not alive(started()))


@pytest.mark.parametrize(
    "fault",
    [
        {"answer": "exit()"},
        {"answer": HANG},
        {"answer": "print('bestmove e2e5', flush=True)"},
        {"answer": "print('bestmove (none)', flush=True)"},
        {"greeting": "exit()"},
        {"greeting": HANG},
    ],
    ids=str,
)
def test_a_stockfish_that_fails_is_ended_and_the_next_question_starts_another(fault, install, monkeypatch):
    monkeypatch.setattr(stockfish, "PATIENCE", 1)
    started = install(**fault)
    assert advice() is None
    eventually(lambda: not alive(started()), seconds=10)
    install("print('info score mate 3\\nbestmove e2e4', flush=True); exit()")
    assert advice() == ("e2e4", stockfish.MATE - 3, "Stockfish")


def test_without_a_stockfish_that_runs_the_bots_analyse(install, tmp_path):
    assert advice() is None
    (tmp_path / "stockfish").touch(0o755)
    game = games.load("chess")
    assert bots.analyse(game, game.start(), 0, 0.01).move in game.legal_moves(game.start(), 0)
