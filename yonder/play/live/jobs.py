"""Work for the jobs worker. What is waiting follows from the database, so Redis can lose the asking."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, LiteralString

from cachetools import TTLCache
from django.db import InterfaceError, OperationalError

from yonder.celery import JOBS
from yonder.play.live import runtime
from yonder.play.live.summons import send_task

logger = logging.getLogger(__name__)

STALE_AFTER = 60  # seconds, so that a worker that comes back has no heap of repeats
LONGEST_LOCK_WAIT = 2  # seconds; the sweep asks again

_jobs: list["Job"] = []


class Job:
    """A task, and a query for the subjects that wait for it."""

    def __init__(self, name: str, waiting: LiteralString, patience: float) -> None:
        self.name, self.waiting = name, waiting
        self.asked: TTLCache[object, bool] = TTLCache(10_000, patience)
        _jobs.append(self)

    def ask(self, subject: object) -> None:
        send_task(self.name, (subject,), queue=JOBS, expires=STALE_AFTER)


async def sweep() -> None:
    """A row is a subject, and then anything by which to tell new work on it from what was asked for."""
    live = runtime.current()
    for job in _jobs:
        for row in await live.store.database.rows(job.waiting):
            if row not in job.asked:
                job.asked[row] = True
                live.celery.submit(job.ask, row[0])


def limit_lock_waits(connection: Any, **_: Any) -> None:
    """Receives `connection_created` in the jobs worker, or repeats of a held job would fill its threads."""
    with connection.cursor() as cursor:
        cursor.execute(f"SET lock_timeout = '{LONGEST_LOCK_WAIT}s'")


@contextmanager
def patiently() -> Iterator[None]:
    try:
        yield
    except (OperationalError, InterfaceError) as error:
        logger.warning("A job waits for the database: %s", error)
