"""Setting homework, and changing it."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from records.exercises.exercise import Exercise
from records.match.refusal import Refusal
from yonder.accounts.models import SchoolClass, User
from yonder.classes.actions.checks import check_coach
from yonder.classes.models import AssignedExercise, Assignment
from yonder.exercises.actions import storing
from yonder.study.models import Study
from yonder.web import limits, sizes

REMINDER = timedelta(days=1)  # before it is due, or halfway if there are not two days left


def assign_exercises(
    coach: User,
    school_class: SchoolClass,
    title: str,
    due: datetime,
    exercises: Sequence[tuple[str, Exercise]],
    pupil: User | None = None,
) -> Assignment:
    """Titled exercises that come from no study, for the class or for one of its pupils."""
    check_coach(coach, school_class)
    if pupil and not school_class.members.filter(user=pupil, is_coach=False).exists():
        raise Refusal(
            "bad_request", "{name} is not a pupil of this class.", field="pupil", name=pupil.username
        )
    return _create(coach, school_class, title, due, [(None, *titled) for titled in exercises], pupil=pupil)


@transaction.atomic
def _create(
    coach: User,
    school_class: SchoolClass,
    title: str,
    due: datetime,
    exercises: Sequence[tuple[int | None, str, Exercise]],
    study: Study | None = None,
    pupil: User | None = None,
) -> Assignment:
    """The same again, as from a double tap, gives the first."""
    _check_count(len(exercises))
    if not SchoolClass.objects.select_for_update(no_key=True).filter(pk=school_class.pk):
        raise Refusal("not_found", "There is no such class.")
    terms = {"title": title[: sizes.TITLE], "due": due, "study": study, "pupil": pupil}
    for twin in school_class.assignments.filter(**terms):
        held = twin.exercises.filter(is_current=True).values_list("exercise__content", flat=True)
        if list(held) == [exercise.as_json() for *_, exercise in exercises]:
            return twin
    if school_class.assignments.count() >= sizes.ASSIGNMENTS:
        raise Refusal(
            "not_allowed", "A class can have {most:,} assignments. Delete an old one.", most=sizes.ASSIGNMENTS
        )
    limits.ASSIGNED.hit(coach.pk, amount=len(exercises))
    assignment = school_class.assignments.create(remind_at=_reminder_for(due), **terms)
    stored = storing.store((name, exercise) for _, name, exercise in exercises)
    AssignedExercise.objects.bulk_create(
        AssignedExercise(assignment=assignment, exercise=one, chapter=exercises[rank][0], rank=rank)
        for rank, one in enumerate(stored)
    )
    return assignment


def _check_count(count: int) -> None:
    if not 0 < count <= sizes.EXERCISES:
        raise Refusal(
            "bad_request",
            "Homework has from 1 to {most} exercises, not {count}.",
            most=sizes.EXERCISES,
            count=count,
        )


def _reminder_for(due: datetime) -> datetime:
    return due - min(REMINDER, (due - timezone.now()) / 2)
