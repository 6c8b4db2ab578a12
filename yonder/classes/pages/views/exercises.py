"""One exercise of a homework on the board: for a pupil to solve, and for a coach to see the tries."""

from contextlib import suppress
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from games.lines import Step
from records.match.refusal import Refusal
from yonder.classes.actions.checks import coached_assignment
from yonder.classes.queries import homework as queries
from yonder.classes.queries import progress
from yonder.exercises.actions import goals
from yonder.exercises.queries import standing
from yonder.play.queries import tables
from yonder.study.queries import solving
from yonder.web import limits
from yonder.web.errors import found
from yonder.web.pages import MembersOnly


class ExercisePage(MembersOnly):
    def get(self, request: HttpRequest, assignment_id: str, exercise_id: str) -> HttpResponse:
        assignment = queries.assignment_for(self.user, assignment_id)
        if not (assigned := queries.current_exercises(assignment).filter(exercise=exercise_id).first()):
            messages.info(request, "That exercise is no longer part of this homework.")
            return redirect(assignment)
        stored = assigned.exercise
        limits.count_replay(request, stored.exercise.line)
        goals.catch_up(self.user, stored)
        marks = progress.own_marks(self.user, assignment)
        index = next((index for index, mark in enumerate(marks) if mark.assigned == assigned), 0)
        left = [mark.assigned for mark in (*marks[index + 1 :], *marks[:index]) if mark.standing == "open"]
        names = {"assignment": assignment.pk, "id": stored.pk, "user": self.user.pk}
        context = {
            "assignment": assignment,
            "marks": marks,
            "mark": marks[index],
            "number": index + 1,
            "next": left[0] if left else None,
            "has_goal": bool(stored.exercise.goal),
            "is_playing": bool(goals.under_way(self.user, stored)),
            "setup": solving.solver_setup(stored.exercise, marks[index].standing, **names),
        }
        return render(request, "classes/homework/exercise.html", context)


class TriesPage(MembersOnly):
    """What one pupil did at one exercise. It opens on their first wrong try."""

    def get(self, request: HttpRequest, assignment_id: str, exercise_id: str, login: str) -> HttpResponse:
        assignment = coached_assignment(self.user, assignment_id)
        assigned, pupil = queries.cell_of(assignment, exercise_id, login)
        stored = assigned.exercise
        tries = standing.shown_attempts(pupil.user, stored)
        limits.REPLAYS.hit(self.user.pk, amount=len(tries))
        asked = [one for one in tries if str(one["id"]) == request.GET.get("try")]
        chosen = next(iter(asked or [one for one in tries if one["kind"] == "wrong"] or tries[-1:]), {})
        attempt = found(
            stored.attempts.filter(pk=chosen.get("id", 0)), "This pupil has not tried this exercise."
        )
        line = solving.shown_line(
            stored.exercise, [Step(*step) for step in attempt.steps], len(attempt.steps)
        )
        more: dict[str, Any] = {
            "assignment": assignment.pk,
            "attempt": attempt.pk,
            "line": line,
            "pupil": str(pupil),
        }
        context = {
            "assignment": assignment,
            "assigned": assigned,
            "pupil": pupil,
            "tries": tries,
            "chosen": chosen,
        }
        context |= {
            "setup": solving.solver_setup(stored.exercise, **more),
            "match": self._if_open(chosen["match"]),
        }
        return render(request, "classes/homework/tries.html", context)

    def _if_open(self, match_id: str | None) -> str | None:
        with suppress(Refusal):
            return match_id and tables.open_table(self.user.pk, match_id).id
        return None
