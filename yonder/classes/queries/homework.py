"""Finding homework and its exercises, and how the API shows them."""

from collections.abc import Mapping
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet

from records.exercises.judging import opening
from records.match.refusal import Refusal
from yonder.accounts.models import ClassMember, User
from yonder.classes.models import AssignedExercise, Assignment
from yonder.classes.queries.people import pupils_of
from yonder.exercises.models import Attempt
from yonder.exercises.queries.standing import ENDINGS
from yonder.study.queries import solving
from yonder.web.errors import found

NO_SUCH_HOMEWORK = "There is no such homework."
NO_SUCH_EXERCISE = (
    "This homework has no such exercise now. If your coach has changed it, open the homework again."
)


def assignments_for(user: User) -> QuerySet[Assignment]:
    """Those of the user's classes, but for any that are another pupil's own."""
    place = ClassMember.objects.filter(school_class=OuterRef("school_class"), user=user)
    is_theirs = Q(pupil=None) | Q(pupil=user) | Q(Exists(place.filter(is_coach=True)))
    return Assignment.objects.filter(Exists(place), is_theirs).select_related("school_class", "pupil")


def assignment_for(user: User, assignment_id: str) -> Assignment:
    return found(assignments_for(user).filter(pk=assignment_id), NO_SUCH_HOMEWORK)


def pupils_for(assignment: Assignment) -> QuerySet[ClassMember]:
    pupils = pupils_of(assignment.school_class)
    return pupils.filter(user=assignment.pupil_id) if assignment.pupil_id else pupils


def current_exercises(assignment: Assignment) -> QuerySet[AssignedExercise]:
    return assignment.exercises.filter(is_current=True).select_related("exercise")


def named_exercise(assignment: Assignment, fields: Mapping[str, Any]) -> AssignedExercise:
    """By its `exercise` or its `chapter`."""
    names = {name: fields[name] for name in ("exercise", "chapter") if fields.get(name) is not None}
    if not names:
        raise Refusal("bad_request", "Name the exercise by its `chapter`, or by its id in `exercise`.")
    return found(current_exercises(assignment).filter(**names), NO_SUCH_EXERCISE)


def tries_at(assignment: Assignment) -> QuerySet[Attempt]:
    """Of those who are its pupils now."""
    pupils = pupils_for(assignment).values("user")
    return Attempt.objects.filter(
        exercise__in=assignment.exercises.values("exercise"), user__in=pupils
    ).order_by("pk")


def assignment_summary(assignment: Assignment) -> dict[str, Any]:
    return {
        "id": assignment.pk,
        "title": assignment.title,
        "due": assignment.due,
        "class_id": assignment.school_class_id,
        "pupil": assignment.pupil and assignment.pupil.username,
        "url": assignment.get_absolute_url(),
    }


def shown_assignment(user: User, assignment: Assignment) -> dict[str, Any]:
    exercises = current_exercises(assignment)
    ended = Attempt.objects.filter(user=user, exercise__in=exercises.values("exercise"), kind__in=ENDINGS)
    standings = dict(ended.values_list("exercise", "kind"))
    listed = [_listed(one) | {"standing": standings.get(one.exercise_id, "open")} for one in exercises]
    return assignment_summary(assignment) | {"exercises": listed}


def _listed(assigned: AssignedExercise) -> dict[str, Any]:
    exercise = assigned.exercise.exercise
    names = {"id": assigned.exercise_id, "chapter": assigned.chapter, "title": assigned.exercise.title}
    view = exercise.game.view(opening(exercise).state, exercise.seat)
    return names | solving.shown_task(exercise) | {"view": view, "url": assigned.get_absolute_url()}


def cell_of(assignment: Assignment, exercise_id: str, login: str) -> tuple[AssignedExercise, ClassMember]:
    """Its exercise may be one that an update has replaced."""
    assigned = found(assignment.exercises.filter(exercise=exercise_id), NO_SUCH_EXERCISE)
    return assigned, found(
        pupils_for(assignment).filter(user__username__iexact=login), "It has no such pupil."
    )
