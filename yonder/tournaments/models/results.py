"""The results that follow from no match: a history's, and arbiters' decisions."""

from django.conf import settings
from django.contrib.postgres.fields import ArrayField
from django.db import models

from records.models import ID_LENGTH
from yonder.accounts.models import Player
from yonder.accounts.phrases import WithFacts
from yonder.pairing.crosstable import games_behind
from yonder.tournaments.models.rounds import Pairing
from yonder.tournaments.models.tournaments import Tournament


class ResultKind(models.TextChoices):
    PLAYED = "played"
    FORFEIT = "forfeit"
    VOID = "void"


class PastResult(models.Model):
    """A row of a league's history: one game of a pairing, or the score of several."""

    pairing = models.ForeignKey(Pairing, models.CASCADE, related_name="+")
    is_swapped = models.BooleanField()  # whether the pairing's second entry is its first
    kind = models.CharField(max_length=10, choices=ResultKind)
    scores = ArrayField(models.FloatField())  # at 1 a game
    written = models.CharField(max_length=40)  # which may be the game's own score, such as 412-388
    date = models.CharField(max_length=40, blank=True)  # as the file has it
    # Only a team's board has these.
    first = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    second = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    matches = ArrayField(
        models.CharField(max_length=ID_LENGTH), default=list
    )  # imports, which can be deleted

    class Meta:
        ordering = ["id"]

    @property
    def is_board(self) -> bool:
        return bool(self.first_id or self.second_id)

    def shares(self, side: int) -> list[float | None]:
        """What one of its sides has of each game, or None for one that it lost unplayed."""
        own, other = self.scores[side], self.scores[1 - side]
        if self.kind == ResultKind.PLAYED:
            return [*games_behind(own, other)]
        if self.kind == ResultKind.VOID:
            return []
        return [1.0] * round(own) + [None] * round(other) or [None]


class Decision(WithFacts):
    """The audit trail. A trigger refuses every change, so it may name a pairing that has been undone."""

    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="decisions")
    at = models.DateTimeField(auto_now_add=True)
    by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.DO_NOTHING, null=True, related_name="+", db_constraint=False
    )
    kind = models.CharField(max_length=20)
    reason = models.TextField(blank=True)  # in someone's own words. The club's own is the fact `reason`.
    # The latest of a ResultKind gives a pairing's result, in place of its first `legs` legs.
    pairing_number = models.BigIntegerField(null=True)
    ranks = ArrayField(models.SmallIntegerField(), default=list)  # in a forfeit, 1 for whoever appeared
    scores = ArrayField(models.FloatField(), default=list)  # teams' board points
    legs = models.PositiveSmallIntegerField(default=0)
    board = models.PositiveSmallIntegerField(null=True)  # from 0, if it is about only one of a team fixture
    private_to = models.BigIntegerField(
        null=True
    )  # the id of the only player who sees it, beside the arbiters

    class Meta:
        ordering = ["id"]

    @property
    def why(self) -> str:
        return self.reason or str(self.phrase.facts.get("reason", ""))
