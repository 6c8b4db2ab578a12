from collections.abc import Iterable, Mapping
from typing import Any

from django.conf import settings
from django.contrib.postgres.fields import ArrayField
from django.contrib.postgres.indexes import GinIndex
from django.db import models
from django.db.models import Q

from records.match_settings import MatchSettings
from records.models import ID_LENGTH, Match, new_match_id
from yonder.accounts.entrants import Entrant, Membership
from yonder.accounts.models import Player, User
from yonder.accounts.phrases import Common, Phrase, WithFacts
from yonder.pairing.crosstable import USUAL_SCORING, Scoring, games_behind
from yonder.web import sizes

USER = settings.AUTH_USER_MODEL


class ResultKind(models.TextChoices):
    PLAYED = "played"
    FORFEIT = "forfeit"
    VOID = "void"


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


class Venue(models.TextChoices):
    ONLINE = "online"
    OVER_THE_BOARD = "over_the_board", "Over the board"


def usual_points() -> dict[str, float]:
    return {name: getattr(USUAL_SCORING, name) for name in ("win", "draw", "loss", "bye")}


class TournamentStatus(models.TextChoices):
    REGISTRATION = "registration"
    RUNNING = "running"
    FINISHED = "finished"


class EntryStatus(models.TextChoices):
    ACTIVE = "active"
    WITHDRAWN = "withdrawn"
    DISQUALIFIED = "disqualified"


class Competition(models.Model):
    """What a tournament and a league both have."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_match_id, editable=False)
    name = models.CharField(max_length=sizes.TITLE)
    organiser = models.ForeignKey(USER, models.SET_NULL, null=True, related_name="+")
    arbiters: "models.ManyToManyField[User, Any]" = models.ManyToManyField(USER, blank=True, related_name="+")
    # Those who share a league, and so its divisions, with its organiser
    co_organisers: "models.ManyToManyField[User, Any]" = models.ManyToManyField(
        USER, blank=True, related_name="+"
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
    organiser = models.ForeignKey(USER, models.SET_NULL, null=True, related_name="+")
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


class PlayerDetails(models.Model):
    """What a rating officer asks about a player. The birth and the real name are for arbiters alone."""

    real_name = models.CharField(max_length=sizes.NAME, blank=True)  # of a member
    fide_id = models.CharField("FIDE id", max_length=11, blank=True)
    title = models.CharField(max_length=3, blank=True)
    federation = models.CharField(max_length=3, blank=True)
    sex = models.CharField(max_length=1, blank=True)  # m or w, as a TRF file has it
    born = models.CharField(max_length=10, blank=True)  # as much of 1990-05-17 as is known
    club = models.CharField(max_length=sizes.TEAM, blank=True)

    class Meta:
        abstract = True

    @property
    def details(self) -> dict[str, str]:
        return {name: getattr(self, name) for name in DETAILS}

    def may_be_born(self, born: str) -> bool:
        """Either date may be only a year, or unknown."""
        return born.startswith(self.born) or self.born.startswith(born)

    def take(self, details: Mapping[str, str]) -> None:
        for name in details.keys() & DETAILS:
            setattr(self, name, details[name])


DETAILS = ("real_name", "fide_id", "title", "federation", "sex", "born", "club")


class RegisteredPlayer(PlayerDetails):
    """One of the club's lasting register. An entry keeps the details that they had when it was made."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    rating = models.IntegerField(null=True)  # that they last played with

    @property
    def hint(self) -> str:
        """What tells them from a namesake."""
        facts = self.title, self.rating, self.club, self.federation, self.fide_id and f"FIDE {self.fide_id}"
        return " · ".join(str(one) for one in facts if one)


class Entry(Entrant, PlayerDetails):
    """A player, a pair, a team or one of the club's bots, in one tournament."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entries")
    number = models.PositiveSmallIntegerField()  # the start number, which is fixed once round 1 is paired
    namesake = models.PositiveSmallIntegerField(null=True)  # tells it from another entry of the same name
    bot = models.PositiveSmallIntegerField(null=True)  # its level
    bot_name = models.CharField(max_length=40, blank=True)
    rating = models.IntegerField(null=True)
    is_rating_set = models.BooleanField(default=False)  # by the organiser; else it is the club's at the start
    status = models.CharField(max_length=20, choices=EntryStatus, default="active")
    is_taken_out = models.BooleanField(default=False)  # by the organiser, and not at their own wish
    is_struck = models.BooleanField(default=False)  # a leaver whose results count for nobody
    checked_in = models.BooleanField(default=False)
    is_starter = models.BooleanField(default=False)  # whether it was in the field when round 1 was published
    byes = models.JSONField(default=dict)  # that were asked for: points by round
    given_byes = ArrayField(models.PositiveSmallIntegerField(), default=list)  # rounds of the organiser's
    table = models.PositiveSmallIntegerField(null=True)  # the board at which they always play

    class Meta:
        ordering = ["number"]
        verbose_name_plural = "entries"

    @property
    def label(self) -> str | Player | Phrase:
        name = self.bot_name or super().label
        return Common.NAMESAKE(name=name, number=self.namesake) if self.namesake else name

    @property
    def plays_online(self) -> bool:
        """A pair needs both its players, and a team plays on the boards that it can fill."""
        return bool(self.bot or (self.users and (self.team or all(one.user_id for one in self.players))))

    @property
    def speakers(self) -> list[int | None]:
        """The accounts that can withdraw it and agree on its times."""
        return [self.captain_user] if self.team else [*self.users]


class EntryPlayer(Membership):
    entrant = models.ForeignKey(Entry, models.CASCADE, related_name="memberships", db_index=False)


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


class Appointment(models.Model):
    """How far the players of a meeting have come with its time. The lists are of entries' ids."""

    pairing = models.ForeignKey(Pairing, models.CASCADE, related_name="+", db_index=False)
    board = models.PositiveSmallIntegerField()  # of teams, from 0
    offers = models.JSONField(default=dict)  # by entry, the times at which they could play
    starts_at = models.DateTimeField(null=True, db_index=True)  # the time agreed
    tried = ArrayField(
        models.BigIntegerField(), default=list
    )  # who meant to play, though the offers are gone
    heard = ArrayField(models.BigIntegerField(), default=list)  # who has written in the thread
    excused = ArrayField(models.BigIntegerField(), default=list)  # whose player is known to be away

    # After a substitution or an overturned forfeit, it can have later deadlines than its round.
    contact_by = models.DateTimeField(null=True)
    play_by = models.DateTimeField(null=True)
    is_checked = models.BooleanField(default=False)  # for silence
    silent = ArrayField(models.BigIntegerField(), default=list)  # the ids of the players who were
    reminded = ArrayField(models.TextField(), default=list)  # the keys of the reminders that have been sent

    class Meta:
        constraints = [models.UniqueConstraint(name="one_appointment_a_board", fields=["pairing", "board"])]


class FreeHours(models.Model):
    """When a member can usually play. Others see only where that overlaps with their own."""

    user = models.OneToOneField(USER, models.CASCADE, primary_key=True, related_name="+")
    zone = models.CharField(max_length=64)
    hours = ArrayField(models.PositiveSmallIntegerField())  # of the week, from Monday's first as 0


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
    by = models.ForeignKey(USER, models.DO_NOTHING, null=True, related_name="+", db_constraint=False)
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
