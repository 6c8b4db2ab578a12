"""Keeps the web processes, the workers and the private servers running, and stops them together."""

import logging
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import IO

import redis
from django.conf import settings

from yonder.local import forking, hangs, signs
from yonder.local.errors import CommandError
from yonder.local.redis import ping
from yonder.local.server import Server

logger = logging.getLogger(__name__)

LIFELINE = "YONDER_LIFELINE"
GRACE = 8  # seconds that a part has to stop by itself
PAUSE = 1  # least seconds between two starts of one part
START_TIMEOUT = 120
PIPE_SIZE = 1 << 16


class Part:
    """One `yonder` command in a process group of its own. A fork calls `run`, which does the same."""

    def __init__(
        self, name: str, run: Callable[[], None], *arguments: str, descriptors: Sequence[int] = ()
    ) -> None:
        self.name, self.run, self.arguments, self.descriptors = name, run, arguments, descriptors
        self.process: subprocess.Popen[bytes] | forking.Fork | None = None
        self.lifeline: IO[bytes] | None = None
        self.started = 0.0
        self.stops, self.silence = hangs.Stops(), hangs.Silence()
        self.pipe = os.pipe()  # for its signs of life
        for end in self.pipe:
            os.set_blocking(end, False)

    def start(self) -> None:
        self.started, self.silence = time.monotonic(), hangs.Silence()
        self._has_given_sign()  # any that the last process left
        theirs, ours = os.pipe()
        self.lifeline = os.fdopen(ours, "wb")
        try:
            self.process = self._spawn(theirs, {LIFELINE: "stdin", signs.PIPE: str(self.pipe[1])})
        finally:
            os.close(theirs)

    def _spawn(self, stdin: int, environment: dict[str, str]) -> subprocess.Popen[bytes] | forking.Fork:
        kept = [*self.descriptors, self.pipe[1]]
        if forking.is_safe():
            return forking.Fork(self.run, f"yonder-{self.name}", stdin, kept, environment)
        return subprocess.Popen(
            [sys.executable, "-P", "-m", "yonder", *self.arguments],
            stdin=stdin,
            stdout=subprocess.DEVNULL,  # only banners; the logs go to standard error
            env=os.environ | environment,
            pass_fds=kept,
            process_group=0,  # not a session: Linux shares time equally among those, whatever their niceness
        )

    def _has_given_sign(self) -> bool:
        try:
            return bool(os.read(self.pipe[0], PIPE_SIZE))
        except BlockingIOError:
            return False

    def is_hung(self, passed: float) -> bool:
        """Takes a look, so many seconds after the last."""
        if self.process is None or self.has_died():
            return False
        self.stops.look(hangs.group(self.process.pid), passed)
        self.silence.look(self.process.pid, passed)
        # A worker's loop stands still while it connects again, and a new worker could do no better.
        waits_for_redis = self.silence.is_too_long and self.arguments[0] == "worker" and _is_redis_away()
        if self._has_given_sign() or waits_for_redis:
            self.silence.end()
        return self.silence.is_too_long or self.stops.longest >= hangs.LONGEST_STOP

    def has_died(self) -> bool:
        return self.process is not None and self.process.poll() is not None

    def clear_away(self, deadline: float = 0) -> None:
        """Waits for the process until the deadline, then kills whatever is left of its group."""
        if process := self.process:
            while process.poll() is None and time.monotonic() < deadline:
                time.sleep(0.02)
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()
        if self.lifeline:
            self.lifeline.close()


def supervise(
    parts: Sequence[Part], servers: Sequence[Server], is_up: Callable[[], bool], announce: Callable[[], None]
) -> None:
    """Runs until a signal raises SystemExit."""
    try:
        for part in parts:
            part.start()
        deadline = time.monotonic() + START_TIMEOUT
        while not is_up():
            if any(part.has_died() for part in parts) or time.monotonic() > deadline:
                raise CommandError("The club did not start. The messages above say why.")
            time.sleep(0.05)
        announce()
        for passed in hangs.looks():
            if passed:
                _end_hangs(parts, servers, passed)
            _revive(parts, servers)
            time.sleep(0.25)
    finally:
        for part in parts:
            if part.process:
                part.process.send_signal(signal.SIGTERM)
                part.process.send_signal(signal.SIGCONT)
        deadline = time.monotonic() + GRACE
        for part in parts:
            part.clear_away(deadline)


def _end_hangs(parts: Sequence[Part], servers: Sequence[Server], passed: float) -> None:
    for server in servers:
        if server.wake_if_long_stopped(passed):
            logger.warning("%s was suspended. Letting it go on.", server.name)
    for part in parts:
        if part.is_hung(passed):
            logger.warning("The process `%s` hangs. Replacing it.", " ".join(part.arguments))
            part.clear_away()
            part.start()


def _is_redis_away() -> bool:
    try:
        ping(settings.REDIS_URL)
    except redis.RedisError:
        return True
    return False


def _revive(parts: Sequence[Part], servers: Sequence[Server]) -> None:
    for server in servers:
        try:
            server.revive()
        except (CommandError, OSError) as error:
            logger.error("%s", error)
            time.sleep(PAUSE)
    for part in parts:
        if part.has_died() and time.monotonic() > part.started + PAUSE:
            logger.warning("The %s process stopped. Starting it again.", part.arguments[0])
            part.clear_away()
            part.start()


def is_supervised() -> bool:
    return LIFELINE in os.environ


def follow_supervisor() -> None:
    """Stops this part when its supervisor is gone, however it went: the pipe from it closes."""

    def watch() -> None:
        os.read(0, 1)
        os.kill(os.getpid(), signal.SIGTERM)
        time.sleep(GRACE)
        os.killpg(0, signal.SIGKILL)

    threading.Thread(target=watch, name="lifeline", daemon=True).start()
