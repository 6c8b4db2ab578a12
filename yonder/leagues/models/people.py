"""Who is in a league, is on its roster, or has signed up."""

from django.contrib.postgres.fields import ArrayField
from django.db import models

from yonder.accounts.entrants import Entrant, Membership
from yonder.accounts.models import Player
from yonder.leagues.models.leagues import League
from yonder.web import sizes


class SideStatus(models.TextChoices):
    IN = "in"
    OUT = "out"
    DISQUALIFIED = "disqualified"


class ApplicantRole(models.TextChoices):
    EITHER = "either", "In a team, or else as an alternate"
    TEAM = "team", "Only in a team"
    ALTERNATE = "alternate", "Only as an alternate"


class Side(Entrant):
    """A member, a pair or a team, through all its seasons and breaks. Each has a captain."""

    league = models.ForeignKey(League, models.CASCADE, related_name="sides")
    status = models.CharField(max_length=20, choices=SideStatus, default="in")
    is_removed = models.BooleanField(default=False)  # whether it is out by the organiser's hand
    moved_to = models.PositiveSmallIntegerField(null=True)  # by the organiser, in the draft
    is_imported = models.BooleanField(default=False)  # made by a history, and since then entered by nobody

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


class Applicant(models.Model):
    """Someone who has signed up without a team. Only they and the organisers see this."""

    league = models.ForeignKey(League, models.CASCADE, related_name="applicants", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    status = models.CharField(max_length=10, default="pending")  # approved, declined, and at last placed
    role = models.CharField(max_length=10, choices=ApplicantRole, default="either")
    is_left_over = models.BooleanField(default=False)  # when teams were made
    stated_rating = models.PositiveSmallIntegerField(null=True)
    rating = models.PositiveSmallIntegerField(null=True)  # the organiser's word, or what they were placed by
    answers = models.JSONField(default=dict)  # by question
    may_captain = models.BooleanField(default=False)
    with_players = ArrayField(models.BigIntegerField(), default=list)
    not_with_players = ArrayField(models.BigIntegerField(), default=list)

    class Meta:
        ordering = ["id"]  # which is that of the waiting list
        constraints = [models.UniqueConstraint(name="one_application_a_player", fields=["league", "player"])]

    @property
    def wished_with(self) -> list[str]:
        return [player.name for player in Player.objects.filter(pk__in=self.with_players)]

    @property
    def wished_not_with(self) -> list[str]:
        return [player.name for player in Player.objects.filter(pk__in=self.not_with_players)]
