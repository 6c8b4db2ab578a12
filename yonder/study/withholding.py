"""Which chapters are closed to a reader, because they would give an exercise's answer away.

A quiz is closed until its reader has solved it or given up. Homework closes chapters too, by rules that
`classes` registers here. Nothing is closed to a study's editors. It is asked at each read.
"""

from collections.abc import Collection, Iterable
from typing import Any, Literal, NamedTuple

from django.db.models import F, Q, QuerySet

from yonder.study.exercise_positions import ExercisePositions
from yonder.study.models import Chapter, FinishedQuiz, Study

Reason = Literal["quiz", "homework", "same_game"]


class Homework:
    """What a study needs to know of homework. Each query gives ids of chapters."""

    def held(self, user_id: int | None) -> QuerySet[Any]:
        """Those that the user must not see now."""
        return Chapter.objects.none().values("pk")

    def finished(self, user_id: int) -> QuerySet[Any]:
        """Those that the user has solved or given up as homework."""
        return Chapter.objects.none().values("pk")

    def address(self, user_id: int, chapter_id: int) -> str | None:
        """Of the assignment in which the user has still to do it."""
        return None

    def positions(self, user_id: int, slug: str) -> Iterable[ExercisePositions]:
        """Of the exercises in one game that the user has still to do."""
        return ()


homework = Homework()


def register(rules: Homework) -> None:
    global homework
    homework = rules


class Closed(NamedTuple):
    reason: Reason
    may_solve: bool = False  # as a quiz in the study

    @property
    def sentence(self) -> str:
        return {
            "quiz": "This chapter is a quiz. It opens once you have solved it or given up.",
            "homework": "This chapter is set as homework. It opens for a pupil who has solved it there or"
            " given up, and for others once it is due and all pupils have done it.",
            "same_game": "This chapter has the same game as an exercise, and opens when that does.",
        }[self.reason]


def _unfinished(user_id: int | None, finished: Collection[int]) -> Q:
    quiz = Q(is_quiz=True) & ~Q(pk__in=finished)
    if user_id is not None:
        quiz &= ~Q(pk__in=FinishedQuiz.objects.filter(user=user_id).values("chapter"))
        quiz &= ~Q(pk__in=homework.finished(user_id))
    return quiz | Q(pk__in=homework.held(user_id))


def unfinished(chapters: QuerySet[Chapter], user_id: int | None) -> QuerySet[Chapter]:
    """Those that are exercises which the user may not look into yet."""
    chapters = chapters.filter(_unfinished(user_id, ()))
    if user_id is None:
        return chapters
    return chapters.exclude(study__owner=user_id).exclude(
        study__in=Study.objects.filter(contributors=user_id)
    )


def closed_in(study: Study, user_id: int | None, finished: Collection[int] = ()) -> dict[int, Closed]:
    """By chapter, for someone who cannot edit the study. `finished` has the quizzes of a visitor."""
    chapters = study.chapters.annotate(
        is_held=Q(pk__in=homework.held(user_id)), is_unfinished=_unfinished(user_id, finished)
    )
    rows = chapters.values_list("pk", "analysis__match", "is_quiz", "is_held", "is_unfinished", named=True)
    held_games = {row.analysis__match for row in rows if row.is_held} - {None}
    games = {row.analysis__match for row in rows if row.is_unfinished} - {None}
    closed = {}
    for row in rows:
        if row.is_held:
            closed[row.pk] = Closed("homework")
        elif row.analysis__match in held_games:
            closed[row.pk] = Closed("same_game")
        elif row.is_unfinished or row.analysis__match in games:
            closed[row.pk] = Closed("quiz" if row.is_unfinished else "same_game", may_solve=row.is_quiz)
    return closed


def is_homework(chapter: Chapter) -> bool:
    """Whether homework closes it to everyone outside a class."""
    return Chapter.objects.filter(pk=chapter.pk, pk__in=homework.held(None)).exists()


def closed_imports(user_id: int | None) -> QuerySet[Any]:
    """The ids of the imports behind closed chapters. A study closes only those of its own editors."""
    owner = F("analysis__match__creator")
    chapters = unfinished(Chapter.objects.all(), user_id).filter(
        Q(study__owner=owner) | Q(study__contributors=owner), analysis__match__fingerprint__gt=""
    )
    return chapters.exclude(analysis__match__creator=user_id or 0).order_by().values("analysis__match")
