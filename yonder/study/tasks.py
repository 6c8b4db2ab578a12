"""Long jobs. Each commits as it goes, so it can be stopped at any time and run again."""

import threading
from typing import Any

from celery.signals import worker_shutting_down

from yonder.celery import app
from yonder.play.live.jobs import patiently
from yonder.study import explorer, imports
from yonder.study.jobs import IMPORT, TALLY

stopping = threading.Event()
importers = threading.Semaphore(3)


@worker_shutting_down.connect
def stop(**_: Any) -> None:
    stopping.set()


@app.task(name=IMPORT.name)
def run_import(import_id: str) -> None:
    if importers.acquire(blocking=False):  # or else the sweep asks again
        try:
            with patiently():
                imports.run(import_id, stopping)
        finally:
            importers.release()


@app.task(name=TALLY.name)
def tally_openings(_: str) -> None:
    with patiently():
        while not stopping.is_set() and explorer.tally_some():
            pass
