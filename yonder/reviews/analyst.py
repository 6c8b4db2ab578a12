"""The jobs worker's handle on an engine: a process that starts when it is needed, and ends when idle.

A search in the worker's own threads would hold the interpreter's lock against the other jobs.
"""

import subprocess
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import IO, Any, cast

import orjson

from games import Game
from yonder.jobs.registry import stopping

IDLE, HUNG = 60, 120  # seconds
HUNG_IN_BACKGROUND = 600  # on a busy machine, it gets very little time


class NoAnswer(Exception):
    """The engine has written the cause to the log."""


class Analyst:
    def __init__(self, is_background: bool = False) -> None:
        """One in the background has the lowest priority on its machine."""
        self._arguments = ["--background"] if is_background else []
        self._patience = HUNG_IN_BACKGROUND if is_background else HUNG
        self._engine: subprocess.Popen[bytes] | None = None
        self._engaged = threading.Lock()
        self._dismissal = threading.Timer(IDLE, self._dismiss_if_idle)

    @contextmanager
    def engaged(self) -> Iterator[bool]:
        """Says whether this thread may use it. None waits, so it takes at most one thread from the worker."""
        if not self._engaged.acquire(blocking=False):
            yield False
            return
        self._dismissal.cancel()
        try:
            yield True
        finally:
            self._dismissal = threading.Timer(IDLE, self._dismiss_if_idle)
            self._dismissal.daemon = True
            self._dismissal.start()
            self._engaged.release()

    def keep_at(self, work: "Callable[[Analyst], bool]") -> None:
        """Repeats a step of work for as long as there is any, unless another thread is at it."""
        with self.engaged() as is_free:
            while is_free and not stopping.is_set() and work(self):
                pass

    def ask(self, game: Game[Any], line: Sequence[Sequence[Any]], **about: Any) -> dict[str, Any]:
        """About the position after a line of moves from the game's start. Raises NoAnswer."""
        terms = {"game": game.slug, "options": game.options, "is_lenient": game.is_lenient}
        terms["version"] = game.rules_version
        question = orjson.dumps(terms | {"line": [list(step) for step in line]} | about) + b"\n"
        # The engine may have been killed since the last question.
        if reply := self._exchange(question) or self._exchange(question):
            return dict(orjson.loads(reply))
        raise NoAnswer

    def _exchange(self, question: bytes) -> bytes | None:
        command = [sys.executable, "-P", "-m", "yonder.reviews.engine", *self._arguments]
        engine = self._engine or subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._engine, watchdog = engine, threading.Timer(self._patience, engine.kill)
        questions, replies = cast(IO[bytes], engine.stdin), cast(IO[bytes], engine.stdout)
        watchdog.start()
        try:
            with suppress(BrokenPipeError):
                questions.write(question)
                questions.flush()
                if (reply := replies.readline()).endswith(b"\n"):
                    return reply
        finally:
            watchdog.cancel()
        self._dismiss()
        return None

    def _dismiss_if_idle(self) -> None:
        if self._engaged.acquire(blocking=False):
            try:
                self._dismiss()
            finally:
                self._engaged.release()

    def _dismiss(self) -> None:
        if engine := self._engine:
            self._engine = None
            engine.kill()
            engine.communicate()
