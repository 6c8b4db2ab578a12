from typing import Any

from django.conf import settings
from django.contrib.postgres.fields import ArrayField
from django.contrib.postgres.indexes import GinIndex
from django.db import models
from django.db.models import Q

from games import Game, catalog
from records.models import ID_LENGTH, Match, Visibility, new_match_id
from yonder.accounts.models import User
from yonder.jobs.status import JobStatus
from yonder.web import sizes

USER = settings.AUTH_USER_MODEL
CONTENT = ("text", "glyphs", "marks", "commands")  # what a note says, beside its moves


class NoteVisibility(models.TextChoices):
    PRIVATE = "private"
    SHARED = "shared"
    PUBLIC = "public"


class Study(models.Model):
    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_match_id, editable=False)
    title = models.CharField(max_length=sizes.TITLE)
    owner = models.ForeignKey(USER, models.SET_NULL, null=True, related_name="+")
    contributors: "models.ManyToManyField[User, Any]" = models.ManyToManyField(
        USER, blank=True, related_name="+"
    )
    readers: "models.ManyToManyField[User, Any]" = models.ManyToManyField(USER, blank=True, related_name="+")
    visibility = models.CharField(max_length=10, choices=Visibility, default="unlisted")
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


class ChapterManager(models.Manager["Chapter"]):
    def get_queryset(self) -> models.QuerySet["Chapter"]:
        return super().get_queryset().select_related("analysis")


