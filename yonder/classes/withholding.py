"""What homework keeps closed in its study, so that the study is no way round it.

A pupil sees an assigned chapter once they have solved it or given up in the assignment. Until it is due and
all have, it is closed outside the class too, as a pupil can log out. Only a study's own editors can do that.
"""

from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from typing import Any

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.db.models.functions import Now

from games import MissingGame
from yonder.accounts.models import ClassMember
from yonder.classes.models import AssignedExercise
from yonder.exercises.models import Attempt, StoredExercise
from yonder.exercises.queries.standing import ENDINGS
from yonder.study.exercise_positions import ExercisePositions
from yonder.study.models import Chapter
from yonder.study.visibility import at_least
from yonder.study.withholding import Homework


def _is_finished(user_id: int) -> Exists:
    return Exists(Attempt.objects.filter(exercise=OuterRef("exercise"), user=user_id, kind__in=ENDINGS))


def _in_classes(user_id: int, is_coach: bool) -> Q:
    classes = ClassMember.objects.filter(user=user_id, is_coach=is_coach).values("school_class")
    return Q(assignment__school_class__in=classes)


def _set_for(user_id: int) -> Q:
    is_addressed = Q(assignment__pupil=None) | Q(assignment__pupil=user_id)
    return _in_classes(user_id, is_coach=False) & is_addressed & Q(is_current=True)


def _to_do(user_id: int) -> QuerySet[AssignedExercise]:
    return AssignedExercise.objects.filter(_set_for(user_id), ~_is_finished(user_id))


def _chapters(assigned: QuerySet[AssignedExercise]) -> QuerySet[Any]:
    return assigned.filter(chapter__isnull=False).order_by().values("chapter")


def closing_to_others() -> QuerySet[AssignedExercise]:
    """Those that are not due yet or that a pupil has still to do, if a coach of the class edits the study."""
    coach = F("assignment__school_class__members__user")
    ended = Attempt.objects.filter(
        exercise=OuterRef(OuterRef("exercise")), user=OuterRef("user"), kind__in=ENDINGS
    )
    behind = ClassMember.objects.filter(
        ~Exists(ended), school_class=OuterRef("assignment__school_class"), is_coach=False
    )
    return AssignedExercise.objects.filter(
        Q(assignment__study__owner=coach) | Q(assignment__study__contributors=coach),
        Q(assignment__due__gt=Now()) | (Q(chapter__in=_open_to_visitors()) & Q(Exists(behind))),
        assignment__school_class__members__is_coach=True,
        is_current=True,
    )


def _open_to_visitors() -> QuerySet[Any]:
    """The ids of the chapters of which a pupil could see something by logging out."""
    shown = at_least("unlisted")
    is_import = Q(analysis__match__visibility__in=shown, analysis__match__fingerprint__gt="")
    return Chapter.objects.filter(Q(study__visibility__in=shown) | is_import).values("pk")


@lru_cache(maxsize=2048)
def _positions(exercise_id: str) -> ExercisePositions:
    return ExercisePositions.of(StoredExercise.objects.get(pk=exercise_id).exercise)


class ClassHomework(Homework):
    def held(self, user_id: int | None) -> QuerySet[Any]:
        closing = closing_to_others()
        if user_id is None:
            return _chapters(closing)
        own = AssignedExercise.objects.filter(_set_for(user_id) | _in_classes(user_id, is_coach=True))
        return _chapters(closing.exclude(chapter__in=_chapters(own))).union(_chapters(_to_do(user_id)))

    def finished(self, user_id: int) -> QuerySet[Any]:
        return _chapters(AssignedExercise.objects.filter(_set_for(user_id), _is_finished(user_id)))

    def address(self, user_id: int, chapter_id: int) -> str | None:
        waiting = _to_do(user_id).filter(chapter=chapter_id).select_related("assignment").first()
        return waiting.assignment.get_absolute_url() if waiting else None

    def positions(self, user_id: int, slug: str) -> Iterable[ExercisePositions]:
        for pk in _to_do(user_id).filter(exercise__content__game=slug).values_list("exercise", flat=True):
            with suppress(MissingGame):
                yield _positions(pk)
