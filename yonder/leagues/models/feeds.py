"""What leaves the club: a webhook's posts, and members' calendars."""

from django.conf import settings
from django.db import models

from yonder.leagues.models.leagues import League


class Delivery(models.Model):
    """What waits to be posted to a league's webhook."""

    league = models.ForeignKey(League, models.CASCADE, related_name="deliveries")
    body = models.JSONField()
    attempts = models.PositiveSmallIntegerField(default=0)
    due_at = models.DateTimeField(db_index=True)

    class Meta:
        ordering = ["id"]
        verbose_name_plural = "deliveries"


class CalendarKey(models.Model):
    """The secret in the address of a member's calendar feed."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+")
    secret = models.CharField(max_length=64, unique=True)
    # By event, a digest of what the feed last said and since when, in seconds, so that it can tell a change.
    served = models.JSONField(default=dict)
    revised = models.BigIntegerField(default=0)  # the latest of those times, which only ever rises
