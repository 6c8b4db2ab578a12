"""Servers of the tests' own, for a club to be pointed at."""

import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from games.core.cache import cache_folder
from tests.support.club import eventually
from yonder.local.locks import exclusive
from yonder.local.postgres import unprivileged


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


@contextmanager
def running(command, log, sign, **options):
    """Waits for the server itself to say that it is ready, so that no other's port is taken for its own."""
    with log.open("w") as file, subprocess.Popen(command, stdout=file, stderr=file, **options) as process:
        try:
            eventually(lambda: sign in log.read_text() or process.poll() is not None)
            assert process.poll() is None, log.read_text()
            yield
        finally:
            process.kill()


def find_pgbouncer():
    """The program and its libraries. Debian's package is only unpacked, as installing it starts a service."""
    if program := shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin"):
        return program, ""
    home = unpacked("pgbouncer", ("libevent", "libc-ares", "libcares"))
    return home / "usr/sbin/pgbouncer", ":".join(map(str, home.glob("usr/lib/*-linux-*")))


def unpacked(name, libraries=()):
    """The folder of a Debian package's files, with those of the libraries whose names start so."""
    if not shutil.which("apt-get"):
        pytest.fail(f"Install {name}, and run the tests again.")
    (home := cache_folder() / name).parent.mkdir(parents=True, exist_ok=True)
    with exclusive(home.with_suffix(".lock")), tempfile.TemporaryDirectory(dir=home.parent) as downloads:
        if not home.exists():
            download = ["apt-get", "download", name, *_needs(name, libraries)]
            subprocess.run(download, cwd=downloads, check=True)
            for package in Path(downloads).glob("*.deb"):
                subprocess.run(["dpkg-deb", "--extract", package, "unpacked"], cwd=downloads, check=True)
            Path(downloads, "unpacked").rename(home)
    return home


def _needs(name, libraries):
    if os.geteuid() == 0:
        subprocess.run(["apt-get", "update"], stdout=subprocess.DEVNULL)
    needs = subprocess.run(["apt-cache", "depends", name], capture_output=True, text=True, check=True)
    return [word for word in needs.stdout.split() if word.startswith(libraries)]


@contextmanager
def pgbouncer(postgres_sockets, database):
    """Yields a function from the way of pooling to a DATABASE_URL."""
    (program, libraries), port, who = find_pgbouncer(), free_port(), unprivileged()
    door = os.open(postgres_sockets, os.O_RDONLY)  # `nobody` may not pass the folders above it
    behind = f"host=/proc/self/fd/{door} dbname={database} user=yonder"
    with tempfile.TemporaryDirectory() as name:
        (folder := Path(name)).chmod(0o755)
        (folder / "pgbouncer.ini").write_text(
            f"[databases]\nsession = {behind} pool_mode=session\n"
            f"transaction = {behind} pool_mode=transaction\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            "auth_type = any\ndefault_pool_size = 40\n"
        )
        who["env"] |= {"LD_LIBRARY_PATH": libraries}
        command = [program, folder / "pgbouncer.ini"]
        try:
            with running(command, folder / "log", "process up", pass_fds=[door], **who):
                yield lambda mode: f"postgres://yonder@127.0.0.1:{port}/{mode}"
        finally:
            os.close(door)
