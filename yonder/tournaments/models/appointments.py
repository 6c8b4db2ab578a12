"""When the players of a fixture can play, and what they have agreed."""

from django.conf import settings
from django.contrib.postgres.fields import ArrayField
from django.db import models

from yonder.tournaments.models.rounds import Pairing


class Appointment(models.Model):
    """How far the players of a meeting have come with its time. The lists are of entries' ids."""

    pairing = models.ForeignKey(Pairing, models.CASCADE, related_name="+", db_index=False)
    board = models.PositiveSmallIntegerField()  # of teams, from 0
    offers = models.JSONField(default=dict)  # by entry, the times at which they could play
    starts_at = models.DateTimeField(null=True, db_index=True)  # the time agreed
    tried = ArrayField(
        models.BigIntegerField(), default=list
    )  # who meant to play, though the offers are gone
    heard = ArrayField(models.BigIntegerField(), default=list)  # who has written in the thread
    excused = ArrayField(models.BigIntegerField(), default=list)  # whose player is known to be away

    # After a substitution or an overturned forfeit, it can have later deadlines than its round.
    contact_by = models.DateTimeField(null=True)
    play_by = models.DateTimeField(null=True)
    is_checked = models.BooleanField(default=False)  # for silence
    silent = ArrayField(models.BigIntegerField(), default=list)  # the ids of the players who were
    reminded = ArrayField(models.TextField(), default=list)  # the keys of the reminders that have been sent

    class Meta:
        constraints = [models.UniqueConstraint(name="one_appointment_a_board", fields=["pairing", "board"])]


class FreeHours(models.Model):
    """When a member can usually play. Others see only where that overlaps with their own."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+")
    zone = models.CharField(max_length=64)
    hours = ArrayField(models.PositiveSmallIntegerField())  # of the week, from Monday's first as 0
