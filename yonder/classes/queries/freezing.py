"""Which of a study's chapters become homework."""

from typing import NamedTuple

from records import disclosure
from records.exercises.exercise import Exercise
from records.match.refusal import Refusal
from yonder.accounts.models import User
from yonder.study import visibility
from yonder.study.models import Study
from yonder.study.queries import readings
from yonder.study.queries.exercises import (
    UNTITLED,
    exercise_for_readers,
    exercise_in,
    reading_to_solve,
    titles_for_solvers,
)
from yonder.web import limits

NO_CONSENT = "Its players have not agreed that others may see their game."
STILL_SECRET = "Its game has secrets, and is not over yet."
PRIVATE_NOTES = "Its answer is in notes that the study's readers do not see. Show them your notes first."
NO_MOVES = "It has no move to find, and no goal."


class LeftOut(NamedTuple):
    chapter: int | None  # None if the coach may not see it
    title: str
    reason: str

    def __str__(self) -> str:
        return f"“{self.title}” is left out. {self.reason}"


def exercises_of(coach: User, study_id: str) -> tuple[Study, list[tuple[int, str, Exercise]], list[LeftOut]]:
    """Its quizzes, or if it has none, all its chapters. Each exercise has its chapter's id and title."""
    visit = readings.visit_study(coach.pk, study_id)
    chapters = visit.study.chapters.all()
    limits.REPLAYS.hit(coach.pk, amount=len(chapters))
    has_quiz, gate = any(chapter.is_quiz for chapter in chapters), visibility.Gate(chapters)
    exercises, left_out, titles = [], [], titles_for_solvers(list(chapters))
    for number, chapter in enumerate(chapters, 1):
        if has_quiz and not chapter.is_quiz:
            continue
        if not gate.shows(chapter, visit.exposure, coach.pk):
            left_out.append(LeftOut(None, f"Chapter {number}", NO_CONSENT))
        elif gate.awaited(chapter, "private") - {coach.pk}:  # pupils see it as a study's readers would
            left_out.append(LeftOut(chapter.pk, chapter.title, NO_CONSENT))
        elif not disclosure.is_open((reading := reading_to_solve(visit, chapter)).table.log):
            left_out.append(LeftOut(chapter.pk, chapter.title, STILL_SECRET))
        elif not (own := exercise_in(reading)):
            left_out.append(LeftOut(chapter.pk, chapter.title, NO_MOVES))
        elif (exercise := exercise_for_readers(reading)) and exercise.question == own.question:
            title = titles[chapter.pk]
            exercises.append((chapter.pk, f"{title} {number}" if title == UNTITLED else title, exercise))
        else:
            left_out.append(LeftOut(chapter.pk, chapter.title, PRIVATE_NOTES))
    if not exercises:
        why = " ".join(map(str, left_out[:5])) or "Add a chapter first."
        raise Refusal("bad_request", "This study has no exercise. {why}", field="study", why=why)
    return visit.study, exercises, left_out
