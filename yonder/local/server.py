"""A private server that all commands on one data folder share.

The first to need it starts it, and the last to finish stops it. Both follow from file locks, so a server
that was left running by `kill -9` is simply adopted.
"""

import fcntl
import logging
import os
import signal
import subprocess
import time
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import IO, ClassVar, Self

import psutil

from yonder.local import hangs
from yonder.local.errors import CommandError
from yonder.local.folder import Folder
from yonder.local.locks import exclusive, try_lock

logger = logging.getLogger(__name__)

PATIENCE = 120  # seconds; recovery after a crash can take a while


def machine_binaries_wanted() -> bool:
    return os.environ.get("YONDER_SERVERS") != "conda-forge"


def _wake(pid: int) -> None:
    for process in hangs.family(pid):
        with suppress(psutil.Error):
            process.resume()


class Server(ABC):
    name: ClassVar[str]
    stop_signal: ClassVar[signal.Signals]

    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self.home = folder.path / self.name.lower()
        self.process: subprocess.Popen[bytes] | None = None
        self.stops = hangs.Stops()

    @abstractmethod
    def spawn(self, log: IO[str], lock: int) -> subprocess.Popen[bytes]:
        """Starts the server in a session of its own, with the descriptor `lock` left open in it."""

    @abstractmethod
    def answers(self) -> bool: ...

    @abstractmethod
    def orphans(self) -> Iterable[psutil.Process]:
        """Its processes that have outlived their main one."""

    @contextmanager
    def shared(self) -> Iterator[Self]:
        self.home.mkdir(mode=0o700, exist_ok=True)
        with (self.home / "users.lock").open("a") as users:
            try:
                with exclusive(self.home / "gate.lock"):
                    fcntl.flock(users, fcntl.LOCK_SH)
                self.ensure()
                yield self
            finally:
                with exclusive(self.home / "gate.lock"):
                    if try_lock(users):
                        self.stop()
                    users.close()

    def running(self) -> bool:
        """Whether any of its processes is left. It first clears away what a crash has left behind."""
        if self.process:
            self.process.poll()
        with (self.home / "running.lock").open("a") as lock:
            if try_lock(lock):
                return False
        if self._has_lost_main_process():
            # One of these may wait for ever for a lock that a killed one held, and no new server could start.
            for orphan in self.orphans():
                with suppress(psutil.Error):
                    orphan.kill()
        return True

    def _has_lost_main_process(self) -> bool:
        try:
            main = psutil.Process(int((self.home / "pid").read_text()))
            return bool(main.status() == psutil.STATUS_ZOMBIE)
        except (psutil.Error, OSError, ValueError):
            return True

    def ensure(self) -> None:
        """Returns once the server answers, having started it if need be."""
        self.folder.link()
        with exclusive(self.home / "gate.lock"):
            self._bring_up()

    def revive(self) -> None:
        """Starts it if it has stopped. It never waits for another process to do so, as that one may hang."""
        self.folder.link()  # cleaners of /tmp remove it
        with (self.home / "gate.lock").open("a") as gate:
            if not self.running() and try_lock(gate):
                logger.warning("%s stopped. Starting it again.", self.name)
                self._bring_up()

    def _bring_up(self) -> None:
        deadline, started, pause = time.monotonic() + PATIENCE, False, 0.03
        while not (self.running() and self.answers()):
            if time.monotonic() > deadline or (started and not self.running()):
                raise self.failure("did not start")
            started = started or self.start()
            time.sleep(pause)
            pause = min(pause * 1.2, 0.3)  # each question costs Postgres a process, and slows it

    def start(self) -> bool:
        with (self.home / "running.lock").open("a") as lock, (self.home / "log").open("a") as log:
            if not try_lock(lock):
                return False
            self.process = self.spawn(log, lock.fileno())
            (self.home / "pid").write_text(str(self.process.pid))
        return True

    def _pid(self) -> int | None:
        with suppress(OSError, ValueError):  # another command is just starting it
            return int((self.home / "pid").read_text()) if self.running() else None
        return None

    def wake_if_long_stopped(self, passed: float) -> bool:
        """Takes a look, so many seconds after the last. A kill would cost Postgres a recovery."""
        if (pid := self._pid()) is None:
            return False
        self.stops.look(hangs.family(pid), passed)
        if is_stopped := self.stops.longest >= hangs.LONGEST_SERVER_STOP:
            _wake(pid)
        return is_stopped

    def stop(self) -> None:
        if pid := self._pid():
            _wake(pid)
            with suppress(ProcessLookupError):
                os.kill(pid, self.stop_signal)
        deadline = time.monotonic() + PATIENCE
        while self.running() and time.monotonic() < deadline:
            time.sleep(0.02)

    def failure(self, what: str) -> CommandError:
        log = self.home / "log"
        ending = "\n".join(log.read_text(errors="replace").splitlines()[-6:])
        return CommandError(f"{self.name} {what}. Its log, {log}, ends:\n{ending}")
