"""What a tournament and a league both have."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.conf import settings
from django.contrib.postgres.fields import ArrayField
from django.db import models

from records.match_settings import MatchSettings
from records.models import ID_LENGTH, new_match_id
from yonder.accounts.models import User
from yonder.pairing.crosstable import USUAL_SCORING, Scoring
from yonder.web import sizes


class DeadlineRule(models.TextChoices):
    DRAW = "draw", "Games still in play are drawn"
    SLOWER = "slower", "Games still in play are lost by whoever has used most time"
    VOID = "void", "Games still in play give no points"


class LeaverRule(models.TextChoices):
    FORFEIT = "forfeit", "Their results stand, and they forfeit the rest"
    ANNUL = (
        "annul",
        "Their results are struck if they have played under half; otherwise they forfeit the rest",
    )


class SilenceRule(models.TextChoices):
    WAIT = "wait", "They have until the deadline for playing"
    FORFEIT = "forfeit", "They forfeit"
    REPLACE = "replace", "An alternate is asked to take their board"


class PointsFor(models.TextChoices):
    PAIRING = "pairing", "The pairing as a whole"
    GAME = "game", "Each game or board"


def usual_points() -> dict[str, float]:
    return {name: getattr(USUAL_SCORING, name) for name in ("win", "draw", "loss", "bye")}


class Competition(models.Model):
    """What a tournament and a league both have."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_match_id, editable=False)
    name = models.CharField(max_length=sizes.TITLE)
    organiser = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    arbiters: "models.ManyToManyField[User, Any]" = models.ManyToManyField(
        settings.AUTH_USER_MODEL, blank=True, related_name="+"
    )
    # Those who share a league, and so its divisions, with its organiser
    co_organisers: "models.ManyToManyField[User, Any]" = models.ManyToManyField(
        settings.AUTH_USER_MODEL, blank=True, related_name="+"
    )
    created_at = models.DateTimeField(auto_now_add=True, db_index=True)

    game = models.CharField(max_length=40)
    options = models.JSONField(default=dict)
    rotation = models.JSONField(default=list)  # the {"game", "options"} of rounds 2, 3…; then it starts again
    clock = models.JSONField(null=True)
    rated = models.BooleanField(default=False)
    vacations = models.BooleanField(default=True)
    plans = models.BooleanField(default=True, db_default=True)  # whether conditional moves are allowed
    cycles = models.PositiveSmallIntegerField(default=1)  # of a round robin
    legs = models.PositiveSmallIntegerField(default=1)
    scoring = models.CharField(max_length=10, choices=PointsFor, default="pairing")
    points = models.JSONField(default=usual_points)
    deadline_rule = models.CharField(max_length=10, choices=DeadlineRule, default="draw")
    leaver_rule = models.CharField(max_length=10, choices=LeaverRule, default="forfeit")  # of a round robin
    # Only a league and its divisions have these. The hours count from a round's start.
    contact_hours = models.PositiveSmallIntegerField(null=True)
    play_hours = models.PositiveSmallIntegerField(null=True)
    silence_rule = models.CharField(max_length=10, choices=SilenceRule, default="wait")
    defaulted = ArrayField(models.CharField(max_length=20), default=list)  # settings that follow from others

    starts_at = models.DateTimeField(null=True)
    due_at = models.DateTimeField(null=True)  # when to look at it again, if no result comes before
    trouble = models.TextField(blank=True)  # why a scheduled round or season did not start

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"/{self._meta.app_label}/{self.id}/"

    @property
    def room(self) -> str:
        """Of its announcements. It is also the topic of its pages' sockets."""
        return f"{self._meta.app_label}/{self.id}"

    @property
    def games(self) -> list[dict[str, Any]]:
        return [{"game": self.game, "options": self.options}, *self.rotation]

    @property
    def worth(self) -> Scoring:
        """What its results give."""
        return Scoring(**{**self.points, "games": self.legs if self.scoring == PointsFor.GAME else 1})

    def organiser_ids(self) -> list[int | None]:
        return [self.organiser_id, *self.co_organisers.values_list("pk", flat=True)]

    def match_settings(self, turn: int = 0) -> MatchSettings:
        """Of the matches at one turn of the rotation."""
        game = self.games[turn % len(self.games)]
        return MatchSettings.checked(
            game["game"], game.get("options"), self.clock, self.rated, self.vacations, self.plans
        )

    def assign(self, fields: Mapping[str, Any], with_defaults: Iterable[str]) -> None:
        """None for a setting that follows from others makes it follow again. People are left out."""
        self.defaulted = [
            name
            for name in with_defaults
            if (fields[name] is None if name in fields else name in self.defaulted)
        ]
        for name in fields.keys() - {"arbiters", "co_organisers"}:
            setattr(self, name, fields[name])
