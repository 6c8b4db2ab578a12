"""A job is a Celery task with a query for what waits for it. Each must be safe to run twice."""

import logging
import threading
from collections.abc import Callable
from concurrent.futures import Executor
from typing import Any

import psycopg
from cachetools import TTLCache
from celery import Task, states
from celery.signals import task_postrun, task_prerun, worker_shutting_down
from django.db import InterfaceError, OperationalError, connection
from django.db.backends.signals import connection_created

from games import MissingGame
from records.database import Database
from records.match.refusal import Refusal
from yonder.celery import app
from yonder.jobs.dispatch import start_job

logger = logging.getLogger(__name__)

LONGEST_LOCK_WAIT = 2  # seconds; the sweep asks again
JOBS_A_CONNECTION = 1000

stopping = threading.Event()  # a long job looks at this between its commits


class Job(Task):  # type: ignore[type-arg]
    waiting: Any
    asked: TTLCache[object, bool]

    def __call__(self, subject: object) -> None:
        try:
            self.run(subject)
        # Django does not wrap an error that comes as it closes the cursor of `iterator()`.
        except (OperationalError, InterfaceError, psycopg.OperationalError) as error:
            logger.warning("A job waits for the database: %s", error)
        except MissingGame:
            pass  # its work stays due until the game is installed again
        except Refusal as refusal:
            if refusal.code != "not_found":  # its subject has been deleted
                raise


def job(waiting: str, patience: float) -> Callable[[Callable[[Any], None]], object]:
    """Makes a function of one subject a job.

    Each row of the SQL `waiting` is a subject, and then anything by which to tell new work on it.
    The same row is asked for again after `patience` seconds.
    """
    own: dict[str, Any] = {"waiting": waiting, "asked": TTLCache(10_000, patience), "lazy": False}
    return lambda work: app.task(name=work.__name__, base=Job, **own)(work)


def jobs() -> list[Job]:
    return [task for task in app.tasks.values() if isinstance(task, Job)]


async def sweep(database: Database, sender: Executor) -> None:
    for one in jobs():
        for row in await database.rows(one.waiting):
            if row not in one.asked:
                one.asked[row] = True
                sender.submit(start_job, one.name, row[0])


@worker_shutting_down.connect
def stop(**_: Any) -> None:
    stopping.set()


def prepare_connections() -> None:
    """For the jobs worker. Its threads keep theirs, since a new one costs Postgres more than most jobs do."""
    app.conf.CELERY_DB_REUSE_MAX = JOBS_A_CONNECTION
    connection_created.connect(_limit_lock_waits)
    task_prerun.connect(_drop_if_dead)
    task_postrun.connect(_drop_after_failure)


def _limit_lock_waits(connection: Any, **_: Any) -> None:
    """Or repeats of a held job would fill the threads."""
    with connection.cursor() as cursor:
        cursor.execute(f"SET lock_timeout = '{LONGEST_LOCK_WAIT}s'")


def _drop_if_dead(**_: Any) -> None:
    if connection.connection and not connection.is_usable():
        connection.close()


def _drop_after_failure(state: str, **_: Any) -> None:
    """It might still hold one of the job's advisory locks."""
    if state != states.SUCCESS or connection.errors_occurred:
        connection.close()
