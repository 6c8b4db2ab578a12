from django.conf import settings
from django.contrib.postgres.fields import ArrayField
from django.contrib.postgres.indexes import GinIndex, HashIndex
from django.db import models

from yonder.web import sizes


class ChatMessage(models.Model):
    """Outside the log, so that it can be erased."""

    match = models.ForeignKey("records.Match", models.CASCADE, null=True, related_name="chat")
    room = models.CharField(max_length=40, blank=True)  # in the place of a match: an event or a pairing
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    by_player = models.BooleanField()
    text = models.TextField()
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        indexes = [models.Index(name="message_in_room", fields=["room", "id"], condition=~models.Q(room=""))]

    def __str__(self) -> str:
        return self.text


class ImportedName(models.Model):
    """A projection: a name that a player or an event has in any import. Imports at once may both add it."""

    text = models.TextField()
    fragments = ArrayField(models.TextField())  # as `yonder.web.names` makes them

    class Meta:
        indexes = [
            HashIndex(name="imported_name", fields=["text"]),
            GinIndex(name="imported_name_fragments", fields=["fragments"], gin_pending_list_limit=256),
        ]


class LessonBoard(models.Model):
    """A match of a class's lesson. The class's coaches see it, and its players are called to it."""

    school_class = models.ForeignKey("accounts.SchoolClass", models.CASCADE, related_name="lesson_boards")
    match = models.OneToOneField("records.Match", models.CASCADE, related_name="lesson_board")
    key = models.CharField(max_length=sizes.KEY, blank=True)  # of the request that paired it


class Notepad(models.Model):
    """What a player writes for themselves alone about a match."""

    match = models.ForeignKey("records.Match", models.CASCADE, related_name="+", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    text = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(name="one_notepad_a_match", fields=["match", "user"])]
