"""A tournament's settings and state, and the series that it can be in."""

from django.conf import settings
from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import Q

from records.models import ID_LENGTH, new_match_id
from yonder.tournaments.models.competitions import Competition
from yonder.web import sizes


class Venue(models.TextChoices):
    ONLINE = "online"
    OVER_THE_BOARD = "over_the_board", "Over the board"


class TournamentStatus(models.TextChoices):
    REGISTRATION = "registration"
    RUNNING = "running"
    FINISHED = "finished"


class Policy(models.Model):
    """How a tournament is run. A league sets these for its divisions, and any other has none of them."""

    # Its entries, seeds, rounds, settings and titles are its league's.
    is_managed = models.BooleanField(default=False)
    # A round can start while results of the last are missing.
    rounds_overlap = models.BooleanField(default=False)
    # Each pairing has a page, where the players of a live game agree on a time and can claim a no-show.
    # By correspondence, a first move may take as long as the clock allows.
    has_fixtures = models.BooleanField(default=False)
    # Whoever withdraws forfeits their open games at once, in place of finishing them.
    leavers_forfeit = models.BooleanField(default=False)
    # It was played elsewhere, so it has past results in the place of matches.
    is_imported = models.BooleanField(default=False)

    class Meta:
        abstract = True


class Series(models.Model):
    """Tournaments with one table over them all."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_match_id, editable=False)
    name = models.CharField(max_length=sizes.TITLE)
    organiser = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    best = models.PositiveSmallIntegerField(null=True)  # how many of a player's results count, if not all

    class Meta:
        verbose_name_plural = "series"

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"/series/{self.id}/"


class Tournament(Competition, Policy):
    format = models.CharField(max_length=20)  # the slug of one of `yonder.tournaments.formats`
    rounds = models.PositiveSmallIntegerField(null=True)  # if not what suits the field
    minutes = models.PositiveIntegerField(null=True)  # of an arena
    has_teams = models.BooleanField(default=False)  # then each leg is a board, with players of its own
    tiebreaks = ArrayField(models.CharField(max_length=20))
    edition = models.PositiveSmallIntegerField(default=2026)
    rests_score = models.BooleanField(default=False)  # in a round robin that began with a point for a rest

    seeding = models.CharField(max_length=10, default="entry")
    cap = models.PositiveSmallIntegerField(null=True)
    is_open = models.BooleanField(default=True)  # whether members can enter themselves
    check_in = models.BooleanField(default=False)
    no_show_minutes = models.PositiveIntegerField(default=0)
    round_minutes = models.PositiveIntegerField(null=True)  # from one start to the next; None is by hand
    deadline = models.DateTimeField(null=True)
    forbidden = models.JSONField(default=list)  # pairs of entries' ids

    venue = models.CharField(max_length=20, choices=Venue, default="online")
    accelerated = models.BooleanField(default=False)  # of a Swiss
    keizer = models.JSONField(default=dict)  # those of its figures that are not the usual ones
    report = models.JSONField(default=dict)  # what a TRF file says of the event, beside its results
    players_report = models.BooleanField(default=False)  # their results, by the codes on their slips
    prizes = models.JSONField(default=list)
    series = models.ForeignKey(Series, models.SET_NULL, null=True, related_name="tournaments")

    status = models.CharField(max_length=20, choices=TournamentStatus, default="registration")
    news_at = models.DateTimeField(null=True)  # of a change that its league has yet to take in
    # While its job is to pair the next round: since when, and whether to publish it or make a preview.
    pairing_since = models.DateTimeField(null=True)
    pairing_publishes = models.BooleanField(default=True, db_default=True)

    class Meta:
        indexes = [
            models.Index(name="tournament_due", fields=["due_at"], condition=Q(due_at__isnull=False)),
            models.Index(name="tournament_news", fields=["news_at"], condition=Q(news_at__isnull=False)),
        ]

    @property
    def is_over_the_board(self) -> bool:
        return self.venue == Venue.OVER_THE_BOARD
