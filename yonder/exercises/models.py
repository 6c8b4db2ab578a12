from functools import cached_property

from django.conf import settings
from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.utils import timezone

from records.exercises.exercise import Exercise
from records.models import ID_LENGTH, Match, new_match_id
from yonder.accounts.models import SchoolClass
from yonder.web import sizes

USER = settings.AUTH_USER_MODEL


class WithExercise(models.Model):
    """A row with its own copy of an exercise."""

    WRITTEN = ("task", "hint", "comment")  # the keys in `content` whose values are the author's words

    content = models.JSONField()  # with the answers

    class Meta:
        abstract = True

    @cached_property
    def exercise(self) -> Exercise:
        return Exercise.from_json(self.content)


class StoredExercise(WithExercise):
    """What it asks never changes, so what was recorded about it stays true when its chapter is edited."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_match_id, editable=False)
    title = models.CharField(max_length=sizes.TITLE)

    def __str__(self) -> str:
        return self.title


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

    @property
    def own_moves(self) -> list[str]:
        """The other steps can be secrets of the position."""
        return [move for actor, move in self.steps if actor == self.exercise.content["seat"]]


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


class MistakeSearch(models.Model):
    """The latest search through the games of a class, or else through its requester's own."""

    requester = models.ForeignKey(USER, models.CASCADE, related_name="+")
    school_class = models.OneToOneField(SchoolClass, models.CASCADE, null=True, related_name="+")
    served_at = models.DateTimeField(default=timezone.now)  # when its requester last had the engine

    class Meta:
        constraints = [
            models.UniqueConstraint(
                name="one_own_search", fields=["requester"], condition=models.Q(school_class=None)
            )
        ]

    def __str__(self) -> str:
        return "A search for mistakes"


class SearchedGame(models.Model):
    """One seat's moves in one match."""

    class Status(models.TextChoices):
        WAITING = "waiting", "It is waiting."
        DONE = "done", "It was searched."
        NO_TURNS = "no_turns", "This game has no turns, so its moves are not judged."
        NO_MOVES = "no_moves", "The player made no move in it."
        TOO_LONG = "too_long", f"It has more than {sizes.SEARCHED_MOVES:,} moves."
        IN_PLAY = "in_play", "A match in play has one of its positions. Try again when that is over."
        HOMEWORK = "homework", "Your homework has one of its positions. Try again when that is done."
        MISSING = "missing", "This game is no longer installed."
        FAILED = "failed", "The engine gave no answer. Try again later."
        FULL = "full", "There is no room for more exercises. Remove some, and try again."
        STOPPED = "stopped", "The search was stopped."

    search = models.ForeignKey(MistakeSearch, models.CASCADE, related_name="games", db_index=False)
    match = models.ForeignKey(Match, models.CASCADE, related_name="+")
    seat = models.PositiveSmallIntegerField()
    player = models.ForeignKey(USER, models.CASCADE, related_name="+")
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    found = models.PositiveSmallIntegerField(default=0)  # exercises that are new

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(name="one_seat_a_search", fields=["search", "match", "seat"])]
        indexes = [
            models.Index(name="game_to_search", fields=["search"], condition=models.Q(status="waiting"))
        ]

    def __str__(self) -> str:
        return self.get_status_display()


class Mistake(models.Model):
    """What the deeper search made of a move that a review found fault with. All searches share it."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="+", db_index=False)
    seq = models.PositiveIntegerField()
    player = models.ForeignKey(USER, models.CASCADE, related_name="+")
    content = models.JSONField(null=True)  # an exercise with its answers, if the position makes one
    position = models.CharField(max_length=40, blank=True)
    played = models.TextField(blank=True)  # this and the answers, as a move list shows them
    answers = ArrayField(models.TextField(), default=list)
    loss = models.FloatField(default=0)  # of winning chances
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_look_at_a_move", fields=["match", "seq"])]

    def __str__(self) -> str:
        return f"Event {self.seq} of {self.match_id}"

    @cached_property
    def exercise(self) -> Exercise:
        return Exercise.from_json(self.content or {})


class MistakeProposal(models.Model):
    """A mistake, as it is offered to a class's coaches. It stays once used, so that it is not made again."""

    class Status(models.TextChoices):
        OPEN = "open"
        ASSIGNED = "assigned"
        DISMISSED = "dismissed"

    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="+", db_index=False)
    mistake = models.ForeignKey(Mistake, models.CASCADE, related_name="proposals")
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_proposal", fields=["school_class", "mistake"])]

    def __str__(self) -> str:
        return str(self.mistake)


class TrainingCard(WithExercise):
    """An exercise that comes back to one member. It has its own copy, which outlasts a class."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_match_id, editable=False)
    user = models.ForeignKey(USER, models.CASCADE, related_name="+", db_index=False)
    title = models.CharField(max_length=sizes.TITLE)
    position = models.CharField(max_length=40)
    match = models.ForeignKey(Match, models.SET_NULL, null=True, related_name="+")  # in which it was missed
    seq = models.PositiveIntegerField(null=True)
    due = models.DateTimeField(default=timezone.now)
    memory = models.JSONField(null=True)  # the scheduler's, from the first answer on
    answers = models.PositiveIntegerField(default=0)  # that counted
    is_hinted = models.BooleanField(default=False)  # since it fell due
    dropped_at = models.DateTimeField(null=True)  # the row stays, so that no search brings it back

    class Meta:
        constraints = [models.UniqueConstraint(name="one_card_a_position", fields=["user", "position"])]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return f"/train/{self.id}/"
