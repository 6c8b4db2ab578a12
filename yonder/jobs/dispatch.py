"""Sending a task to a worker. What is waiting follows from the database, so Redis can lose the message."""

import logging
from typing import Any

from kombu.exceptions import OperationalError
from redis import RedisError

from yonder.celery import JOBS, app

logger = logging.getLogger(__name__)

STALE_AFTER = 60  # seconds, so that a worker that comes back has no heap of repeats


def send_task(task: str, arguments: tuple[object, ...], **options: Any) -> None:
    try:
        app.send_task(task, arguments, **options)
    except (OperationalError, RedisError, OSError) as error:
        logger.warning("%s waits for the sweep, as Redis is away: %s", task, error)


def start_job(name: str, subject: object = "") -> None:
    """Without this, a job starts at the next sweep."""
    send_task(name, (subject,), queue=JOBS, expires=STALE_AFTER)
