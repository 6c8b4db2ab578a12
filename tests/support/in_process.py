"""A club without a server or workers, with the same handles as a whole one."""

import io
import math
import time
import warnings
from contextlib import redirect_stdout
from subprocess import CompletedProcess

import httpx
import psycopg
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from records.models import Heartbeat
from tests.support.client import Client
from tests.support.club import Club
from tests.support.hashing import QuickHasher
from yonder.accounts.actions.admins import first_admin_path
from yonder.accounts.actions.tokens import tokens_for
from yonder.jobs.registry import jobs
from yonder.study.models import Import
from yonder.study.tasks import run_import


def beat():
    """Or the time since the last request would count as an outage."""
    Heartbeat.objects.update(at=timezone.now())


def sweep():
    """Asks each job's own query what waits, and runs that task twice, until nothing is left."""
    beat()
    for _ in range(20):
        waiting = []
        for job in jobs():
            with connection.cursor() as cursor:
                cursor.execute(job.waiting.replace("now()", f"'{timezone.now()}'::timestamptz"))
                waiting += [(job, subject) for subject in {row[0] for row in cursor.fetchall()}]
        if not waiting:
            return
        for job, subject in waiting * 2:
            job(subject)
    raise AssertionError(f"The jobs never come to rest: {waiting}")


class Transport(httpx.WSGITransport):
    next_sweep = 0

    def handle_request(self, request):
        beat()
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "StreamingHttpResponse must consume")
            reply = super().handle_request(request)
            reply.read()
        if request.method != "GET" or time.monotonic() > self.next_sweep:
            for running in Import.objects.filter(status="running"):  # the sweep would give it a few seconds
                run_import(running.id)
            sweep()
            self.next_sweep = time.monotonic() + 0.5  # for what falls due while a test only reads
        return reply


def queries_for(client, *paths):
    """How many the ORM makes for these pages, without those of jobs or of the club's cached settings."""
    transport = Client.transports[client.url]
    transport.next_sweep = math.inf
    try:
        with CaptureQueriesContext(connection) as made:
            for path in paths:
                client.http.get(path).raise_for_status()
    finally:
        transport.next_sweep = 0
    return sum('FROM "' in one["sql"] and "accounts_club" not in one["sql"] for one in made)


class InProcessClub:
    url = "http://in-process.test"
    hasher = QuickHasher
    logged_in, visitor = Club.logged_in, Club.visitor

    def __init__(self):
        Client.transports[self.url] = Transport(WSGIHandler())

    def members(self, *names):
        return [
            Client(self.url, *account) for account in zip(names, tokens_for(names, staff=False), strict=True)
        ]

    def database(self):
        return psycopg.connect(settings.FOLDER.postgres_url, autocommit=True)

    def admin_link(self):
        return first_admin_path()

    def shell(self, script):
        with redirect_stdout(io.StringIO()) as printed:
            exec(script, {})
        return CompletedProcess(script, 0, printed.getvalue(), "")
