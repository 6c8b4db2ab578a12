from functools import cached_property

from django.conf import settings
from django.db import models

from records.exercises.exercise import Exercise
from records.models import ID_LENGTH, new_match_id
from yonder.web import sizes

USER = settings.AUTH_USER_MODEL


class StoredExercise(models.Model):
    """It is never changed, so what was recorded about it stays true when its chapter is edited."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_match_id, editable=False)
    title = models.CharField(max_length=sizes.TITLE)
    content = models.JSONField()  # with the answers

    def __str__(self) -> str:
        return self.title

    @cached_property
    def exercise(self) -> Exercise:
        return Exercise.from_json(self.content)


class Attempt(models.Model):
    """A try that has ended, or a step towards the answer that a solver has asked for."""

    class Kind(models.TextChoices):
        SOLVED = "solved"
        WRONG = "wrong"
        HINT = "hint"
        GAVE_UP = "gave_up"

    exercise = models.ForeignKey(StoredExercise, models.CASCADE, related_name="attempts", db_index=False)
    user = models.ForeignKey(USER, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=10, choices=Kind)
    steps = models.JSONField(default=list)  # from the exercise's start
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        indexes = [models.Index(name="attempts_of_a_solver", fields=["exercise", "user"])]

    def __str__(self) -> str:
        return self.get_kind_display()
