"""The commands that run until they are stopped: serve, web and worker."""

import errno
import http.client
import os
import resource
import socket
import time
import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from importlib import import_module
from typing import Any

from games import catalog
from yonder.local import addresses, club, forking, static, supervisor
from yonder.local.errors import CommandError, say
from yonder.local.folder import Folder
from yonder.local.locks import try_lock
from yonder.local.server import Server
from yonder.local.stopping import raise_when_stopped
from yonder.local.supervisor import Part
from yonder.web import links, logs, sizes

BACKLOG = 2048
BOT_NICENESS = 10  # thinking must not slow down people's moves
JOB_NICENESS = 3  # no more, or on a busy machine rounds and tables would wait for minutes
JOBS_AT_ONCE = 7  # imports take at most three and the engines three, so that no tournament waits for them
# Seconds. A proxy must be the one to close an idle connection, or it can send a request into one that is
# closing. Caddy does so after two minutes.
KEEP_ALIVE = 150
# Loaded before the parts are forked, so that they are in memory once.
SHARED = (
    "yonder.urls",
    "celery.apps.worker",
    "celery.worker.consumer",
    "celery.app.trace",
    "yonder.jobs.broker",
)
RELEASE_WAIT = 2  # seconds for the parts of a killed `serve` to let go of the port


def serve(host: str, port: int, workers: int) -> None:
    folder = Folder.from_environment()
    folder.create()
    with (folder.path / "serve.lock").open("a") as lock:
        if not try_lock(lock):
            raise CommandError(
                f"Yonder is already running on {folder.path}. Stop it, or choose another --data."
            )
        with listen(host, port) as listener, _part_of_club(may_migrate=True) as servers:
            descriptor = listener.fileno()
            run, command = partial(web, host, port, descriptor), ("web", "--fd", str(descriptor))
            parts = [Part("web", run, *command, descriptors=[descriptor]) for _ in range(workers)]
            parts += _workers(None)
            supervisor.supervise(parts, servers, lambda: _is_up(listener), lambda: _announce(listener))


def web(host: str, port: int, descriptor: int | None) -> None:
    import uvicorn

    listener = listen(host, port) if descriptor is None else socket.socket(fileno=descriptor)
    with suppress(ValueError, OSError):  # each player holds a descriptor
        most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    with listener, _part_of_club():
        from django.conf import settings

        # A fork has its supervisor's settings, so these cannot come by the environment.
        settings.NETWORK_URL = next(iter(addresses.for_others(listener)), "")
        settings.DATABASES["default"]["OPTIONS"]["pool"] = settings.WEB_POOL
        settings.DATABASES["default"]["CONN_HEALTH_CHECKS"] = True

        from yonder.asgi import application
        from yonder.web.sockets import ImpatientSocket

        config = uvicorn.Config(
            static.remembering(application, settings.STATIC_URL),
            lifespan="on",
            log_config=None,
            access_log=False,
            server_header=False,
            backlog=BACKLOG,
            ws=ImpatientSocket,
            ws_max_size=sizes.FRAME_CUT_OFF,
            ws_per_message_deflate=False,
            timeout_keep_alive=KEEP_ALIVE,
            timeout_graceful_shutdown=3,
        )
        if descriptor is None:
            _announce(listener)
        uvicorn.Server(config).run([listener])


def _workers(concurrency: int | None) -> list[Part]:
    for name in SHARED:
        import_module(name)
    many = [f"--concurrency={concurrency}"] if concurrency else []
    return [
        Part("bots", partial(worker, concurrency, "bots"), "worker", "--queue=bots", *many),
        Part("words", partial(worker, None, "words"), "worker", "--queue=words"),
        Part("jobs", partial(worker, None, "jobs"), "worker", "--queue=jobs"),
    ]


