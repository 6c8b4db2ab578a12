"""Asks Stockfish for analysis, if it is installed. No bot plays by it."""

import logging
import os
import shutil
import subprocess
import threading
from concurrent.futures import CancelledError
from functools import cache
from multiprocessing.pool import ThreadPool

import chess
from chess.engine import INFO_SCORE, EngineError, Limit, SimpleEngine

logger = logging.getLogger(__name__)

DEBIAN_FOLDER = "/usr/games"
MATE = 1_000_000
PATIENCE = 5  # seconds to start, and beyond its time, after which it is taken to hang
LEAST_SECONDS = 0.001

_in_use = threading.Lock()


def find() -> str | None:
    return shutil.which("stockfish") or shutil.which("stockfish", path=DEBIAN_FOLDER)


def start(program: str) -> SimpleEngine:
    """It ends by itself when this process does, as its input closes."""
    # The library's thread would keep this process alive, unless a daemon thread starts it.
    with ThreadPool(1) as daemon:
        settings = {"timeout": PATIENCE, "stderr": subprocess.DEVNULL}
        return daemon.apply(SimpleEngine.popen_uci, [program], settings)


@cache
def _engine(program: str, process: int) -> SimpleEngine:
    """One for each process, as a fork must not share the pipes."""
    return start(program)


def consult(board: chess.Board, seconds: float) -> tuple[str, float] | None:
    """The best move, and the mover's lead in hundredths of a pawn.

    None if Stockfish is absent, busy or broken, or no game could have reached the position.
    """
    if not (program := find()) or not board.is_valid() or not _in_use.acquire(blocking=False):
        return None
    engine = None
    try:
        engine = _engine(program, os.getpid())
        answer = engine.play(board, Limit(time=max(seconds, LEAST_SECONDS)), info=INFO_SCORE)
        if not answer.move:
            raise EngineError("it named no move")
        score = answer.info.get("score")
        return answer.move.uci(), score.relative.score(mate_score=MATE) if score else 0
    except (OSError, EngineError, CancelledError) as error:
        logger.warning("Stockfish failed: %r", error)
        if engine:
            engine.close()
        _engine.cache_clear()
        return None
    finally:
        _in_use.release()
