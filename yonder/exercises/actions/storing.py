"""Keeping exercises, so that tries at them can be recorded."""

from collections.abc import Iterable

from django.db import transaction

from records.exercises.exercise import Exercise
from yonder.exercises.models import StoredExercise
from yonder.web import sizes


def store(titled: Iterable[tuple[str, Exercise]]) -> list[StoredExercise]:
    return StoredExercise.objects.bulk_create(
        StoredExercise(title=title[: sizes.TITLE], content=exercise.as_json()) for title, exercise in titled
    )


def reword(stored: StoredExercise, title: str, exercise: Exercise) -> bool:
    """Takes the new words if it still asks for the same moves, and says whether it does."""
    if exercise.question != stored.exercise.question:
        return False
    StoredExercise.objects.filter(pk=stored.pk).update(title=title, content=exercise.as_json())
    return True


def hold(exercise_ids: Iterable[str]) -> bool:
    """Until the transaction ends, so that no try is recorded meanwhile. Says whether any still exists."""
    rows = StoredExercise.objects.select_for_update(no_key=True).filter(pk__in=list(exercise_ids))
    return bool(rows.order_by("pk").values("pk"))


@transaction.atomic(savepoint=False)
def discard(exercise_id: str) -> None:
    """With all that was recorded about it."""
    hold([exercise_id])
    StoredExercise.objects.filter(pk=exercise_id).delete()
