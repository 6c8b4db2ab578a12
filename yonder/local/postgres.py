import os
import pwd
import re
import shutil
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

import psutil
import psycopg

from yonder.local import conda
from yonder.local.errors import CommandError, say
from yonder.local.server import Server, machine_binaries_wanted

OLDEST, FETCHED = 14, 18
USUAL_PLACES = (
    "usr/lib/postgresql/*/bin/postgres",
    "usr/pgsql-*/bin/postgres",
    "opt/homebrew/opt/postgresql*/bin/postgres",
    "usr/local/opt/postgresql*/bin/postgres",
    "Applications/Postgres.app/Contents/Versions/*/bin/postgres",
)


def unprivileged() -> dict[str, Any]:
    """Popen's arguments for Postgres, which refuses to run as root."""
    environment = {"PATH": os.defpath, "LC_ALL": "C"}
    if os.geteuid() != 0:
        return {"cwd": "/", "env": environment}
    nobody = pwd.getpwnam("nobody")
    return {"cwd": "/", "env": environment, "user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}


def major_version(binaries: Path) -> int | None:
    """None if these binaries cannot be run."""
    try:
        banner = subprocess.run([binaries / "initdb", "--version"], capture_output=True, **unprivileged())
    except OSError:
        return None
    return int(found[1]) if (found := re.search(rb"\) (\d+)", banner.stdout)) else None


def on_this_machine() -> Iterator[Path]:
    if program := shutil.which("postgres"):
        yield Path(program).resolve().parent
    for pattern in USUAL_PLACES:
        yield from (program.parent for program in sorted(Path("/").glob(pattern), reverse=True))


def find_binaries(needed: int | None) -> Path:
    """Data can be opened only by the major version that made it."""
    for binaries in on_this_machine() if machine_binaries_wanted() else ():
        version = major_version(binaries)
        if version and (version == needed if needed else version >= OLDEST):
            return binaries
    binaries = conda.install(f"postgresql {needed or FETCHED}.*")
    if not major_version(binaries):
        raise CommandError(
            f"Postgres cannot run from {binaries}. Set YONDER_CACHE to a folder open to all users."
        )
    return binaries


class Postgres(Server):
    """Its data and socket are in `cluster`, inside a folder that no other user can enter."""

    name = "Postgres"
    stop_signal = signal.SIGINT  # a fast shutdown

    def spawn(self, log: IO[str], lock: int) -> subprocess.Popen[bytes]:
        cluster, who = self.home / "cluster", unprivileged()
        cluster.mkdir(mode=0o700, exist_ok=True)
        version = cluster / "data" / "PG_VERSION"
        binaries = find_binaries(int(version.read_text()) if version.exists() else None)
        if "user" in who and cluster.stat().st_uid != who["user"]:
            for path in cluster, *cluster.rglob("*"):
                os.chown(path, who["user"], who["group"], follow_symlinks=False)

        door = os.open(cluster, os.O_RDONLY)
        try:
            # `nobody` may not pass the folders above the cluster, so it comes in by an open descriptor.
            by_descriptor = "user" in who and sys.platform == "linux"
            way = f"/proc/self/fd/{door}" if by_descriptor else f"{self.folder.short}/postgres/cluster"
            how = {"stdout": log, "stderr": log, "pass_fds": [door, lock], **who}
            if not version.exists():
                self.create(binaries, way, how)
            # We hold the lock that every Postgres process would hold, so these are stale.
            for stale in "data/postmaster.pid", ".s.PGSQL.5432.lock":
                (cluster / stale).unlink(missing_ok=True)
            listening = ["-p", "5432", "-k", way, "-h", "", "-c", "unix_socket_permissions=0700"]
            titled = ["-c", f"cluster_name={self.title()}"]
            command = [str(binaries / "postgres"), "-D", f"{way}/data", *listening, *titled]
            return subprocess.Popen(command, stdin=subprocess.DEVNULL, start_new_session=True, **how)
        finally:
            os.close(door)

    def create(self, binaries: Path, way: str, how: dict[str, Any]) -> None:
        """Builds the data under another name first, so that an interruption leaves no half of it."""
        say(f"Creating a database in {self.home}…")
        draft = self.home / "cluster" / "draft"
        shutil.rmtree(draft, ignore_errors=True)
        settings = ["--username=yonder", "--auth-local=trust", "--auth-host=reject", "--encoding=UTF8"]
        initdb = [str(binaries / "initdb"), "-D", f"{way}/draft", *settings, "--locale=C", "--data-checksums"]
        single = [str(binaries / "postgres"), "--single", "-D", f"{way}/draft", "postgres"]
        for command, script in (initdb, b""), (single, b"CREATE DATABASE yonder"):
            if subprocess.run(command, input=script, **how).returncode:
                raise self.failure("could not create the database")
        draft.rename(draft.with_name("data"))

    def title(self) -> str:
        """Postgres shows it in the command line of each child. No other club on the machine has the same."""
        lock = (self.home / "running.lock").stat()
        return f"yonder-{lock.st_dev:x}-{lock.st_ino:x}"

    def orphans(self) -> Iterator[psutil.Process]:
        start = f"postgres: {self.title()}:"
        for process in psutil.process_iter():
            with suppress(psutil.Error):
                if " ".join(process.cmdline()).startswith(start):
                    parent = process.parent()
                    if not parent or parent.name() != "postgres":
                        yield process

    def answers(self) -> bool:
        try:
            psycopg.connect(self.folder.postgres_url, port=5432, connect_timeout=3).close()
        except psycopg.OperationalError:
            return False
        return True
