from datetime import datetime
from typing import Any

from django.conf import settings
from django.contrib.postgres.fields import ArrayField
from django.contrib.postgres.indexes import GinIndex
from django.db import models
from django.db.models import Q

from records.models import ID_LENGTH, new_match_id
from yonder.accounts.models import User
from yonder.pairing.timetable import days_after
from yonder.tournaments.models import DEADLINE_RULES, LEAVER_RULES, Entry, Tournament
from yonder.web import sizes

USER = settings.AUTH_USER_MODEL
NEWCOMERS = {"bottom": "At the bottom", "rating": "By rating"}
SIDE_STATUSES = ("in", "out", "disqualified")


class League(models.Model):
    """A change to its settings holds from the next season, and one of its organiser or arbiters at once."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_match_id, editable=False)
    name = models.CharField(max_length=sizes.TITLE)
    organiser = models.ForeignKey(USER, models.SET_NULL, null=True, related_name="+")
    arbiters: "models.ManyToManyField[User, Any]" = models.ManyToManyField(USER, blank=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True, db_index=True)

    game = models.CharField(max_length=40)
    options = models.JSONField(default=dict)
    rotation = models.JSONField(default=list)  # the {"game", "options"} that follow it, round by round
    clock = models.JSONField(null=True)
    rated = models.BooleanField(default=False)
    vacations = models.BooleanField(default=True)
    cycles = models.PositiveSmallIntegerField(default=1)
    legs = models.PositiveSmallIntegerField(default=1)
    boards = models.PositiveSmallIntegerField(null=True)  # makes it a league of teams
    no_show_minutes = models.PositiveIntegerField(default=10)  # for live fixtures
    defaulted = ArrayField(models.CharField(max_length=20), default=list)  # settings that follow from others

    division_size = models.PositiveSmallIntegerField(default=8)
    promote = models.PositiveSmallIntegerField(default=2)
    newcomers = models.CharField(max_length=10, choices=NEWCOMERS, default="bottom")
    is_open = models.BooleanField(default=True)
    opt_in = models.BooleanField(default=False)  # whether everyone must join again for each season
    deadline_rule = models.CharField(max_length=10, choices=DEADLINE_RULES, default="draw")
    leaver_rule = models.CharField(max_length=10, choices=LEAVER_RULES, default="forfeit")

    zone = models.CharField(max_length=64, default="UTC")
    starts_at = models.DateTimeField(null=True)
    every_days = models.PositiveSmallIntegerField(null=True)  # from one season's start to the next
    season_days = models.PositiveSmallIntegerField(null=True)  # from its start to its deadline
    round_days = models.PositiveSmallIntegerField(default=0)  # from round to round; 0 is all at once

    webhook = models.CharField(max_length=sizes.URL, blank=True)
    webhook_secret = models.CharField(max_length=64, blank=True)
    webhook_trouble = models.TextField(blank=True)

    next_at = models.DateTimeField(null=True)  # when the schedule starts the next season
    due_at = models.DateTimeField(null=True)  # when to look at it again, if no result comes before
    trouble = models.TextField(blank=True)  # why a scheduled season did not start

    class Meta:
        indexes = [models.Index(name="league_due", fields=["due_at"], condition=Q(due_at__isnull=False))]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"/leagues/{self.id}/"

    @property
    def games(self) -> list[dict[str, Any]]:
        return [{"game": self.game, "options": self.options}, *self.rotation]

    def latest_season(self) -> "Season | None":
        return self.seasons.last()


class Side(models.Model):
    """A member, a pair or a team, through all its seasons and breaks."""

    league = models.ForeignKey(League, models.CASCADE, related_name="sides")
    team = models.CharField(max_length=sizes.TEAM, blank=True)
    captain = models.ForeignKey(USER, models.PROTECT, related_name="+")
    players = ArrayField(models.BigIntegerField())  # in board order, and then the substitutes
    status = models.CharField(max_length=20, choices=[(s, s) for s in SIDE_STATUSES], default="in")
    is_removed = models.BooleanField(default=False)  # whether it is out by the organiser's hand
    moved_to = models.PositiveSmallIntegerField(null=True)  # by the organiser, in the draft

    class Meta:
        ordering = ["id"]
        indexes = [GinIndex(name="side_by_player", fields=["players"])]

    def __str__(self) -> str:
        return self.team or f"Side {self.pk}"


class Season(models.Model):
    league = models.ForeignKey(League, models.PROTECT, related_name="seasons", db_index=False)
    number = models.PositiveIntegerField()
    started_at = models.DateTimeField()
    round_days = models.PositiveSmallIntegerField()
    deadline = models.DateTimeField(null=True)
    closed_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(name="one_season_a_number", fields=["league", "number"])]

    def __str__(self) -> str:
        return f"Season {self.number}"

    def get_absolute_url(self) -> str:
        return f"/leagues/{self.league_id}/seasons/{self.number}/"

    def round_due(self, number: int) -> datetime:
        return days_after(self.started_at, (number - 1) * self.round_days, self.league.zone)


class Division(models.Model):
    season = models.ForeignKey(Season, models.CASCADE, related_name="divisions", db_index=False)
    level = models.PositiveSmallIntegerField()
    tournament = models.OneToOneField(Tournament, models.PROTECT, related_name="division")
    up = models.PositiveSmallIntegerField()  # how many can be promoted from it
    posted = models.JSONField(default=dict)  # by pairing, the result that the webhook was last given

    class Meta:
        ordering = ["level"]
        constraints = [models.UniqueConstraint(name="one_division_a_level", fields=["season", "level"])]

    def __str__(self) -> str:
        return f"Division {self.level}"


class Place(models.Model):
    """A side in a season."""

    division = models.ForeignKey(Division, models.CASCADE, related_name="places")
    side = models.ForeignKey(Side, models.PROTECT, related_name="places")
    entry = models.OneToOneField(Entry, models.PROTECT, related_name="+")
    has_left = models.BooleanField(default=False)  # the league, after its last game but before the season's
    # What the next season was drawn from. A later correction changes only the projection.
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

    def __str__(self) -> str:
        return f"Place {self.rank}"

    @property
    def has_left_season(self) -> bool:
        return self.has_left or self.entry.status != "active"

    @property
    def may_win(self) -> bool:
        """A title or a promotion."""
        return self.has_scored and not self.has_left_season


class Delivery(models.Model):
    """What waits to be posted to a league's webhook."""

    league = models.ForeignKey(League, models.CASCADE, related_name="deliveries")
    body = models.JSONField()
    attempts = models.PositiveSmallIntegerField(default=0)
    due_at = models.DateTimeField(db_index=True)

    class Meta:
        ordering = ["id"]
        verbose_name_plural = "deliveries"

    def __str__(self) -> str:
        return f"Delivery {self.pk}"


class CalendarKey(models.Model):
    """The secret in the address of a member's calendar feed."""

    user = models.OneToOneField(USER, models.CASCADE, primary_key=True, related_name="+")
    secret = models.CharField(max_length=64, unique=True)
    # By event, a digest of what the feed last said and since when, in seconds, so that it can tell a change.
    served = models.JSONField(default=dict)
    revised = models.BigIntegerField(default=0)  # the latest of those times, which only ever rises

    def __str__(self) -> str:
        return f"Calendar of user {self.user_id}"
