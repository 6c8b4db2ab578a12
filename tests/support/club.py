"""Runs the real `yonder` command, and talks to it as a client would."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from functools import cache
from pathlib import Path

import psutil
import psycopg
from django.contrib.auth.hashers import PBKDF2PasswordHasher

from records.table import READ, Table
from tests.support.client import PASSWORD, Client
from yonder.local.folder import Folder
from yonder.local.locks import exclusive

# TEST_PROGRAM names another release's command, to see a test fail there.
YONDER = Path(os.environ.get("TEST_PROGRAM") or Path(sys.executable).with_name("yonder"))
NOT_INHERITED = "YONDER_|DATABASE_URL|REDIS_URL|PYTHONDONTWRITEBYTECODE"
CLERK = """
import json, sys
from yonder.accounts.actions.tokens import tokens_for
for line in sys.stdin:
    print(*tokens_for(json.loads(line), staff=False), flush=True)
"""


def eventually(check, seconds=30):
    """The first true result of `check`."""
    began = time.monotonic()
    while not (result := check()):
        waited = time.monotonic() - began
        assert waited < seconds, f"still false after {seconds} s"
        time.sleep(min(0.02 + waited / 8, 0.25))  # asking takes time from what is waited for
    return result


def alive(pids):
    found = set()
    for pid in pids:
        with suppress(psutil.NoSuchProcess):
            if psutil.Process(pid).status() != "zombie":
                found.add(pid)
    return found


def command_of(process):
    """A forked part has its supervisor's command line, so this gives the one that it stands for."""
    if forked := re.fullmatch("yonder-(bots|words|jobs)", process.name()):
        return f"python -m yonder worker --queue={forked[1]}"
    return "python -m yonder web --fd" if process.name() == "yonder-web" else " ".join(process.cmdline())


def migrated_database(folder):
    """Has `yonder` make one in the folder, once for all the processes of a run."""
    with exclusive(folder.with_suffix(".lock")):
        if not (whole := folder.with_suffix(".whole")).exists():
            with Club(folder) as club:
                made = club.run("manage", "migrate", "--skip-checks")
                assert made.returncode == 0, made.stderr
            whole.touch()
    return folder / "postgres"


@cache
def hashed_password(hasher):
    return hasher().encode(PASSWORD, "a-salt-for-tests-alone-and-long")


class Club:
    hasher = PBKDF2PasswordHasher

    def __init__(self, folder, program=YONDER, template=None):
        """With a `template` folder, a new club's database is a copy of the one there, which saves seconds."""
        self.folder, self.program, self.template = Path(folder), program, template
        inherited = {k: v for k, v in os.environ.items() if not re.match(NOT_INHERITED, k)}
        self.environment = inherited | {"YONDER_DATA": str(folder), "YONDER_RATE_LIMITS": "off"}
        self.environment["YONDER_BACKUPS"] = "off"  # or each start would make one
        self.environment["YONDER_PUSH_HOSTS"] = "127.0.0.1"
        self.process, self.port, self.reader = None, 0, None
        self.log = tempfile.NamedTemporaryFile("a", suffix=".log")  # noqa: SIM115

    def __enter__(self):
        return self

    def __exit__(self, *error):
        if self.reader:
            self.reader.close()
        self.stop()
        print(self.output())
        self.log.close()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def output(self):
        return Path(self.log.name).read_text()

    def copy_template(self):
        elsewhere = self.environment.keys() & {"DATABASE_URL", "YONDER_SERVERS"}
        if self.template and not elsewhere and not (self.folder / "postgres").exists():
            shutil.copytree(migrated_database(self.template), self.folder / "postgres")

    def launch(self, *arguments):
        self.copy_template()
        self.process = subprocess.Popen(
            [self.program, *arguments],
            env=self.environment,
            stdout=self.log,
            stderr=self.log,
            cwd="/",
            start_new_session=True,  # or its workers, which are nice, would give way to the tests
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
                found[child.pid] = command_of(child)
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

    def run(self, *arguments, timeout=120, **options):
        command = [self.program, *map(str, arguments)]
        return subprocess.run(
            command, env=self.environment, capture_output=True, text=True, timeout=timeout, **options
        )

    def shell(self, script, **options):
        return self.run("manage", "shell", "--no-imports", "--command", script, **options)

    def members(self, *names):
        self.copy_template()
        made = self.run("token", *names)
        assert made.returncode == 0, made.stderr
        return [Client(self.url, *account) for account in zip(names, made.stdout.split(), strict=True)]

    def logged_in(self, name):
        """A member at the pages, whatever their password was."""
        with self.database() as database:
            password = hashed_password(self.hasher)
            database.execute("UPDATE accounts_user SET password = %s WHERE username = %s", [password, name])
        client = self.visitor()
        assert client.log_in(name).url.path == "/"
        return client

    def visitor(self):
        return Client(self.url)

    def database(self):
        return psycopg.connect(Folder(self.folder).postgres_url, autocommit=True)

    def _row(self, query, values):
        if self.reader:
            with suppress(psycopg.OperationalError):  # the club may have been killed since
                return self.reader.execute(query, values).fetchone()
        self.reader = self.database()
        return self.reader.execute(query, values).fetchone()

    def follow(self, match):
        """A function that gives the match as it is stored now, secrets included."""
        table = Table(match)

        def now():
            for event in table.take(
                self._row(READ.format(users="accounts_user", limit=""), [table.log.seq, match])
            ):
                table.log.add(event)
            return table.log.match

        return now

    def admin_link(self):
        return re.findall(r"one-time link: (\S+)", self.output())[-1]


class SharedClub(Club):
    """Stays up, so one process can make all its members, where `yonder token` would load Django for each."""

    clerk = None

    def __exit__(self, *error):
        if self.clerk:
            self.clerk.communicate()
        super().__exit__(*error)

    def members(self, *names):
        if not self.clerk or self.clerk.poll() is not None:
            command = [self.program, "manage", "shell", "--no-imports", "--command", CLERK]
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": self.log}
            self.clerk = subprocess.Popen(command, env=self.environment, text=True, **pipes)
        print(json.dumps(names), file=self.clerk.stdin, flush=True)
        tokens = self.clerk.stdout.readline().split()
        assert tokens, self.output()
        return [Client(self.url, *account) for account in zip(names, tokens, strict=True)]
