"""Asks Stockfish for analysis, if it is installed. No bot plays by it."""

import logging
import os
import re
import shutil
import subprocess
import threading
from functools import cache

import chess

logger = logging.getLogger(__name__)

DEBIAN_FOLDER = "/usr/games"
MATE = 1_000_000
PATIENCE = 5  # seconds beyond its time, after which it is taken to hang
SCORE = re.compile(r" score (cp|mate) (-?\d+)")

_in_use = threading.Lock()


def find() -> str | None:
    return shutil.which("stockfish") or shutil.which("stockfish", path=DEBIAN_FOLDER)


class Engine:
    """It ends by itself when this process does, as its input closes."""

    def __init__(self, program: str) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(
            [program], stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, text=True
        )

    def send(self, *lines: str) -> None:
        print(*lines, sep="\n", file=self.process.stdin, flush=True)

    def think(self, position: str, seconds: float) -> tuple[str, float]:
        """The best move, and the mover's lead in hundredths of a pawn. Raises OSError."""
        watchdog, lead = threading.Timer(seconds + PATIENCE, self.process.kill), 0
        watchdog.start()
        try:
            self.send(f"position {position}", f"go movetime {max(1, round(1000 * seconds))}")
            for line in self.process.stdout or ():
                if score := SCORE.search(line):
                    lead = int(score[2]) if score[1] == "cp" else MATE if int(score[2]) > 0 else -MATE
                elif line.startswith("bestmove "):
                    return line.split()[1], lead
        finally:
            watchdog.cancel()
        raise OSError("it stopped without an answer")


@cache
def _engine(program: str, process: int) -> Engine:
    """One for each process, as a fork must not share the pipes."""
    return Engine(program)


def consult(board: chess.Board, seconds: float) -> tuple[str, float] | None:
    """None if Stockfish is absent, busy or broken, or no game could have reached the position."""
    if not (program := find()) or not board.is_valid() or not _in_use.acquire(blocking=False):
        return None
    try:
        engine = _engine(program, os.getpid())
        engine.send(f"setoption name UCI_Chess960 value {str(board.chess960).lower()}")
        move, lead = engine.think(f"fen {board.fen()}", seconds)
        return board.parse_uci(move).uci(), lead
    except (OSError, ValueError) as error:
        logger.warning("Stockfish failed: %s", error)
        _engine.cache_clear()
        return None
    finally:
        _in_use.release()
