"""Gives a kernel's search its memory, its root and its deadline."""

import ctypes
import mmap
import threading
import time
from array import array
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import accumulate, pairwise, product
from math import floor, log2
from typing import Any, cast

from games.bots.judgement import WIN, OutOfTime
from games.bots.kernels import cache, proof, search
from games.core.kernel import MOVE_BITS, MOVE_MASK, Kernel, Row
from games.core.strategy import Kernelled

SLOT_BYTES = 8
ENTRIES_A_SECOND, FEWEST_ENTRIES, MOST_ENTRIES = 2_000_000, 1 << 12, 1 << 19  # of the table


def row(length: int) -> "array[int]":
    return array("q", [0]) * length


def listed(kernel: Kernel, board: Row) -> dict[str, int]:
    """The kernel's moves by name, the most promising first. Some may prove illegal."""
    out = row(kernel.MOST_MOVES)
    return {kernel.name(board, move): move for move in _in_order(out[: kernel.moves(board, out, False)])}


def _in_order(offered: Iterable[int]) -> list[int]:
    return [ranked & MOVE_MASK for ranked in sorted(offered, reverse=True)]


class Root:
    """A position in a memory of its own, with its moves."""

    def __init__(self, strategy: Kernelled[Any, Any], state: Any, entries: int) -> None:
        kernel, self.board, history = strategy.kernel, strategy.pack(state), strategy.history(state)
        lengths = [search.CONTROLS, 2 * entries, 2 << MOVE_BITS, search.DEEPEST]
        lengths += [len(history) + search.DEEPEST, search.TALLIES]
        lengths += [search.PAIRS, search.DEEPEST + 1, search.DEEPEST, 2 * search.GUESSES]
        lengths += [kernel.SLOTS] * (search.DEEPEST + 1) + [kernel.MOST_MOVES] * (search.DEEPEST + 1)
        starts = list(accumulate(lengths, initial=0))
        # The system clears a page only once it is used, and a short search uses few.
        pages = mmap.mmap(-1, SLOT_BYTES * starts[-1], mmap.MAP_PRIVATE)
        slots = memoryview(pages).cast("q")
        memory = self.rows = cast(search.Memory, [slots[start:end] for start, end in pairwise(starts)])
        memory[search.BOARDS][:] = array("q", self.board)
        for key in history:
            search.enter(memory, key)
        self.control = memory[search.CONTROL]
        self.control[search.ENTRIES] = entries

        if machine_code := cache.load(kernel):
            first = ctypes.addressof(ctypes.c_char.from_buffer(pages))
            self.addresses = array("Q", [first + SLOT_BYTES * start for start in starts])
            self.run = partial(machine_code, self.addresses.buffer_info()[0])
        else:
            self.run = partial(proof.run, kernel, memory)
        self.control[search.TASK] = proof.LISTING
        self.offered = _in_order(memory[search.LISTS][: self.run(0, 0, 0)])


def finishers(strategy: Kernelled[Any, Any], state: Any, seat: int) -> Sequence[str]:
    """As the strategy's, which machine code finds far sooner."""
    if not cache.load(strategy.kernel):
        return strategy.finishers(state, seat)
    root = Root(strategy, state, entries=1)
    root.control[search.TASK] = proof.PROVING
    found = [strategy.kernel.name(root.board, move) for move in root.offered if root.run(move, 1, 0)]
    return found and [move for move in strategy.game.legal_moves(state, seat) if move in found]


class Search(Root):
    def __init__(
        self,
        strategy: Kernelled[Any, Any],
        state: Any,
        seat: int,
        careful: bool,
        deadline: float,
        selective: bool = False,
    ) -> None:
        wanted = min(max(ENTRIES_A_SECOND * (deadline - time.monotonic()), FEWEST_ENTRIES), MOST_ENTRIES)
        super().__init__(strategy, state, entries=1 << int(log2(wanted)))
        self.control[search.TASK], self.deadline = proof.SEARCHING, deadline
        self.control[search.CAREFUL], self.control[search.SELECTIVE] = careful, selective
        self.codes = {strategy.kernel.name(self.board, move): move for move in self.offered}
        legal = set(strategy.game.legal_moves(state, seat))
        self.moves = [move for move in self.codes if move in legal]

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
        self.control[search.TASK] = proof.PROVING
        try:
            for plies, move in product(range(1, 2 * most_moves, 2), self.moves):
                if time.monotonic() > deadline:
                    break
                if self.run(self.codes[move], plies, 0):
                    return move
        finally:
            self.control[search.TASK] = proof.SEARCHING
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
