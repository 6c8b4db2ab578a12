from django.db import models


class JobStatus(models.TextChoices):
    """Of something that a member has asked for, and that a job works on."""

    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"
