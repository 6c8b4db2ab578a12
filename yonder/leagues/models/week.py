"""What comes up while a season runs: absences, stand-ins, warnings and cards."""

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import Q

from yonder.accounts.models import Player
from yonder.accounts.phrases import WithFacts
from yonder.leagues.models.leagues import League
from yonder.tournaments.models import Entry, Pairing, Tournament


class SanctionKind(models.TextChoices):
    WARNING = "warning", "a warning"
    YELLOW = "yellow", "a yellow card"
    RED = "red", "a red card"


class Absence(models.Model):
    """A round that a player will miss."""

    league = models.ForeignKey(League, models.CASCADE, related_name="absences", db_index=False)
    season = models.PositiveIntegerField()  # its number, as it may be the next
    round = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                name="one_absence_a_round", fields=["league", "season", "player", "round"]
            )
        ]


class Vacancy(models.Model):
    """A team's board for which a stand-in is sought, or was. The lists are of players' ids."""

    season = models.ForeignKey("Season", models.CASCADE, related_name="vacancies")
    pairing = models.ForeignKey(Pairing, models.CASCADE, related_name="+")
    board = models.PositiveSmallIntegerField()  # from 0
    team = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    asked = ArrayField(models.BigIntegerField(), default=list)
    declined = ArrayField(models.BigIntegerField(), default=list)
    next_at = models.DateTimeField(null=True)  # when to ask another; None once there is nobody left
    is_open = models.BooleanField(default=True)
    taken_by = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")

    class Meta:
        ordering = ["id"]
        verbose_name_plural = "vacancies"
        indexes = [models.Index(name="vacancy_open", fields=["season"], condition=Q(is_open=True))]


class Sanction(WithFacts):
    """A warning or a card, whose facts say what for. Only its player and the arbiters see it."""

    season = models.ForeignKey("Season", models.CASCADE, related_name="sanctions")
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="+")  # whose audit trail has it
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=10, choices=SanctionKind)
    at = models.DateTimeField(auto_now_add=True)
    rule = models.CharField(max_length=60, blank=True)  # what it follows from, unless an arbiter gave it
    status = models.CharField(max_length=10, default="stands")  # overturned, or lapsed with its cause
    appeal = models.TextField(blank=True)
    answer = models.TextField(blank=True)  # an arbiter's reason for letting it stand, or not

    class Meta:
        ordering = ["id"]

    @property
    def awaits_answer(self) -> bool:
        return self.status == "stands" and bool(self.appeal) and not self.answer
