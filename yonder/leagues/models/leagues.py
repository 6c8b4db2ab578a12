"""A league's settings."""

from typing import TYPE_CHECKING

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import Q

from yonder.tournaments.models import Competition
from yonder.web import sizes

if TYPE_CHECKING:
    from yonder.leagues.models.seasons import Season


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
