"""Who takes part, and the club's register of those who play over the board."""

from collections.abc import Mapping

from django.contrib.postgres.fields import ArrayField
from django.db import models

from yonder.accounts.entrants import Entrant, Membership
from yonder.accounts.models import Player
from yonder.accounts.phrases import Common, Phrase
from yonder.tournaments.models.tournaments import Tournament
from yonder.web import sizes


class EntryStatus(models.TextChoices):
    ACTIVE = "active"
    WITHDRAWN = "withdrawn"
    DISQUALIFIED = "disqualified"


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
