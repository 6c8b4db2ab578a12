"""How far pupils are with their homework. Each function makes a fixed number of queries."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.db.models import Count, QuerySet
from django.utils import timezone

from yonder.accounts.models import ClassMember, SchoolClass, User
from yonder.classes.models import AssignedExercise, Assignment
from yonder.classes.queries.homework import assignments_for, pupils_for, tries_at
from yonder.classes.queries.people import pupils_of
from yonder.exercises.models import Attempt
from yonder.exercises.queries.standing import ENDINGS

OVERDUE_IN_LOBBY = timedelta(days=14)


@dataclass
class HomeworkMark:
    """One pupil at one exercise."""

    assigned: AssignedExercise
    standing: str = "open"
    tries: int = 0
    hints: int = 0
    at: datetime | None = None  # when it was solved or given up
    is_late: bool = False

    @property
    def grade(self) -> str:
        if self.standing == "solved":
            return "hinted" if self.hints else "first" if self.tries == 1 else "later"
        if self.standing == "gave_up":
            return "gave-up"
        return "trying" if self.tries or self.hints else "untried"

    @property
    def sign(self) -> str:
        signs = {"first": "★", "later": f"✓{self.tries}", "hinted": "✓?", "gave-up": "✗", "untried": "·"}
        return signs.get(self.grade, f"…{self.tries or ''}")

    def __str__(self) -> str:
        wrong = f"{self.tries} wrong {'try' if self.tries == 1 else 'tries'}"
        if self.standing == "solved":
            words = "Solved first try" if self.tries == 1 else f"Solved after {self.tries} tries"
        elif self.standing == "gave_up":
            words = f"Gave up after {wrong}" if self.tries else "Gave up"
        else:
            words = wrong if self.tries else "Begun" if self.hints else "Not tried"
        return ", ".join(
            filter(None, [words, "with a hint" if self.hints else "", "late" if self.is_late else ""])
        )


class GridRow(NamedTuple):
    pupil: ClassMember
    marks: list[HomeworkMark]

    @property
    def solved(self) -> int:
        return sum(mark.standing == "solved" for mark in self.marks if mark.assigned.is_current)

    @property
    def attempts(self) -> int:
        return sum(mark.tries for mark in self.marks if mark.assigned.is_current)


class HomeworkTally(NamedTuple):
    """For a pupil, exercises that are finished. For a coach, pupils who have finished all."""

    assignment: Assignment
    done: int
    total: int


def columns_of(assignment: Assignment) -> list[AssignedExercise]:
    """Those that an update has replaced come last."""
    exercises = assignment.exercises.select_related("exercise").defer("exercise__content")
    return list(exercises.order_by("-is_current", "rank", "id"))


def grid(assignment: Assignment) -> tuple[list[AssignedExercise], list[GridRow]]:
    columns, pupils = columns_of(assignment), list(pupils_for(assignment))
    marks = _marks(assignment, columns, [pupil.user_id for pupil in pupils], tries_at(assignment))
    return columns, [GridRow(pupil, marks[pupil.user_id]) for pupil in pupils]


def own_marks(user: User, assignment: Assignment) -> list[HomeworkMark]:
    columns = [one for one in columns_of(assignment) if one.is_current]
    attempts = Attempt.objects.filter(user=user, exercise__in=[one.exercise_id for one in columns])
    return _marks(assignment, columns, [user.pk], attempts)[user.pk]


def _marks(
    assignment: Assignment,
    columns: Sequence[AssignedExercise],
    user_ids: Sequence[int],
    attempts: QuerySet[Attempt],
) -> dict[int, list[HomeworkMark]]:
    marks = {(user_id, one.exercise_id): HomeworkMark(one) for user_id in user_ids for one in columns}
    for user_id, exercise_id, kind, at in attempts.values_list("user", "exercise", "kind", "at"):
        if mark := marks.get((user_id, exercise_id)):
            mark.tries += kind in (Attempt.Kind.SOLVED, Attempt.Kind.WRONG)
            mark.hints += kind == Attempt.Kind.HINT
            if kind in ENDINGS:
                mark.standing, mark.at, mark.is_late = kind, at, at > assignment.due
    return {user_id: [marks[user_id, one.exercise_id] for one in columns] for user_id in user_ids}


def shown_row(row: GridRow) -> dict[str, Any]:
    exercises = [
        {
            "id": mark.assigned.exercise_id,
            "chapter": mark.assigned.chapter,
            "title": mark.assigned.exercise.title,
            "is_current": mark.assigned.is_current,
            "standing": mark.standing,
            "attempts": mark.tries,
            "hints": mark.hints,
            "at": mark.at,
            "is_late": mark.is_late,
        }
        for mark in row.marks
    ]
    names = {"pupil": row.pupil.user.username, "real_name": row.pupil.real_name}
    return names | {"solved": row.solved, "attempts": row.attempts, "exercises": exercises}


def as_table(assignment: Assignment) -> list[list[str | float]]:
    columns, rows = grid(assignment)
    titles = [one.exercise.title + ("" if one.is_current else " (earlier version)") for one in columns]
    table: list[list[str | float]] = [["Pupil", "Login", "Solved", "Tries", *titles]]
    for row in rows:
        table.append([str(row.pupil), row.pupil.user.username, row.solved, row.attempts])
        table[-1].extend(map(str, row.marks))
    return table


def _counts(
    assignments: Iterable[Assignment], user_ids: Sequence[int]
) -> tuple[dict[str, int], dict[tuple[str, int], int]]:
    """How many exercises each has, and how many of them each user has finished."""
    exercises = AssignedExercise.objects.filter(assignment__in=assignments, is_current=True).order_by()
    ended = exercises.filter(exercise__attempts__kind__in=ENDINGS, exercise__attempts__user__in=user_ids)
    done = ended.values_list("assignment", "exercise__attempts__user").annotate(Count("pk"))
    totals = defaultdict(int, exercises.values_list("assignment").annotate(Count("pk")))
    return totals, defaultdict(int, {(one, user_id): count for one, user_id, count in done})


def unfinished(assignment: Assignment) -> list[int]:
    """The pupils who have an exercise left."""
    pupils = list(pupils_for(assignment).values_list("user", flat=True))
    totals, done = _counts([assignment], pupils)
    return [user_id for user_id in pupils if done[assignment.pk, user_id] < totals[assignment.pk]]


def own_tallies(user: User, assignments: Sequence[Assignment]) -> list[HomeworkTally]:
    totals, done = _counts(assignments, [user.pk])
    return [HomeworkTally(one, done[one.pk, user.pk], totals[one.pk]) for one in assignments]


def class_tallies(school_class: SchoolClass, assignments: Sequence[Assignment]) -> list[HomeworkTally]:
    everyone = list(pupils_of(school_class).values_list("user", flat=True))
    totals, done = _counts(assignments, everyone)
    tallies = []
    for one in assignments:
        pupils = [user_id for user_id in everyone if one.pupil_id in (None, user_id)]
        tallies.append(
            HomeworkTally(
                one, sum(done[one.pk, user_id] == totals[one.pk] for user_id in pupils), len(pupils)
            )
        )
    return tallies


def waiting_for(user: User) -> list[HomeworkTally]:
    """What a pupil has yet to finish, the soonest due first."""
    classes = user.class_places.filter(is_coach=False).values("school_class")
    recent = assignments_for(user).filter(school_class__in=classes, due__gt=timezone.now() - OVERDUE_IN_LOBBY)
    return [tally for tally in own_tallies(user, list(recent.order_by("due"))) if tally.done < tally.total]