class Chapter(models.Model):
    study = models.ForeignKey(Study, models.CASCADE, related_name="chapters")
    title = models.CharField(max_length=sizes.TITLE)
    is_quiz = models.BooleanField(default=False)
    # The side that it is seen from, and whose moves a quiz asks for. Without one, that is whoever is to move.
    seat = models.PositiveSmallIntegerField(null=True, blank=True)
    origin = models.CharField(max_length=64, blank=True)  # as for a study
    rank = models.IntegerField()

    objects = ChapterManager()

    class Meta:
        ordering = ["rank"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return f"/studies/{self.study_id}/{self.pk}/"

    @property
    def match_id(self) -> str | None:
        return self.analysis.match_id


class Analysis(models.Model):
    """One tree of notes: a chapter's, or else a match's own. It may be of a match, or only of a game."""

    chapter = models.OneToOneField(Chapter, models.CASCADE, null=True, related_name="analysis")
    match = models.ForeignKey(Match, models.CASCADE, null=True, related_name="analyses")
    game = models.CharField(max_length=40)
    options = models.JSONField()
    rules_version = models.PositiveSmallIntegerField(null=True)  # a match has its own in its log

    class Meta:
        verbose_name_plural = "analyses"
        constraints = [
            models.UniqueConstraint(name="one_own_analysis", fields=["match"], condition=Q(chapter=None))
        ]

    def rules(self) -> Game[Any]:
        return catalog.load_lenient(self.game, self.options, self.rules_version)


class Note(models.Model):
    """The fields of `records.notes.note.TreeNote`. In a chapter, "public" means whoever sees the chapter."""

    analysis = models.ForeignKey(Analysis, models.CASCADE, related_name="notes")
    author = models.ForeignKey(USER, models.SET_NULL, null=True, related_name="+")
    credit = models.CharField(max_length=255, blank=True)  # who wrote it, if it was imported or cloned
    seq = models.PositiveIntegerField()
    # Rows go only with their analysis, all at once.
    parent = models.ForeignKey("self", models.DO_NOTHING, null=True, related_name="+")
    ply = models.PositiveSmallIntegerField(null=True)
    rank = models.IntegerField()  # among the variations from one position
    moves = models.JSONField(default=list)
    actors = models.JSONField(default=list)
    text = models.TextField(blank=True)
    glyphs = models.JSONField(default=list)
    marks = models.JSONField(default=list)
    commands = models.JSONField(default=dict)
    visibility = models.CharField(max_length=10, choices=NoteVisibility)
    shared_with = ArrayField(models.BigIntegerField(), default=list)  # users' ids
    deleted_with = models.BigIntegerField(null=True)  # the note whose deletion took this one, perhaps itself
    # The note that this is a copy of. The id stays when that row goes, so that a deletion opens no copy.
    source = models.ForeignKey(
        "self", models.DO_NOTHING, null=True, related_name="+", db_constraint=False, db_index=False
    )
    is_plain = models.BooleanField(default=False, db_default=False)  # shown as written, not as Markdown
    # Of the request that added it, so that a retry adds nothing.
    key = models.CharField(max_length=100, blank=True, db_default="")
    # Projections, which `rendering.py` fills in where they are null.
    html = models.TextField(null=True)  # noqa: DJ001
    steps = models.JSONField(null=True)  # how each move reads in a list

    class Meta:
        ordering = ["rank", "id"]
        indexes = [models.Index(name="note_copies", fields=["source"], condition=Q(source__isnull=False))]


class FinishedQuiz(models.Model):
    """A reader has solved a quiz or given up, so its chapter is open to them. A visitor's are in a cookie."""

    chapter = models.ForeignKey(Chapter, models.CASCADE, related_name="+")
    user = models.ForeignKey(USER, models.CASCADE, related_name="+", db_index=False)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_row_a_quiz", fields=["user", "chapter"])]


class Audience(models.Model):
    """Whom a member has chosen to show their notes on a match. It holds for all their open pages."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="+")
    author = models.ForeignKey(USER, models.CASCADE, related_name="+")
    visibility = models.CharField(max_length=10, choices=NoteVisibility)
    shared_with = ArrayField(models.BigIntegerField(), default=list)  # users' ids

    class Meta:
        constraints = [models.UniqueConstraint(name="one_audience_a_match", fields=["match", "author"])]


class Consent(models.Model):
    """How widely one of a match's players lets a study show it."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="consents", db_index=False)
    match = models.ForeignKey(Match, models.CASCADE, related_name="+")
    user = models.ForeignKey(USER, models.CASCADE, related_name="+")
    # Blank if they have only been asked, or have taken it back.
    visibility = models.CharField(max_length=10, choices=Visibility, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_consent_a_player", fields=["study", "match", "user"])
        ]


class DeletedImport(models.Model):
    """An import that is kept only for its chapters, with the owner and the visibility that it had."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="deletion")
    owner = models.ForeignKey(USER, models.SET_NULL, null=True, related_name="+")
    visibility = models.CharField(max_length=10, choices=Visibility)


class CopiedMatch(models.Model):
    """An import of a match that was played in this club, and is not public."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="copying")
    original = models.ForeignKey(Match, models.PROTECT, related_name="+")


class Import(models.Model):
    """A file, and how far the job that reads it has come. The content is dropped when that ends."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_match_id, editable=False)
    owner = models.ForeignKey(USER, models.CASCADE, related_name="+")
    content = models.BinaryField()
    digest = models.CharField(max_length=64)  # of the content, and of any choices
    choices = models.JSONField(default=dict)  # the fields of `records.formats.choices.FileChoices`
    assumed = models.JSONField(default=dict)  # and those of `Assumed`
    visibility = models.CharField(max_length=10, choices=Visibility, blank=True)  # if it was given
    study = models.ForeignKey(Study, models.SET_NULL, null=True, related_name="+")
    status = models.CharField(max_length=10, choices=JobStatus, default="running")
    progress = models.FloatField(default=0)
    games = models.PositiveIntegerField(default=0)  # read so far, well or not
    studies = models.JSONField(default=list)  # the ids of those that got chapters
    added = models.PositiveIntegerField(default=0)  # games that the owner did not have
    duplicates = models.PositiveIntegerField(default=0)
    restricted = models.PositiveIntegerField(default=0)  # games less visible than was asked
    chapters = models.PositiveIntegerField(default=0)  # that it made
    left_out = models.PositiveIntegerField(default=0)  # games that their study had no room for
    errors = models.JSONField(default=list)
    created_at = models.DateTimeField(auto_now_add=True)
    updated_at = models.DateTimeField(auto_now=True)

    class Meta:
        indexes = [models.Index(name="import_running", fields=["updated_at"], condition=Q(status="running"))]


class ImportedGame(models.Model):
    job = models.ForeignKey(Import, models.CASCADE, related_name="results", db_index=False)
    match = models.ForeignKey(Match, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(name="one_result_a_match", fields=["job", "match"])]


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


class MatchPositions(models.Model):
    """A projection: the positions of an archived match, in the order of its surviving line.

    It says nothing of who played or who may see the match, so no change to those has to reach it.
    """

    # Without a constraint, so that an import can be deleted while the follower reads it.
    match = models.OneToOneField(
        Match, models.CASCADE, primary_key=True, related_name="positions", db_constraint=False
    )
    keys = ArrayField(models.BigIntegerField())  # see `short_key`
    seqs = ArrayField(models.IntegerField())  # of the events that led to them
    # Most keys occur once, so an index of them would be ten times the size of one of their first bits.
    buckets = ArrayField(models.SmallIntegerField())

    class Meta:
        verbose_name_plural = "match positions"
        # Each search reads all of the pending list, which is in kB.
        indexes = [GinIndex(name="positions_reached", fields=["buckets"], gin_pending_list_limit=512)]

    @staticmethod
    def short_key(key: str) -> int:
        """Half of `games.key_of`. In ten million positions, one search in 10¹² meets a wrong one."""
        return int.from_bytes(bytes.fromhex(key)[:8], signed=True)

    @staticmethod
    def bucket(short_key: int) -> int:
        return short_key >> 48


class OtherName(models.Model):
    """What a member says that they are called in files."""

    user = models.ForeignKey(USER, models.CASCADE, related_name="+", db_index=False)
    name = models.CharField(max_length=sizes.NAME)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(name="one_row_a_name", fields=["user", "name"])]
