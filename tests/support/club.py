"""Runs the real `yonder` command, and talks to it as a client would."""

import os
import re
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil
import psycopg

from records.table import READ, Table
from tests.support.client import Client
from yonder.local.folder import Folder

YONDER = Path(sys.executable).with_name("yonder")


def eventually(check, seconds=30):
    """The first true result of `check`."""
    deadline = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < deadline, f"still false after {seconds} s"
        time.sleep(0.02)
    return result


def alive(pids):
    return {p.pid for p in psutil.process_iter(["status"]) if p.info["status"] != "zombie"} & set(pids)


class Club:
    def __init__(self, folder, program=YONDER):
        self.folder, self.program = Path(folder), program
        inherited = {k: v for k, v in os.environ.items() if not re.match("YONDER_|DATABASE_URL|REDIS_URL", k)}
        self.environment = inherited | {"YONDER_DATA": str(folder), "YONDER_RATE_LIMITS": "off"}
        self.process, self.port = None, 0
        self.log = tempfile.NamedTemporaryFile("a", suffix=".log")  # noqa: SIM115

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.stop()
        print(self.output())
        self.log.close()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def output(self):
        return Path(self.log.name).read_text()

    def launch(self, *arguments):
        self.process = subprocess.Popen(
            [self.program, *arguments], env=self.environment, stdout=self.log, stderr=self.log, cwd="/"
        )

    def start(self, command="serve", *arguments):
        """Starts on a free port, and after that on the same one again."""
        earlier = len(self.output())
        self.launch(command, "--port", str(self.port), *arguments)

        def announced():
            assert self.process.poll() is None, self.output()
            return re.search(r"open at \S+:(\d+)/\n(.*\n)*Its data", self.output()[earlier:])

        self.port = int(eventually(announced, seconds=240)[1])
        eventually(lambda: self.visitor().http.get("/healthz").status_code == 200)
        return self

    def stop(self, sent=signal.SIGTERM):
        if self.process and self.process.poll() is None:
            self.process.send_signal(sent)
            return self.process.wait(60)
        return None

    def family(self):
        """The commands of this club's process and of all that it started, by pid."""
        found = {self.process.pid: "serve"}
        for child in psutil.Process(self.process.pid).children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                found[child.pid] = " ".join(child.cmdline())
        return found

    def kill(self, pattern=""):
        """SIGKILLs those of the club's processes whose command matches: by default, all."""
        doomed = [pid for pid, command in self.family().items() if re.search(pattern, command)]
        assert doomed
        for pid in doomed:
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
        eventually(lambda: not alive(doomed))
        self.process.poll()

    def run(self, *arguments, **options):
        command = [self.program, *map(str, arguments)]
        return subprocess.run(
            command, env=self.environment, capture_output=True, text=True, timeout=120, **options
        )

    def members(self, *names):
        made = self.run("token", *names)
        assert made.returncode == 0, made.stderr
        return [Client(self.url, *account) for account in zip(names, made.stdout.split(), strict=True)]

    def visitor(self):
        return Client(self.url)

    def database(self):
        return psycopg.connect(Folder(self.folder).postgres_url, autocommit=True)

    def follow(self, match):
        """A function that gives the match as it is stored now, secrets included."""
        table = Table(match)

        def now():
            with self.database() as database:
                for event in table.take(database.execute(READ, [table.log.seq, match]).fetchone()):
                    table.log.add(event)
            return table.log.match

        return now

    def admin_link(self):
        return re.findall(r"one-time link: (\S+)", self.output())[-1]
