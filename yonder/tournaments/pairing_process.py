"""Pairing in a process of its own. In a thread, it would slow down every move in the caller's."""

from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor, wait
from multiprocessing import get_context
from typing import Any

from yonder.pairing.crosstable import Seating

Report = Callable[[int], None]  # is told how many players are paired so far
Work = Callable[[Report], list[Seating]]

REPORT_EVERY = 0.5  # seconds

_shared: dict[str, Any] = {}  # in the other process


def elsewhere(work: Work, report: Report) -> list[Seating]:
    context = get_context("spawn")
    paired = context.RawValue("i", 0)
    with ProcessPoolExecutor(1, context, _share, (paired,)) as process:
        running = process.submit(work, _note)
        while True:
            is_done = wait([running], REPORT_EVERY).done
            report(paired.value)
            if is_done:
                return running.result()


def _share(paired: Any) -> None:
    _shared["paired"] = paired


def _note(count: int) -> None:
    _shared["paired"].value = count
