from datetime import datetime

from django.conf import settings
from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import Q

from yonder.accounts.entrants import Entrant, Membership
from yonder.accounts.models import Player
from yonder.pairing.timetable import days_after
from yonder.tournaments.models import Competition, Entry, Tournament
from yonder.web import sizes

USER = settings.AUTH_USER_MODEL


class Newcomers(models.TextChoices):
    BOTTOM = "bottom", "At the bottom"
    RATING = "rating", "By rating"


class SeasonFormat(models.TextChoices):
    """Each is the slug of a tournament's format."""

    ROUND_ROBIN = "round_robin", "Round robin"
    SWISS = "swiss", "Swiss"


class SideStatus(models.TextChoices):
    IN = "in"
    OUT = "out"
    DISQUALIFIED = "disqualified"


class League(Competition):
    """A change to its settings holds from the next season, and one of who runs it at once."""

    format = models.CharField(max_length=20, choices=SeasonFormat, default="round_robin")
    rounds = models.PositiveSmallIntegerField(null=True)  # of a Swiss, if not what suits the field
    tiebreaks = ArrayField(models.CharField(max_length=20), null=True)  # if not the format's
    first_season = models.PositiveIntegerField(default=1)  # its number, for a league that moves in
    rule_book = models.TextField(blank=True)  # Markdown
    boards = models.PositiveSmallIntegerField(null=True)  # makes it a league of teams
    no_show_minutes = models.PositiveIntegerField(default=10)  # for live fixtures

    division_size = models.PositiveSmallIntegerField(default=8)
    promote = models.PositiveSmallIntegerField(default=2)
    newcomers = models.CharField(max_length=10, choices=Newcomers, default="bottom")
    is_open = models.BooleanField(default=True)
    opt_in = models.BooleanField(default=False)  # whether everyone must join again for each season

    zone = models.CharField(max_length=64, default="UTC")
    every_days = models.PositiveSmallIntegerField(null=True)  # from one season's start to the next
    season_days = models.PositiveSmallIntegerField(null=True)  # from its start to its deadline
    round_days = models.PositiveSmallIntegerField(default=0)  # from round to round; 0 is all at once
    next_at = models.DateTimeField(null=True)  # when the schedule starts the next season

    webhook = models.CharField(max_length=sizes.URL, blank=True)
    webhook_secret = models.CharField(max_length=64, blank=True)
    webhook_trouble = models.TextField(blank=True)

    class Meta:
        indexes = [models.Index(name="league_due", fields=["due_at"], condition=Q(due_at__isnull=False))]

    def latest_season(self) -> "Season | None":
        return self.seasons.last()

    def number_after(self, latest: "Season | None") -> int:
        return latest.number + 1 if latest else self.first_season

    @property
    def is_swiss(self) -> bool:
        return self.format == SeasonFormat.SWISS


class Side(Entrant):
    """A member, a pair or a team, through all its seasons and breaks. Each has a captain."""

    league = models.ForeignKey(League, models.CASCADE, related_name="sides")
    status = models.CharField(max_length=20, choices=SideStatus, default="in")
    is_removed = models.BooleanField(default=False)  # whether it is out by the organiser's hand
    moved_to = models.PositiveSmallIntegerField(null=True)  # by the organiser, in the draft

    class Meta:
        ordering = ["id"]


class SidePlayer(Membership):
    entrant = models.ForeignKey(Side, models.CASCADE, related_name="memberships", db_index=False)


class Enrolment(models.Model):
    """What a roster says of one person. Only the league's organisers see it."""

    league = models.ForeignKey(League, models.CASCADE, related_name="enrolments", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    name = models.CharField(max_length=sizes.NAME)  # by which the next upload finds them, whatever theirs is
    email = models.EmailField(blank=True)
    rating = models.PositiveSmallIntegerField(null=True)
    division = models.PositiveSmallIntegerField(null=True)  # for their first draw

    class Meta:
        constraints = [models.UniqueConstraint(name="one_enrolment_a_player", fields=["league", "player"])]


class RosterUpload(models.Model):
    """A roster that a job imports."""

    league = models.OneToOneField(League, models.CASCADE, related_name="+")
    by = models.ForeignKey(USER, models.CASCADE, related_name="+")
    rows = models.JSONField()  # until it has ended
    total = models.PositiveIntegerField()
    choices = models.JSONField()
    mail = models.BooleanField()
    status = models.CharField(max_length=10, default="running")  # and then done or failed
    problem = models.TextField(blank=True)

    @property
    def progress_key(self) -> str:
        return f"roster:{self.pk}"


class Season(models.Model):
    league = models.ForeignKey(League, models.PROTECT, related_name="seasons", db_index=False)
    number = models.PositiveIntegerField()
    started_at = models.DateTimeField()
    round_days = models.PositiveSmallIntegerField()
    deadline = models.DateTimeField(null=True)
    closed_at = models.DateTimeField(null=True)
    rule_book = models.TextField(blank=True)  # the league's, as it was at the start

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


class CalendarKey(models.Model):
    """The secret in the address of a member's calendar feed."""

    user = models.OneToOneField(USER, models.CASCADE, primary_key=True, related_name="+")
    secret = models.CharField(max_length=64, unique=True)
    # By event, a digest of what the feed last said and since when, in seconds, so that it can tell a change.
    served = models.JSONField(default=dict)
    revised = models.BigIntegerField(default=0)  # the latest of those times, which only ever rises
