from datetime import datetime

from django.conf import settings
from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import Q

from yonder.accounts.entrants import Entrant, Membership
from yonder.accounts.models import Player
from yonder.accounts.phrases import WithFacts
from yonder.pairing.timetable import days_after
from yonder.study.models import Import
from yonder.tournaments.models import Competition, Entry, Pairing, Tournament
from yonder.web import sizes

USER = settings.AUTH_USER_MODEL


class Newcomers(models.TextChoices):
    BOTTOM = "bottom", "At the bottom"
    RATING = "rating", "By rating"


class SeasonFormat(models.TextChoices):
    ROUND_ROBIN = "round_robin", "Round robin"
    SWISS = "swiss", "Swiss"
    GROUPS = "groups", "Seeded groups, then a final"


class FinalFormat(models.TextChoices):
    """Each is the slug of a tournament's format."""

    ROUND_ROBIN = "round_robin", "A final group"
    KNOCKOUT = "knockout", "A knockout"


class GroupSeeding(models.TextChoices):
    RATING = "rating", "By rating"
    TABLE = "table", "By the last season"


class WebhookFormat(models.TextChoices):
    JSON = "json", "Yonder's own JSON"
    DISCORD = "discord", "Messages for Discord"
    SLACK = "slack", "Messages for Slack"


class Offence(models.TextChoices):
    SILENCE = "silence", "Making no contact by the deadline"
    NO_SHOW = "no_show", "Not turning up"


class SanctionKind(models.TextChoices):
    WARNING = "warning", "a warning"
    YELLOW = "yellow", "a yellow card"
    RED = "red", "a red card"


class ApplicantRole(models.TextChoices):
    EITHER = "either", "In a team, or else as an alternate"
    TEAM = "team", "Only in a team"
    ALTERNATE = "alternate", "Only as an alternate"


class SideStatus(models.TextChoices):
    IN = "in"
    OUT = "out"
    DISQUALIFIED = "disqualified"


class League(Competition):
    """A change to its settings holds from the next season, and one of who runs it at once."""

    format = models.CharField(max_length=20, choices=SeasonFormat, default="round_robin")
    rounds = models.PositiveSmallIntegerField(null=True)  # of a Swiss, if not what suits the field
    tiebreaks = ArrayField(models.CharField(max_length=20), null=True)  # if not the format's
    final = models.CharField(max_length=20, choices=FinalFormat, default="round_robin")  # after groups
    final_days = models.PositiveSmallIntegerField(null=True)  # if not as many as the groups get
    seeding = models.CharField(max_length=10, choices=GroupSeeding, default="rating")  # of groups
    first_season = models.PositiveIntegerField(default=1)  # its number, for a league that moves in
    rule_book = models.TextField(blank=True)  # Markdown
    boards = models.PositiveSmallIntegerField(null=True)  # makes it a league of teams
    no_show_minutes = models.PositiveIntegerField(default=10)  # for live fixtures

    division_size = models.PositiveSmallIntegerField(default=8)
    promote = models.PositiveSmallIntegerField(default=2)
    newcomers = models.CharField(max_length=10, choices=Newcomers, default="bottom")
    is_open = models.BooleanField(default=True)
    opt_in = models.BooleanField(default=False)  # whether everyone must join again for each season

    takes_solo = models.BooleanField(default=False)  # whether players can sign up without a team
    questions = ArrayField(models.CharField(max_length=sizes.TITLE), default=list)  # to those who do
    needs_approval = models.BooleanField(default=True)
    most_teams = models.PositiveSmallIntegerField(null=True)  # past which they wait
    proposal = models.JSONField(default=list)  # teams of them, as {"name", "applicants"}
    has_alternates = models.BooleanField(default=False)  # who stand in for any team's absent players
    alternate_minutes = models.PositiveIntegerField(default=120)  # before the next is asked too

    warns_for = ArrayField(models.CharField(max_length=10, choices=Offence), default=list)
    warnings_per_card = models.PositiveSmallIntegerField(null=True, default=2)  # in one season; None is never
    cards_per_red = models.PositiveSmallIntegerField(null=True, default=2)

    zone = models.CharField(max_length=64, default="UTC")
    every_days = models.PositiveSmallIntegerField(null=True)  # from one season's start to the next
    season_days = models.PositiveSmallIntegerField(null=True)  # from its start to its deadline
    round_days = models.PositiveSmallIntegerField(default=0)  # from round to round; 0 is all at once
    next_at = models.DateTimeField(null=True)  # when the schedule starts the next season

    webhook = models.CharField(max_length=sizes.URL, blank=True)
    webhook_format = models.CharField(max_length=10, choices=WebhookFormat, default="json")
    webhook_secret = models.CharField(max_length=64, blank=True)
    webhook_trouble = models.TextField(blank=True)

    class Meta:
        indexes = [models.Index(name="league_due", fields=["due_at"], condition=Q(due_at__isnull=False))]

    def latest_season(self) -> "Season | None":
        return self.seasons.last()

    def has_played(self) -> bool:
        """Whether a season has started in this club."""
        return self.seasons.filter(imported=None).exists()

    def number_after(self, latest: "Season | None") -> int:
        return max(latest.number + 1 if latest else 0, self.first_season)

    @property
    def is_swiss(self) -> bool:
        return self.format == SeasonFormat.SWISS

    @property
    def takes_applicants(self) -> bool:
        return self.takes_solo or self.has_alternates

    @property
    def has_groups(self) -> bool:
        return self.format == SeasonFormat.GROUPS

    @property
    def division_format(self) -> str:
        """The slug of a tournament's format."""
        return SeasonFormat.ROUND_ROBIN.value if self.has_groups else self.format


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


class Upload(models.Model):
    """A table that a job imports."""

    by = models.ForeignKey(USER, models.CASCADE, related_name="+")
    rows = models.JSONField()  # until it has ended
    total = models.PositiveIntegerField()
    choices = models.JSONField()
    status = models.CharField(max_length=10, default="running")  # and then done or failed
    problem = models.TextField(blank=True)

    class Meta:
        abstract = True

    @property
    def progress_key(self) -> str:
        return f"{self._meta.model_name}:{self.pk}"


class RosterUpload(Upload):
    league = models.OneToOneField(League, models.CASCADE, related_name="+")
    mail = models.BooleanField()


class HistoryUpload(Upload):
    league = models.OneToOneField(League, models.CASCADE, related_name="+")


class HistoryImport(models.Model):
    """The seasons that came in one file, and so are undone together."""

    league = models.ForeignKey(League, models.CASCADE, related_name="imports")
    at = models.DateTimeField(auto_now_add=True)
    has_entered = models.BooleanField(default=False)  # the sides of its last season, for the next
    levels = models.JSONField(default=dict)  # the order of its divisions, which holds for later files too

    class Meta:
        ordering = ["id"]


class NameSpelling(models.Model):
    """Another name that a history has for a player or a team, which holds for later files too."""

    league = models.ForeignKey(League, models.CASCADE, related_name="spellings")
    name = models.TextField()
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    team = models.ForeignKey(Side, models.CASCADE, null=True, related_name="+")


class GameFile(models.Model):
    """An import of games, which a job then attaches to a league's past results."""

    league = models.OneToOneField(League, models.CASCADE, related_name="+")
    source = models.ForeignKey(Import, models.CASCADE, related_name="+")
    season = models.PositiveIntegerField(null=True)  # its number, if all the games are of one
    is_done = models.BooleanField(default=False)
    attached = models.PositiveIntegerField(default=0)
    left = models.JSONField(default=dict)  # by match, why it was not attached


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
