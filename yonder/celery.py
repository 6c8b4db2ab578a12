from celery import Celery

# Queues. Each has its own worker, so that no verdict waits behind a bot, and no bot behind an import.
BOTS, WORDS, JOBS = "bots", "words", "jobs"

app = Celery("yonder")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
