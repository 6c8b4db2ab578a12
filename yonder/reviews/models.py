from django.conf import settings
from django.db import models
from django.db.models import Q

from records.models import Match
from yonder.jobs.status import JobStatus


class Review(models.Model):
    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="+")
    asked_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    status = models.CharField(max_length=10, choices=JobStatus, default="running")
    total = models.PositiveIntegerField(help_text="How many findings it will have.")
    findings = models.JSONField(default=list)
    # Begun by a search for mistakes, which alone advances it until someone asks for this very review.
    is_background = models.BooleanField(default=False, db_default=False)
    updated_at = models.DateTimeField(auto_now=True)

    class Meta:
        indexes = [models.Index(name="review_running", fields=["updated_at"], condition=Q(status="running"))]


class Advice(models.Model):
    """One question to the engine, and its answer. It is kept for a day."""

    id = models.CharField(primary_key=True, max_length=32)  # a keyed hash of the question
    match = models.ForeignKey(Match, models.CASCADE, null=True, related_name="+")
    game = models.JSONField(
        null=True, help_text="Without a match: the slug, the options and the rules version."
    )
    line = models.JSONField(help_text="From the game's start. It may hold secrets, and is never sent.")
    seat = models.PositiveSmallIntegerField()
    move = models.TextField(blank=True, help_text="To be judged. Without one, the best is asked for.")
    status = models.CharField(max_length=10, choices=JobStatus, default="running")
    answer = models.JSONField(default=dict)
    asked_at = models.DateTimeField(db_index=True)

    class Meta:
        indexes = [models.Index(name="advice_running", fields=["asked_at"], condition=Q(status="running"))]
