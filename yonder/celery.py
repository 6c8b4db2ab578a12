from celery import Celery
from celery.signals import setup_logging

# Queues. Each has its own worker, so that no verdict waits behind a bot, and no bot behind an import.
BOTS, WORDS, JOBS = "bots", "words", "jobs"

app = Celery("yonder")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()


@setup_logging.connect
def keep_djangos_logging(**_: object) -> None:
    """While this signal has a receiver, Celery adds no handlers, which would have formats of their own."""