def worker(concurrency: int | None, queue: str | None) -> None:
    os.environ["CELERY_SKIP_CHECKS"] = "1"
    with _part_of_club() as servers:
        if queue is None:
            supervisor.supervise(_workers(concurrency), servers, lambda: True, lambda: None)
        from celery.exceptions import SecurityWarning

        from games import words
        from yonder.backups import nightly
        from yonder.celery import JOBS, WORDS, app
        from yonder.jobs import registry

        options: dict[str, Any]
        if queue == WORDS:
            words.all_words()  # so that the first verdict does not wait for the dictionary
            # A verdict takes milliseconds. With few prefetched, a solo worker would idle between polls.
            options = {"pool_cls": "solo", "prefetch_multiplier": 64}
        elif queue == JOBS:
            os.nice(JOB_NICENESS)
            registry.prepare_connections()
            nightly.start()
            options = {"pool_cls": "threads", "concurrency": JOBS_AT_ONCE, "prefetch_multiplier": 16}
        else:
            os.nice(BOT_NICENESS)
            options = {"pool_cls": "prefork", "concurrency": concurrency or min(os.cpu_count() or 1, 4)}
        warnings.simplefilter("ignore", SecurityWarning)  # about root and pickle; only JSON is accepted
        options |= {"without_gossip": True, "without_mingle": True, "without_heartbeat": True}
        # Not by `worker_main`, as Celery's command line is slow to import.
        app.Worker(queues=[queue], quiet=True, loglevel="WARNING", **options).start()


@contextmanager
def _part_of_club(may_migrate: bool = False) -> Iterator[list[Server]]:
    raise_when_stopped(SystemExit)
    if supervisor.is_supervised():
        supervisor.follow_supervisor()
    with club.connected(with_redis=True, may_create=True) as servers:
        if not supervisor.is_supervised():  # or the supervisor has done it
            forking.run_apart(partial(club.prepare_tables, may_create=True, may_migrate=may_migrate))
        from records import snapshots

        snapshots.code_digest()  # now, as an upgrade may change the files while this code runs
        logs.capture_everything()
        yield servers


def listen(host: str, port: int) -> socket.socket:
    deadline = time.monotonic() + RELEASE_WAIT
    while True:
        try:
            family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
            return socket.create_server(address, family=family, backlog=BACKLOG)
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                raise CommandError(f"Cannot listen on {host}, port {port}: {error.strerror}.") from None
            if time.monotonic() > deadline:
                raise CommandError(f"Port {port} is already in use. Choose another with --port.") from None
        time.sleep(0.1)


def _is_up(listener: socket.socket) -> bool:
    probe = http.client.HTTPConnection(addresses.from_here(listener), timeout=1)
    with suppress(OSError), closing(probe):
        probe.request("GET", "/healthz", headers={"Host": "localhost"})  # a name that is always allowed
        return probe.getresponse().status == http.HTTPStatus.OK
    return False


def _announce(listener: socket.socket) -> None:
    from django.conf import settings
    from django.db import DatabaseError, connection

    from yonder.accounts.actions.admins import first_admin_path

    try:
        path = first_admin_path()
    except DatabaseError as error:
        raise CommandError(f"Cannot use the database: {str(error).strip()}") from None
    connection.close()
    for name, reason in catalog.broken_plugins().items():
        say(f"The game plug-in {name!r} is broken, so the club goes on without it. {reason}")
    if addresses.is_open_to_others(listener):
        _warn_of_network(settings.CLUB_URL)
    known = [settings.CLUB_URL] if settings.CLUB_URL else addresses.for_others(listener)
    address, *others = known or [f"http://{addresses.from_here(listener)}"]
    print(f"Yonder is open at {address}/", flush=True)
    if others:
        print(f"On this machine's other networks, use {'/ or '.join(others)}/", flush=True)
    if path:
        print(f"Make yourself its admin with this one-time link: {address}{path}", flush=True)
    print(f"Its data is in {Folder.from_environment().path}. Press Ctrl-C to stop.", flush=True)


def _warn_of_network(public_url: str) -> None:
    if not public_url.startswith("https:"):
        say(
            "Other machines can connect by plain HTTP, which shows passwords and logins to the network. "
            "Unless you trust it, put the club behind HTTPS: see docs/deploying.md."
        )
    if public_url and links.is_local(public_url):
        say(f"Links name {public_url}, which no other machine can reach. Change YONDER_URL.")
