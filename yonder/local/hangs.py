"""Tells a process that hangs from one that is busy, or short of its turn on a loaded machine."""

import os
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

import psutil

# Seconds
LOOK_EVERY = 1
LONGEST_STOP = 10
LONGEST_SERVER_STOP = 30
LONGEST_WAIT = 30  # without a sign of life, and without work
LONGEST_FIRST_WAIT = 300  # as a process that starts may wait for Postgres to recover
MOST_WORK = 30  # of CPU time, without a sign of life
LEAST_WORK = 0.02  # of CPU time between two looks; the threads in the background take less

STOPPED = (psutil.STATUS_STOPPED, psutil.STATUS_TRACING_STOP)
AT_WORK = (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)
# Most Linux kernels do. psutil finds children by reading about every process on the machine.
LISTS_CHILDREN = Path("/proc/thread-self/children").exists()


def looks() -> Iterator[float]:
    """The seconds since the last look, or 0 if it is too soon for another.

    A long pause counts as a short one: if the machine slept, then so did what is watched.
    """
    last = time.monotonic()
    while True:
        if (passed := time.monotonic() - last) < LOOK_EVERY:
            yield 0
        else:
            last += passed
            yield min(passed, 2 * LOOK_EVERY)


def _work_done(process: psutil.Process) -> float:
    times = process.cpu_times()
    return float(times.user + times.system)


class Stops:
    """Which of some processes are stopped, as by SIGSTOP, and for how long."""

    def __init__(self) -> None:
        self.seconds: dict[tuple[psutil.Process, float], float] = {}

    def look(self, processes: Iterable[psutil.Process], passed: float) -> None:
        before, self.seconds = self.seconds, {}
        for process in processes:
            with suppress(psutil.Error):
                if process.status() in STOPPED:
                    stop = process, _work_done(process)  # one that has worked since is in another stop
                    self.seconds[stop] = before[stop] + passed if stop in before else 0

    @property
    def longest(self) -> float:
        return max(self.seconds.values(), default=0)


class Silence:
    """How long a process has waited, and how much it has worked, since its last sign of life."""

    def __init__(self) -> None:
        self.longest_wait = LONGEST_FIRST_WAIT
        self.waited = self.worked = self.work_done = 0.0

    def end(self) -> None:
        self.longest_wait, self.waited, self.worked = LONGEST_WAIT, 0, 0

    def look(self, pid: int, passed: float) -> None:
        with suppress(psutil.Error):
            process, before = psutil.Process(pid), self.work_done
            self.work_done = _work_done(process)
            self.worked += self.work_done - before
            is_at_work = self.work_done - before >= LEAST_WORK or process.status() in AT_WORK
            self.waited = 0 if is_at_work else self.waited + passed

    @property
    def is_too_long(self) -> bool:
        return self.waited >= self.longest_wait or self.worked >= MOST_WORK


def _children(process: psutil.Process) -> Iterator[psutil.Process]:
    for thread in Path(f"/proc/{process.pid}/task").iterdir():
        with suppress(OSError):  # the thread has ended
            for pid in (thread / "children").read_text().split():
                with suppress(psutil.Error):
                    yield psutil.Process(int(pid))


def family(pid: int) -> list[psutil.Process]:
    try:
        found = [psutil.Process(pid)]
        if not LISTS_CHILDREN:
            return [*found, *found[0].children(recursive=True)]
    except psutil.Error:
        return []
    for process in found:
        with suppress(OSError):
            found.extend(_children(process))
    return found


def group(leader: int) -> Iterator[psutil.Process]:
    """Its family, but for any private server that it started."""
    for process in family(leader):
        with suppress(ProcessLookupError):
            if os.getpgid(process.pid) == leader:
                yield process
