"""Long jobs. Each commits as it goes, so it can be stopped at any time and run again."""

import logging
import threading
from typing import Any

from celery.signals import worker_shutting_down
from django.db import InterfaceError, OperationalError

from yonder.celery import app
from yonder.study import explorer, imports
from yonder.study.jobs import IMPORT_TASK, TALLY_TASK

logger = logging.getLogger(__name__)

stopping = threading.Event()


@worker_shutting_down.connect
def stop(**_: Any) -> None:
    stopping.set()


@app.task(name=IMPORT_TASK)
def run_import(import_id: str) -> None:
    try:
        imports.run(import_id, stopping)
    except (OperationalError, InterfaceError) as error:
        logger.warning("An import waits for the database: %s", error)


@app.task(name=TALLY_TASK)
def tally_openings() -> None:
    try:
        while not stopping.is_set() and explorer.tally_some():
            pass
    except (OperationalError, InterfaceError) as error:
        logger.warning("The explorer waits for the database: %s", error)
