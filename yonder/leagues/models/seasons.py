"""Seasons, their divisions, and each side's place in them."""

from datetime import datetime

from django.db import models

from yonder.leagues.models.imports import (
    HistoryImport,
)
from yonder.leagues.models.leagues import (
    FinalFormat,
    League,
)
from yonder.leagues.models.people import Side
from yonder.pairing.timetable import days_after
from yonder.tournaments.models import Entry, Tournament
from yonder.web import sizes


class Season(models.Model):
    league = models.ForeignKey(League, models.PROTECT, related_name="seasons", db_index=False)
    number = models.PositiveIntegerField()
    started_at = models.DateTimeField()
    round_days = models.PositiveSmallIntegerField()
    deadline = models.DateTimeField(null=True)  # of its groups, until their final starts
    closed_at = models.DateTimeField(null=True)
    rule_book = models.TextField(blank=True)  # the league's, as it was at the start
    conduct = models.JSONField(default=dict)  # and its settings for warnings and cards
    # Only where it has groups
    final = models.CharField(max_length=20, choices=FinalFormat, blank=True)
    final_days = models.PositiveSmallIntegerField(null=True)
    final_started_at = models.DateTimeField(null=True)
    # Only where it was played elsewhere. Its times are then those of the import.
    imported = models.ForeignKey(HistoryImport, models.PROTECT, null=True, related_name="seasons")
    digest = models.CharField(max_length=64, blank=True)  # of its rows, and then of its points and tie-breaks

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(name="one_season_a_number", fields=["league", "number"])]

    def __str__(self) -> str:
        return f"Season {self.number}"

    def get_absolute_url(self) -> str:
        return f"/leagues/{self.league_id}/seasons/{self.number}/"

    @property
    def is_in_groups(self) -> bool:
        return bool(self.final and not self.final_started_at)

    @property
    def rounds_began_at(self) -> datetime:
        return self.final_started_at or self.started_at

    def round_due(self, number: int) -> datetime:
        return days_after(self.rounds_began_at, (number - 1) * self.round_days, self.league.zone)


class Division(models.Model):
    """A final is level 1, and its groups all share level 2."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="divisions", db_index=False)
    level = models.PositiveSmallIntegerField()
    own_name = models.CharField(max_length=sizes.DIVISION_NAME, blank=True)
    tournament = models.OneToOneField(Tournament, models.PROTECT, related_name="division")
    up = models.PositiveSmallIntegerField()  # how many can be promoted from it, or go on to the final
    posted = models.JSONField(default=dict)  # the results and times that the webhook was last given

    class Meta:
        ordering = ["level", "id"]
        constraints = [
            models.UniqueConstraint(name="one_division_a_name", fields=["season", "level", "own_name"])
        ]

    @property
    def name(self) -> str:
        return self.own_name or f"Division {self.level}"

    @property
    def name_in_sentence(self) -> str:
        return self.own_name or self.name.lower()

    @property
    def is_group(self) -> bool:
        return bool(self.season.final) and self.level > 1


class Place(models.Model):
    """A side in a season."""

    division = models.ForeignKey(Division, models.CASCADE, related_name="places")
    side = models.ForeignKey(Side, models.PROTECT, related_name="places")
    entry = models.OneToOneField(Entry, models.PROTECT, related_name="+")
    has_left = models.BooleanField(default=False)  # the league, after its last game but before the season's
    # What the next season or the final was drawn from. A later correction changes only the projection.
    drawn_rank = models.PositiveSmallIntegerField(null=True)
    drawn_move = models.SmallIntegerField(null=True)

    # The projection of its division's standings
    rank = models.PositiveSmallIntegerField()
    move = models.SmallIntegerField(default=0)  # -1 in the promotion zone, and 1 in the relegation zone
    has_scored = models.BooleanField(default=False)  # in play, and not by a bye or a forfeit
    is_champion = models.BooleanField(default=False)  # once the season has closed
    figures = models.JSONField(default=dict)

    class Meta:
        ordering = ["rank"]

    @property
    def has_left_season(self) -> bool:
        return self.has_left or self.entry.status != "active"

    @property
    def may_win(self) -> bool:
        """A title or a promotion."""
        return self.has_scored and not self.has_left_season
