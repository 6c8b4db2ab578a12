"""Requests wait for each other here, where they hold no database connection."""

import threading
from collections import Counter
from collections.abc import Hashable, Iterator
from contextlib import contextmanager

from django.db import connection

from records.match.refusal import Refusal


class Queues:
    """A queue for each key, in this process. It lets in a few threads at once."""

    def __init__(self, at_once: int, refusal: tuple[str, str], patience: float | None = None) -> None:
        self.at_once, self.refusal, self.patience = at_once, refusal, patience
        self.doors: dict[Hashable, threading.Semaphore] = {}
        self.lengths: Counter[Hashable] = Counter()
        self.guard = threading.Lock()

    @contextmanager
    def admitted(self, key: Hashable, longest: int | None = None) -> Iterator[None]:
        """Raises Refusal if the queue is at its longest, or the wait outlasts the patience."""
        with self._joined(key, longest) as door:
            if not door.acquire(blocking=False):
                connection.close()  # back to the pool; the next query takes another
                if not door.acquire(timeout=self.patience):
                    raise Refusal(*self.refusal)
            try:
                yield
            finally:
                door.release()

    @contextmanager
    def _joined(self, key: Hashable, longest: int | None) -> Iterator[threading.Semaphore]:
        with self.guard:
            if longest is not None and self.lengths[key] >= longest:
                raise Refusal(*self.refusal)
            door = self.doors.setdefault(key, threading.Semaphore(self.at_once))
            self.lengths[key] += 1
        try:
            yield door
        finally:
            with self.guard:
                self.lengths[key] -= 1
                if not self.lengths[key]:
                    del self.lengths[key], self.doors[key]
