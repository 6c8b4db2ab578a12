import re
import shutil
import signal
import subprocess
from typing import IO

import psutil
import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from yonder.local import conda
from yonder.local.server import Server, machine_binaries_wanted

OLDEST = 6


def ping(url: str) -> None:
    with redis.Redis.from_url(url, socket_timeout=3, retry=Retry(NoBackoff(), 0)) as client:
        client.ping()


def find_program() -> str:
    for name in ("valkey-server", "redis-server") if machine_binaries_wanted() else ():
        if program := shutil.which(name):
            banner = subprocess.run([program, "--version"], capture_output=True, text=True).stdout
            if (version := re.search(r"v=(\d+)", banner)) and int(version[1]) >= OLDEST:
                return program
    return str(conda.install("valkey-server") / "valkey-server")


class Redis(Server):
    """Keeps nothing on disk: it holds nothing that cannot be lost."""

    name = "Redis"
    stop_signal = signal.SIGTERM

    def spawn(self, log: IO[str], lock: int) -> subprocess.Popen[bytes]:
        socket = ["--port", "0", "--unixsocket", "socket", "--unixsocketperm", "700"]
        return subprocess.Popen(
            [find_program(), *socket, "--save", "", "--appendonly", "no", "--loglevel", "warning"],
            cwd=self.home,
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            pass_fds=[lock],
            start_new_session=True,
        )

    def orphans(self) -> list[psutil.Process]:
        return []  # it forks only to save

    def answers(self) -> bool:
        try:
            ping(self.folder.redis_url)
        except redis.RedisError:
            return False
        return True
