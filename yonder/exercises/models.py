from functools import cached_property

from django.conf import settings
from django.db import models
from django.utils import timezone

from records.exercises.exercise import Exercise
from records.models import ID_LENGTH, Match, new_match_id
from yonder.web import sizes

USER = settings.AUTH_USER_MODEL


class StoredExercise(models.Model):
    """What it asks never changes, so what was recorded about it stays true when its chapter is edited."""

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
    key = models.CharField(max_length=sizes.KEY, blank=True)  # of the request, so that a retry adds nothing
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(name="attempts_of_a_solver", fields=["exercise", "user"])]

    def __str__(self) -> str:
        return self.get_kind_display()


class GoalMatch(models.Model):
    """A match in which a solver plays an exercise's goal out against a bot."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="+")
    exercise = models.ForeignKey(StoredExercise, models.CASCADE, related_name="+")
    user = models.ForeignKey(USER, models.CASCADE, related_name="+")
    path = models.TextField()  # of the page that it was started from
    # The seq from which it may be decided before its end. None once it is judged.
    judge_at = models.PositiveIntegerField(null=True, db_index=True)
    attempt = models.OneToOneField(Attempt, models.CASCADE, null=True, related_name="played")

    def __str__(self) -> str:
        return str(self.exercise)
