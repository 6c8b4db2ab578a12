from typing import Any

from django.conf import settings
from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import Q
from django.db.models.functions import Upper

from records.models import ID_LENGTH, Match, new_match_id
from yonder.accounts.models import User
from yonder.web import sizes

USER = settings.AUTH_USER_MODEL
FORMATS = {"swiss": "Swiss", "round_robin": "Round robin", "knockout": "Knockout", "arena": "Arena"}
STATUSES = ("registration", "running", "finished")
RESULTS = ("played", "forfeit", "void")
DEADLINE_RULES = {
    "draw": "Games still in play are drawn",
    "slower": "Games still in play are lost by whoever has used most time",
    "void": "Games still in play give no points",
}
LEAVER_RULES = {
    "forfeit": "Their results stand, and they forfeit the rest",
    "annul": "Their results are struck if they have played under half; otherwise they forfeit the rest",
}


class Tournament(models.Model):
    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_match_id, editable=False)
    name = models.CharField(max_length=sizes.TITLE)
    organiser = models.ForeignKey(USER, models.SET_NULL, null=True, related_name="+")
    arbiters: "models.ManyToManyField[User, Any]" = models.ManyToManyField(USER, blank=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True, db_index=True)

    game = models.CharField(max_length=40)
    options = models.JSONField(default=dict)
    clock = models.JSONField(null=True)
    rated = models.BooleanField(default=False)
    format = models.CharField(max_length=20, choices=FORMATS)
    rounds = models.PositiveSmallIntegerField(null=True)  # if not what suits the field
    cycles = models.PositiveSmallIntegerField(default=1)  # of a round robin
    minutes = models.PositiveIntegerField(null=True)  # of an arena
    legs = models.PositiveSmallIntegerField(default=1)
    tiebreaks = ArrayField(models.CharField(max_length=20))
    edition = models.PositiveSmallIntegerField(default=2026)
    leaver_rule = models.CharField(max_length=10, choices=LEAVER_RULES, default="forfeit")  # of a round robin
    rests_score = models.BooleanField(default=False)  # in a round robin that began with a point for a rest
    defaulted = ArrayField(models.CharField(max_length=20), default=list)  # settings that follow from others

    seeding = models.CharField(max_length=10, default="entry")
    cap = models.PositiveSmallIntegerField(null=True)
    is_open = models.BooleanField(default=True)  # whether members can enter themselves
    check_in = models.BooleanField(default=False)
    no_show_minutes = models.PositiveIntegerField(default=0)
    starts_at = models.DateTimeField(null=True)
    round_minutes = models.PositiveIntegerField(null=True)  # from one start to the next; None is by hand
    forbidden = models.JSONField(default=list)  # pairs of entries' ids

    # Only a league's division has these. Its rounds overlap, and its live games are played by appointment.
    is_division = models.BooleanField(default=False)
    rotation = models.JSONField(default=list)  # the {"game", "options"} of rounds 2, 3…; then it starts again
    has_teams = models.BooleanField(default=False)  # then each leg is a board, with players of its own
    vacations = models.BooleanField(default=True)
    deadline = models.DateTimeField(null=True)
    deadline_rule = models.CharField(max_length=10, choices=DEADLINE_RULES, default="draw")
    news_at = models.DateTimeField(null=True)  # of a change that its league has yet to take in

    status = models.CharField(max_length=20, choices=[(s, s) for s in STATUSES], default="registration")
    due_at = models.DateTimeField(null=True)  # when to look at it again, if no match ends before
    trouble = models.TextField(blank=True)  # why a scheduled round did not start

    class Meta:
        indexes = [
            models.Index(name="tournament_due", fields=["due_at"], condition=Q(due_at__isnull=False)),
            models.Index(name="tournament_news", fields=["news_at"], condition=Q(news_at__isnull=False)),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"/tournaments/{self.id}/"


class Entry(models.Model):
    """A member, a pair or a team of members, a bot, or only a name: someone who plays over the board."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entries")
    number = models.PositiveSmallIntegerField()  # the start number, which is fixed once round 1 is paired
    name = models.CharField(max_length=150)
    user = models.ForeignKey(USER, models.SET_NULL, null=True, related_name="+")
    partner = models.ForeignKey(USER, models.SET_NULL, null=True, related_name="+")
    squad = ArrayField(models.BigIntegerField(), default=list)  # a team in board order; `user` is its captain
    bot = models.PositiveSmallIntegerField(null=True)
    rating = models.IntegerField(null=True)
    is_rating_set = models.BooleanField(default=False)  # by the organiser; else it is the club's at the start
    status = models.CharField(
        max_length=20, choices=[(s, s) for s in ("active", "withdrawn", "disqualified")], default="active"
    )
    is_taken_out = models.BooleanField(default=False)  # by the organiser, and not at their own wish
    is_struck = models.BooleanField(default=False)  # a leaver whose results count for nobody
    checked_in = models.BooleanField(default=False)
    is_starter = models.BooleanField(default=False)  # whether it was in the field when round 1 was published
    byes = models.JSONField(default=dict)  # that were asked for: points by round
    given_byes = ArrayField(models.PositiveSmallIntegerField(), default=list)  # rounds of the organiser's

    class Meta:
        ordering = ["number"]
        verbose_name_plural = "entries"
        constraints = [models.UniqueConstraint("tournament", Upper("name"), name="one_entry_a_name")]

    def __str__(self) -> str:
        return self.name

    @property
    def users(self) -> list[int]:
        return [user for user in dict.fromkeys((self.user_id, self.partner_id, *self.squad)) if user]

    @property
    def plays_online(self) -> bool:
        return bool(self.user_id or self.bot)


class Round(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="+", db_index=False)
    number = models.PositiveSmallIntegerField()
    published_at = models.DateTimeField(null=True)  # until then it is a preview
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
    # In a division. The first two are by entry.
    lineups = models.JSONField(default=dict)  # a team's players by board, if not the first of its squad
    offers = models.JSONField(default=dict)  # the times at which they could play
    starts_at = models.DateTimeField(null=True)  # the time agreed
    tried = ArrayField(
        models.BigIntegerField(), default=list
    )  # who meant to play, though the offers are gone

    class Meta:
        ordering = ["board"]

    def __str__(self) -> str:
        return f"Board {self.board}"


class Leg(models.Model):
    """In each leg, everyone sits one seat further on."""

    pairing = models.ForeignKey(Pairing, models.CASCADE, related_name="legs", db_index=False)
    number = models.PositiveSmallIntegerField()  # from 0
    match = models.OneToOneField(Match, models.PROTECT, related_name="leg")
    is_noted = models.BooleanField(default=False)  # whether its ending has been acted on

    class Meta:
        ordering = ["number"]
        indexes = [models.Index(name="leg_to_note", fields=["match"], condition=Q(is_noted=False))]
        constraints = [models.UniqueConstraint(name="one_leg_a_number", fields=["pairing", "number"])]

    def __str__(self) -> str:
        return f"Leg {self.number + 1}"


class Decision(models.Model):
    """The audit trail. A trigger refuses every change, so it may name a pairing that has been undone."""

    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="decisions")
    at = models.DateTimeField(auto_now_add=True)
    by = models.ForeignKey(USER, models.DO_NOTHING, null=True, related_name="+", db_constraint=False)
    kind = models.CharField(max_length=20)
    summary = models.TextField()
    reason = models.TextField(blank=True)
    # The latest of a kind in RESULTS gives a pairing's result, in place of its first `legs` legs.
    pairing_number = models.BigIntegerField(null=True)
    ranks = ArrayField(models.SmallIntegerField(), default=list)  # in a forfeit, 1 for whoever appeared
    scores = ArrayField(models.FloatField(), default=list)  # teams' board points
    legs = models.PositiveSmallIntegerField(default=0)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.summary
