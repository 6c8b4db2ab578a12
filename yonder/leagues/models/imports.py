"""Rosters, histories and files of games that are brought in."""

from django.conf import settings
from django.db import models

from yonder.accounts.models import Player
from yonder.leagues.models.leagues import League
from yonder.leagues.models.people import Side
from yonder.study.models import Import


class Upload(models.Model):
    """A table that a job imports."""

    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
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
