from celery import Celery

BOTS, WORDS = "bots", "words"  # queues. Each has its own worker, so that no verdict waits behind a bot.

app = Celery("yonder")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
