"""Gives a kernel's search its memory, its root and its deadline."""

import threading
import time
from array import array
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import product
from math import floor
from typing import Any

from games.bots.judgement import WIN, OutOfTime
from games.bots.kernels import cache, proof, search
from games.core.kernel import MOVE_BITS, MOVE_MASK, Kernel, Row
from games.core.strategy import Kernelled


def row(length: int) -> "array[int]":
    return array("q", [0]) * length


def listed(kernel: Kernel, board: Row) -> dict[str, int]:
    """The kernel's moves by name, the most promising first. Some may prove illegal."""
    out = row(kernel.MOST_MOVES)
    moves = [ranked & MOVE_MASK for ranked in sorted(out[: kernel.moves(board, out, False)], reverse=True)]
    return {kernel.name(board, move): move for move in moves}


class Search:
    def __init__(
        self,
        strategy: Kernelled[Any, Any],
        state: Any,
        seat: int,
        careful: bool,
        deadline: float,
        selective: bool = False,
    ) -> None:
        kernel, board, history = strategy.kernel, strategy.pack(state), strategy.history(state)
        lengths = [search.CONTROLS, 2 * search.ENTRIES, 2 << MOVE_BITS, search.DEEPEST]
        lengths += [len(history) + search.DEEPEST, search.TALLIES]
        lengths += [search.PAIRS, search.DEEPEST + 1, search.DEEPEST, 2 * search.GUESSES]
        lengths += [kernel.SLOTS] * (search.DEEPEST + 1) + [kernel.MOST_MOVES] * (search.DEEPEST + 1)
        self.rows = [row(length) for length in lengths]
        memory: search.Memory = [*self.rows]
        memory[search.BOARDS][:] = array("q", board)
        for key in history:
            search.enter(memory, key)
        self.control, self.deadline = memory[search.CONTROL], deadline
        self.control[search.CAREFUL], self.control[search.SELECTIVE] = careful, selective

        self.codes, legal = listed(kernel, board), set(strategy.game.legal_moves(state, seat))
        self.moves = [move for move in self.codes if move in legal]
        if machine_code := cache.load(kernel):
            self.addresses = array("Q", [one.buffer_info()[0] for one in self.rows])
            self.run = partial(machine_code, self.addresses.buffer_info()[0])
        else:
            self.run = partial(proof.run, kernel, memory)

    @property
    def horizons(self) -> int:
        return self.control[search.HORIZONS]

    def value_after(self, move: str, depth: int, alpha: float) -> float:
        if time.monotonic() < self.deadline:
            found = self.run(self.codes[move], depth, floor(max(alpha, -WIN)))
            if not self.control[search.STOP]:
                return found
        raise OutOfTime

    def forced_win(self, most_moves: int, deadline: float) -> str | None:
        """The first move of a shortest one, if that is proved by the deadline."""
        self.control[search.PROVING] = 1
        try:
            for plies, move in product(range(1, 2 * most_moves, 2), self.moves):
                if time.monotonic() > deadline:
                    break
                if self.run(self.codes[move], plies, 0):
                    return move
        finally:
            self.control[search.PROVING] = 0
        return None

    @contextmanager
    def timed(self) -> Iterator[None]:
        """Machine code reads no clock, but lets other threads run."""
        seconds = min(self.deadline - time.monotonic(), threading.TIMEOUT_MAX)
        alarm = threading.Timer(seconds, self.control.__setitem__, (search.STOP, 1))
        alarm.start()
        try:
            yield
        finally:
            alarm.cancel()
