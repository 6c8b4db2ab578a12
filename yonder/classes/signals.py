from typing import Any

from django.db.models.signals import post_delete
from django.dispatch import receiver

from yonder.classes.models import AssignedExercise
from yonder.classes.withholding import ClassHomework
from yonder.exercises.actions import storing
from yonder.study import withholding

withholding.register(ClassHomework())


@receiver(post_delete, sender=AssignedExercise)
def discard_exercise(instance: AssignedExercise, **_: Any) -> None:
    """It may go with its assignment, its class or its pupil."""
    storing.discard(instance.exercise_id)
