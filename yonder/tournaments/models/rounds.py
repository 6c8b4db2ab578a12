"""Who meets whom, and in which matches."""

from django.contrib.postgres.fields import ArrayField
from django.contrib.postgres.indexes import GinIndex
from django.db import models
from django.db.models import Q

from records.models import ID_LENGTH, Match
from yonder.tournaments.models.tournaments import Tournament


class Round(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="+", db_index=False)
    number = models.PositiveSmallIntegerField()
    published_at = models.DateTimeField(null=True)  # until then it is a preview
    contact_by = models.DateTimeField(null=True)
    play_by = models.DateTimeField(null=True)
    # What publishing it did to entries, for unpairing to undo.
    absentees = ArrayField(models.BigIntegerField(), default=list)  # withdrawn, as they had not checked in
    lapsed_byes = models.JSONField(default=dict)  # of those who had left: points by entry

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(name="one_round_a_number", fields=["tournament", "number"])]

    def __str__(self) -> str:
        return f"Round {self.number}"


class Pairing(models.Model):
    round = models.ForeignKey(Round, models.CASCADE, related_name="pairings")
    board = models.PositiveIntegerField()
    entries = ArrayField(models.BigIntegerField())  # as they sit in the first leg; one alone has a bye
    lineups = models.JSONField(default=dict)  # by team, the ids of its players by board, if not its first
    guests = ArrayField(
        models.BigIntegerField(), default=list
    )  # those of them who are the league's alternates
    called_at = models.DateTimeField(null=True)  # when its thread asked for an arbiter, until one answers
    # Over the board. Each of the first two is a result as `yonder.tournaments.marks` writes it.
    provisional = models.CharField(max_length=20, blank=True)  # which counts only for pairing the next round
    reported = models.CharField(max_length=20, blank=True)  # by its players, for an arbiter to confirm
    is_unrated = models.BooleanField(default=False)  # a game that was too short for a rating officer
    scoresheet = models.CharField(max_length=ID_LENGTH, blank=True)  # an import, which can be deleted

    class Meta:
        ordering = ["board"]
        indexes = [GinIndex(name="pairing_guests", fields=["guests"], condition=~Q(guests=[]))]

    def __str__(self) -> str:
        return f"Board {self.board}"


class Leg(models.Model):
    """In each leg, everyone sits one seat further on."""

    pairing = models.ForeignKey(Pairing, models.CASCADE, related_name="legs", db_index=False)
    number = models.PositiveSmallIntegerField()  # from 0
    match = models.OneToOneField(Match, models.PROTECT, related_name="leg")
    is_noted = models.BooleanField(default=False)  # whether its ending has been acted on
    is_announced = models.BooleanField(default=True)  # whether its league, if any, has noted its start
    delays = models.JSONField(default=dict)  # by seat: the milliseconds that it waited for a place's claim

    class Meta:
        ordering = ["number"]
        indexes = [
            models.Index(name="leg_to_note", fields=["match"], condition=Q(is_noted=False)),
            models.Index(name="leg_to_announce", fields=["match"], condition=Q(is_announced=False)),
        ]
        constraints = [models.UniqueConstraint(name="one_leg_a_number", fields=["pairing", "number"])]
