"""A club on several "machines": a `yonder worker` that keeps the private servers, and two `yonder web`."""

import os
import signal
import socket
import sys
import threading
import time
from contextlib import ExitStack, closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

import httpx
import psutil
import psycopg

from tests.faults.forks import Launcher
from tests.support.club import Club, alive, eventually
from tests.support.receiver import receiving
from yonder.local.folder import Folder
from yonder.local.locks import exclusive
from yonder.local.postgres import Postgres
from yonder.local.redis import Redis

PATIENCE = 180  # seconds
NAMES = [f"player-{number}" for number in range(6)]
QUEUES = ("bots", "words", "jobs")


def kill(pids):
    """Returns whether any of them was there to be killed."""
    doomed = alive(pids)
    send(signal.SIGKILL, doomed)
    eventually(lambda: not alive(doomed), PATIENCE)
    return bool(doomed)


def send(number, pids):
    for pid in pids:
        with suppress(ProcessLookupError):
            os.kill(pid, number)


@contextmanager
def stopped(pids):
    send(signal.SIGSTOP, pids)
    try:
        yield
    finally:
        send(signal.SIGCONT, pids)


def is_healthy(web):
    with suppress(httpx.TransportError):
        return web.visitor().http.get("/healthz").status_code == 200


class Cluster(ExitStack):
    """Yonder's supervisor restarts the workers and the servers. This restarts the rest, as systemd would."""

    def __init__(self, folder, template=None):
        super().__init__()
        self.root, self.machines = folder, []
        self.receiver = self.enter_context(receiving())  # for webhooks; first, so that it outlives the club
        self.base = self._add(Club(folder / "base", template=template))
        self.home = Folder(self.base.folder)
        self.servers = {"postgres": Postgres(self.home), "redis": Redis(self.home)}
        self.webs = [self.machine(), self.machine()]
        self.launchers = {}  # by web machine
        self.steady = threading.RLock()  # whoever holds it keeps dead web processes down

    def _add(self, club):
        club.environment["YONDER_SECRET_KEY"] = "the same on every machine"
        self.machines.append(club)
        self.callback(club.stop)
        return club

    def machine(self):
        club = Club(self.root / f"machine-{len(self.machines)}")
        club.environment |= {"DATABASE_URL": self.home.postgres_url, "REDIS_URL": self.home.redis_url}
        return self._add(club)

    def make_webs_hasty(self):
        """From their next start."""
        program = self.root / "hasty"
        self.root.mkdir(parents=True, exist_ok=True)
        program.write_text(
            f'#!/bin/sh\nexec "{sys.executable}" -P "{Path(__file__).with_name("hasty.py")}" "$@"\n'
        )
        program.chmod(0o700)
        for web in self.webs:
            web.program = program
        self.launchers.clear()

    def start(self, *others):
        """`members` are then the players, any others, and last an organiser."""
        for web in self.webs:
            web.port = self._own_port()
            if sys.platform == "linux" and web.program == Path(sys.executable).with_name("yonder"):
                self.launchers[web] = self.enter_context(closing(Launcher(web)))
        members = self.base.members(*NAMES, *others, "organiser")
        self.launch_worker(self.base)
        eventually(self.servers_answer, PATIENCE)
        for web in self.webs:
            self._launch(web)
        self.wait_until_healthy()
        ending = threading.Event()
        watcher = threading.Thread(target=self._restart_what_dies, args=[ending])
        watcher.start()
        self.callback(watcher.join)
        self.callback(ending.set)
        with self.base.database() as database:
            database.execute("UPDATE accounts_user SET is_staff = true WHERE username = 'organiser'")
            if sys.platform == "linux":  # after a crash, one flush of the disk instead of one for each file
                database.execute("ALTER SYSTEM SET recovery_init_sync_method = syncfs")
                database.execute("SELECT pg_reload_conf()")
        self.members = [member.at(self.webs[0]) for member in members]

    def _own_port(self):
        """Linux lets us keep it while its web process is down, so that no other club is given it."""
        holder = self.enter_context(socket.socket())
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, True)
        holder.bind(("127.0.0.1", 0))
        port = holder.getsockname()[1]
        if sys.platform != "linux":
            holder.close()
        return port

    def launch_worker(self, machine):
        machine.launch("worker", "--concurrency=1")

    def _launch(self, web):
        if launcher := self.launchers.get(web):
            web.process = launcher.launch()
        else:
            web.launch("web", "--port", str(web.port))

    def _restart_what_dies(self, ending):
        while not ending.wait(0.1):
            with self.steady:
                if self.base.process.poll() is not None:
                    self.launch_worker(self.base)
                for web in self.webs:
                    if web.process.poll() is not None and self.servers_answer():
                        self._launch(web)

    def servers_answer(self):
        return all(server.answers() for server in self.servers.values())

    def wait_until_healthy(self):
        eventually(lambda: all(map(is_healthy, self.webs)), PATIENCE)

    def wait_until_steady(self):
        """Until the club knows of both web processes, and of no other."""

        def both_beat():
            with suppress(psycopg.OperationalError), self.base.database() as database:
                query = "SELECT count(*) = 2 AND min(at) > %s FROM records_webprocess"
                return database.execute(query, [since]).fetchone()[0]

        since = datetime.now(UTC)
        self.wait_until_healthy()
        eventually(both_beat, PATIENCE)

    def server_pids(self, name):
        """The main process first. A worker that starts may have been the one to start the server."""
        server = self.servers[name]
        with suppress(psutil.NoSuchProcess, ValueError):
            main = psutil.Process(int((server.home / "pid").read_text()))
            if os.path.realpath(main.cwd()).startswith(str(server.home)):  # or the number has been reused
                return [main.pid, *(child.pid for child in main.children())]
        return []

    def worker_pids(self, queue):
        with suppress(psutil.NoSuchProcess):
            family = self.base.family().items()
            return sorted(alive(pid for pid, command in family if f"--queue={queue}" in command))
        return []

    @contextmanager
    def suspended(self, name):
        """The main process first, so that it starts no other meanwhile."""
        with stopped(self.server_pids(name)[:1]), stopped(self.server_pids(name)[1:]):
            yield

    @contextmanager
    def holding(self, statement, *values):
        """Keeps the locks that a statement takes."""
        with self.base.database() as database:
            while True:
                with suppress(psycopg.errors.DeadlockDetected), database.transaction():
                    yield database.execute(statement, values or None)
                    return

    @contextmanager
    def without(self, name):
        """Kills a server, and keeps it from being started again meanwhile."""
        server = self.servers[name]
        for _ in range(5):
            eventually(server.answers, PATIENCE)
            with exclusive(server.home / "gate.lock"):
                if kill(self.server_pids(name)):  # or a worker that failed to start has just stopped it
                    eventually(lambda: not server.running(), PATIENCE)
                    yield
                    return
        raise AssertionError(f"{name} answers, but has no process to kill.")

    @contextmanager
    def without_anything(self):
        eventually(self.servers_answer, PATIENCE)
        with self.steady, ExitStack() as gates:
            for server in self.servers.values():
                gates.enter_context(exclusive(server.home / "gate.lock"))
            webs = [web.process.pid for web in self.webs if web.process.poll() is None]
            workers = self.base.family() if self.base.process.poll() is None else []
            kill([*webs, *workers, *self.server_pids("postgres"), *self.server_pids("redis")])
            yield

    def stay_down(self, outage, seconds):
        """Returns from when to when the club surely could take no move, in milliseconds."""
        with outage:
            began = time.time()
            time.sleep(seconds)
            return began * 1000, time.time() * 1000

    def output(self):
        return "\n".join(machine.output() for machine in self.machines)
