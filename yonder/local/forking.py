"""Starts a part as a copy of its supervisor, so that the two share the memory of all that is loaded."""

import gc
import os
import signal
import sys
import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from django.db import connections

from yonder.local.errors import CommandError, say
from yonder.local.stopping import SIGNALS


def is_safe() -> bool:
    """The libraries of macOS do not survive a fork, and nor do the locks that other threads hold."""
    return sys.platform == "linux" and threading.active_count() == 1


class Fork:
    """A process in a group of its own, with as much of `Popen` as the supervisor needs."""

    def __init__(
        self,
        run: Callable[[], None],
        name: str,
        stdin: int | None = None,
        kept: Sequence[int] = (),
        environment: Mapping[str, str] | None = None,
    ) -> None:
        """`name` is what `top` shows, and `kept` the further descriptors that stay open in it."""
        self.returncode: int | None = None
        connections.close_all()
        gc.collect()
        gc.freeze()  # a collection writes to every object that it walks, which would copy their pages
        # Until the copy is on its own, a signal would have it run the supervisor's tidying.
        blocked = signal.pthread_sigmask(signal.SIG_BLOCK, SIGNALS)
        try:
            self.pid = os.fork()
            if not self.pid:

                def begin() -> None:
                    os.setpgid(0, 0)
                    os.environ.update(environment or {})
                    _drop_descriptors(stdin, kept)
                    with suppress(OSError):
                        Path("/proc/self/comm").write_text(name)
                    signal.pthread_sigmask(signal.SIG_SETMASK, blocked)
                    run()

                _exit_after(begin)
            os.setpgid(self.pid, self.pid)  # here too, as either may run first
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, blocked)

    def poll(self) -> int | None:
        return self._reap(os.WNOHANG)

    def wait(self) -> int | None:
        return self._reap(0)

    def send_signal(self, number: int) -> None:
        if self.poll() is None:
            os.kill(self.pid, number)

    def _reap(self, options: int) -> int | None:
        if self.returncode is None:
            try:
                pid, status = os.waitpid(self.pid, options)
            except ChildProcessError:  # a signal came between an earlier wait and its note
                pid, status = self.pid, 0
            self.returncode = os.waitstatus_to_exitcode(status) if pid else None
        return self.returncode


def run_apart(work: Callable[[], None]) -> None:
    """In a copy of this process, so that the memory which the work needs is given back. Exits if it fails."""
    if not is_safe():
        work()
        return
    copy = Fork(work, "yonder")
    try:
        status = copy.wait()
    finally:
        copy.send_signal(signal.SIGTERM)
        copy.wait()
    if status and status < 0:
        raise CommandError(f"A process was ended by signal {-status}, so the club did not start.")
    if status:
        raise SystemExit(status)


def _drop_descriptors(stdin: int | None, kept: Sequence[int]) -> None:
    """The supervisor's port, locks and pipes must close with it.

    Each number stays taken, as the object that has it is copied too, and may yet close it.
    """
    inherited = {int(name) for name in os.listdir("/proc/self/fd")}  # noqa: PTH208
    nothing = os.open(os.devnull, os.O_RDWR)
    os.dup2(nothing if stdin is None else stdin, 0)
    for descriptor in inherited - {0, 2, *kept, nothing}:
        os.dup2(nothing, descriptor, inheritable=descriptor == 1)


def _exit_after(run: Callable[[], None]) -> NoReturn:
    """It must never return into the supervisor's code."""
    status = 1
    try:
        run()
        status = 0
    except CommandError as error:
        say(f"yonder: {error}")
    except SystemExit:  # a signal has stopped it
        pass
    except BaseException as error:
        sys.excepthook(type(error), error, error.__traceback__)
    finally:
        os._exit(status)
