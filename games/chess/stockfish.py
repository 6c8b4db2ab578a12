"""Asks Stockfish or Fairy-Stockfish for analysis, if it is installed. No bot plays by them."""

import logging
import os
import shutil
import subprocess
import threading
from concurrent.futures import CancelledError
from multiprocessing.pool import ThreadPool
from pathlib import Path

import chess
from chess.engine import INFO_SCORE, EngineError, Limit, SimpleEngine

from games.core.strategy import Opinion

logger = logging.getLogger(__name__)

STOCKFISH, FAIRY = "stockfish", "fairy-stockfish"
DEBIAN_FOLDER = "/usr/games"
MATE = 1_000_000
PATIENCE = 5  # seconds to start, and beyond its time, after which it is taken to hang
LEAST_SECONDS = 0.001

_in_use = threading.Lock()
_engines: dict[tuple[str, int], SimpleEngine] = {}


def find(name: str = STOCKFISH) -> str | None:
    return shutil.which(name) or shutil.which(name, path=DEBIAN_FOLDER)


def start(program: str) -> SimpleEngine:
    """It ends by itself when this process does, as its input closes."""
    # The library's thread would keep this process alive, unless a daemon thread starts it.
    with ThreadPool(1) as daemon:
        settings = {"timeout": PATIENCE, "stderr": subprocess.DEVNULL}
        return daemon.apply(SimpleEngine.popen_uci, [program], settings)


def _engine(program: str, process: int) -> SimpleEngine:
    """One for each process, as a fork must not share the pipes."""
    if (program, process) not in _engines:
        _engines[program, process] = start(program)
    return _engines[program, process]


def _name(engine: SimpleEngine, program: str) -> str:
    """With its version, but without the details of its build."""
    return " ".join(engine.id.get("name", Path(program).name.title()).split()[:2])


def consult(board: chess.Board, seconds: float) -> Opinion | None:
    """The board's class tells the engine the variant, and only Fairy-Stockfish knows any but chess.

    None if the engine is absent, busy or broken, or no game could have reached the position.
    """
    program = (board.uci_variant == "chess" and find()) or find(FAIRY)
    if not program or not board.is_valid() or not _in_use.acquire(blocking=False):
        return None
    engine = None
    try:
        engine = _engine(program, os.getpid())
        name = _name(engine, program)
        answer = engine.play(board, Limit(time=max(seconds, LEAST_SECONDS)), info=INFO_SCORE)
        if not answer.move:
            raise EngineError("it named no move")
        score = answer.info.get("score")
        lead = score.relative.score(mate_score=MATE) if score else 0
        return Opinion(answer.move.uci(), lead, name)
    except (OSError, EngineError, CancelledError) as error:
        logger.warning("%s failed: %r", program, error)
        if engine:
            engine.close()
        _engines.pop((program, os.getpid()), None)
        return None
    finally:
        _in_use.release()
