from typing import Any

from celery import Celery, bootsteps
from celery.signals import setup_logging

from yonder.local import signs

# Queues. Each has its own worker, so that no verdict waits behind a bot, and no bot behind an import.
BOTS, WORDS, JOBS = "bots", "words", "jobs"

app = Celery("yonder")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()


@setup_logging.connect
def keep_djangos_logging(**_: object) -> None:
    """While this signal has a receiver, Celery adds no handlers, which would have formats of their own."""


class SignsOfLife(bootsteps.StartStopStep):
    """A worker's timer runs on the loop that takes its tasks, so the signs end if that hangs."""

    requires = ("celery.worker.components:Timer",)

    def start(self, parent: Any) -> None:
        parent.timer.call_repeatedly(signs.EVERY, signs.give)


app.steps["worker"].add(SignsOfLife)
