from typing import Any

from django.conf import settings
from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import Q

from records.models import ID_LENGTH, VISIBILITIES, Match, new_match_id
from records.notes import note
from yonder.accounts.models import User
from yonder.web import sizes

USER = settings.AUTH_USER_MODEL


def one_of(*names: str) -> list[tuple[str, str]]:
    return [(name, name) for name in names]


class Study(models.Model):
    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_match_id, editable=False)
    title = models.CharField(max_length=sizes.TITLE)
    owner = models.ForeignKey(USER, models.SET_NULL, null=True, related_name="+")
    contributors: "models.ManyToManyField[User, Any]" = models.ManyToManyField(
        USER, blank=True, related_name="+"
    )
    readers: "models.ManyToManyField[User, Any]" = models.ManyToManyField(USER, blank=True, related_name="+")
    visibility = models.CharField(max_length=10, choices=one_of(*VISIBILITIES), default="unlisted")
    origin = models.CharField(max_length=64, blank=True)  # so that a second import of its file finds it again
    presenter = models.JSONField(
        null=True, blank=True
    )  # who presents, and the chapter and node that they show
    created_at = models.DateTimeField(auto_now_add=True, db_index=True)

    class Meta:
        verbose_name_plural = "studies"

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return f"/studies/{self.id}/"


class Chapter(models.Model):
    study = models.ForeignKey(Study, models.CASCADE, related_name="chapters")
    match = models.ForeignKey(Match, models.CASCADE, related_name="chapters")
    title = models.CharField(max_length=sizes.TITLE)
    is_quiz = models.BooleanField(default=False)
    origin = models.CharField(max_length=64, blank=True)  # as for a study
    rank = models.IntegerField()

    class Meta:
        ordering = ["rank"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return f"/studies/{self.study_id}/{self.pk}/"


class Note(models.Model):
    """The fields of `records.notes.note.Note`. In a chapter, the study says who sees it."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="notes")
    chapter = models.ForeignKey(Chapter, models.CASCADE, null=True, related_name="notes")
    author = models.ForeignKey(USER, models.SET_NULL, null=True, related_name="+")
    credit = models.CharField(max_length=255, blank=True)  # who wrote it, if it was imported or cloned
    seq = models.PositiveIntegerField()
    # Rows go only with their match or chapter, all at once.
    parent = models.ForeignKey("self", models.DO_NOTHING, null=True, related_name="+")
    ply = models.PositiveSmallIntegerField(null=True)
    rank = models.IntegerField()  # among the variations from one position
    moves = models.JSONField(default=list)
    actors = models.JSONField(default=list)
    text = models.TextField(blank=True)
    glyphs = models.JSONField(default=list)
    marks = models.JSONField(default=list)
    commands = models.JSONField(default=dict)
    visibility = models.CharField(max_length=10, choices=one_of(*note.VISIBILITIES))
    shared_with = ArrayField(models.BigIntegerField(), default=list)  # users' ids
    deleted_with = models.BigIntegerField(null=True)  # the note whose deletion took this one, perhaps itself

    class Meta:
        ordering = ["rank", "id"]

    def __str__(self) -> str:
        return f"Note {self.pk} on {self.match_id}"


class Import(models.Model):
    """A file, and how far the job that reads it has come. The content is dropped when that ends."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_match_id, editable=False)
    owner = models.ForeignKey(USER, models.CASCADE, related_name="+")
    content = models.BinaryField()
    digest = models.CharField(max_length=64)  # of the content
    visibility = models.CharField(max_length=10, choices=one_of(*VISIBILITIES))
    study = models.ForeignKey(Study, models.SET_NULL, null=True, related_name="+")
    status = models.CharField(max_length=10, choices=one_of("running", "done", "failed"), default="running")
    progress = models.FloatField(default=0)
    games = models.PositiveIntegerField(default=0)  # read so far, well or not
    studies = models.JSONField(default=list)  # the ids of those that got chapters
    duplicates = models.PositiveIntegerField(default=0)
    errors = models.JSONField(default=list)
    created_at = models.DateTimeField(auto_now_add=True)
    updated_at = models.DateTimeField(auto_now=True)

    class Meta:
        indexes = [models.Index(name="import_running", fields=["updated_at"], condition=Q(status="running"))]

    def __str__(self) -> str:
        return f"Import {self.id}"


class ImportedGame(models.Model):
    job = models.ForeignKey(Import, models.CASCADE, related_name="results", db_index=False)
    match = models.ForeignKey(Match, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(name="one_result_a_match", fields=["job", "match"])]

    def __str__(self) -> str:
        return f"{self.match_id} from {self.job_id}"


class Opening(models.Model):
    """A projection: how the matches ended in which a move was made from a position."""

    position = models.CharField(max_length=32)
    actor = models.JSONField()
    move = models.TextField()
    games = models.PositiveIntegerField(default=0)
    wins = ArrayField(models.IntegerField())  # by seat
    draws = models.PositiveIntegerField(default=0)
    latest = models.ForeignKey(
        Match, models.DO_NOTHING, related_name="+", db_index=False, db_constraint=False
    )

    class Meta:
        constraints = [models.UniqueConstraint(name="one_row_a_move", fields=["position", "actor", "move"])]

    def __str__(self) -> str:
        return f"{self.move} from {self.position}"
