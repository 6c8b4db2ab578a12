from typing import Any

from rest_framework.request import Request
from rest_framework.response import Response

from games.lines import Step
from yonder.classes.actions import homework
from yonder.classes.actions.checks import coached_assignment
from yonder.classes.api.serializers import homework as serializers
from yonder.classes.models import AssignedExercise, Assignment
from yonder.classes.queries import homework as queries
from yonder.classes.queries import progress
from yonder.classes.queries.freezing import LeftOut
from yonder.classes.queries.people import class_for
from yonder.exercises import solver_serializers as solver
from yonder.exercises.actions import goals, solving
from yonder.exercises.queries import standing
from yonder.study.queries import solving as shown
from yonder.web import limits
from yonder.web.api import SignedInViewSet, listing, page_of, route
from yonder.web.errors import found

ONE = "assignments/<slug:assignment_id>/"
EXERCISE = f"{ONE}exercises/<slug:exercise_id>/"
OF_A_CLASS = "classes/<slug:class_id>/assignments/"


def _assigned(assignment: Assignment, left_out: list[LeftOut]) -> dict[str, Any]:
    return queries.assignment_summary(assignment) | {"left_out": [one._asdict() for one in left_out]}


class AssignmentViewSet(SignedInViewSet):
    @route(f"GET {OF_A_CLASS}", page_of(serializers.AssignmentSummarySerializer))
    def list_assignments(self, request: Request, class_id: str) -> Response:
        """A class's homework, the newest first."""
        assignments = queries.assignments_for(self.user).filter(school_class=class_for(self.user, class_id))
        return self.page(assignments, queries.assignment_summary)

    @route(
        f"POST {OF_A_CLASS}", serializers.AssignedSerializer, 201, body=serializers.NewAssignmentSerializer
    )
    def assign_study(self, request: Request, class_id: str) -> Response:
        """Sets a study's exercises as they are now. The same request again sets nothing more."""
        school_class, body = class_for(self.user, class_id), self.body()
        return Response(_assigned(*homework.assign(self.user, school_class, body["study"], body["due"])), 201)

    @route(f"GET {ONE}", serializers.AssignmentSerializer)
    def get_assignment(self, request: Request, assignment_id: str) -> Response:
        """Its exercises without their answers, and how you stand with each."""
        assignment = queries.assignment_for(self.user, assignment_id)
        limits.REPLAYS.hit(self.user.pk, amount=assignment.exercises.count())
        return Response(queries.shown_assignment(self.user, assignment))

    @route(f"PATCH {ONE}", serializers.AssignmentSummarySerializer, body=serializers.DueDateSerializer)
    def change_assignment(self, request: Request, assignment_id: str) -> Response:
        """Changes when it is due."""
        homework.change_due(self.user, queries.assignment_for(self.user, assignment_id), self.body()["due"])
        return Response(queries.assignment_summary(queries.assignment_for(self.user, assignment_id)))

    @route(f"DELETE {ONE}", None, 204)
    def delete_assignment(self, request: Request, assignment_id: str) -> Response:
        """With its results."""
        homework.delete(self.user, queries.assignment_for(self.user, assignment_id))
        return Response(status=204)

    @route(f"POST {ONE}update/", serializers.AssignedSerializer)
    def update_assignment(self, request: Request, assignment_id: str) -> Response:
        """Takes over the study's changes. A chapter that asks for other moves becomes a new exercise."""
        left_out = homework.update_from_study(self.user, queries.assignment_for(self.user, assignment_id))
        return Response(_assigned(queries.assignment_for(self.user, assignment_id), left_out))

    @route(f"GET {ONE}results/", page_of(serializers.HomeworkResultSerializer))
    def get_homework_results(self, request: Request, assignment_id: str) -> Response:
        """For a coach: each pupil's results."""
        _, rows = progress.grid(coached_assignment(self.user, assignment_id))
        return listing(map(progress.shown_row, rows))

    @route(f"GET {EXERCISE}tries/<str:login>/", page_of(serializers.RecordedTrySerializer))
    def list_homework_tries(
        self, request: Request, assignment_id: str, exercise_id: str, login: str
    ) -> Response:
        """For a coach: what one pupil did at one exercise, in order."""
        assigned, pupil = queries.cell_of(coached_assignment(self.user, assignment_id), exercise_id, login)
        return listing(standing.shown_attempts(pupil.user, assigned.exercise))

    @route(
        f"GET {ONE}tries/<int:attempt_id>/",
        solver.SolverLineSerializer,
        query=solver.SolverPlaceSerializer,
    )
    def get_homework_try(self, request: Request, assignment_id: str, attempt_id: int) -> Response:
        """For a coach: a position in one of those tries."""
        attempt = found(
            queries.tries_at(coached_assignment(self.user, assignment_id)).filter(pk=attempt_id),
            "There is no such try.",
        )
        limits.count_replay(request._request, attempt.steps)
        steps = [Step(*step) for step in attempt.steps]
        return Response(shown.shown_line(attempt.exercise.exercise, steps, self.query()["at"]))


class HomeworkSolvingViewSet(SignedInViewSet):
    def _named(self, assignment_id: str, fields: dict[str, Any]) -> AssignedExercise:
        return queries.named_exercise(queries.assignment_for(self.user, assignment_id), fields)

    @route(f"POST {ONE}attempts/", solver.SolverVerdictSerializer, body=serializers.HomeworkTrySerializer)
    def try_homework(self, request: Request, assignment_id: str) -> Response:
        """Judges the moves, and records a wrong or a finished try. No moves give the first position."""
        body = self.body()
        stored = self._named(assignment_id, body).exercise
        judged = solving.attempt(self.user, stored, body["moves"], body["key"], body["only_own"])
        return Response(shown.shown_try(stored.exercise, judged))

    @route(
        f"POST {EXERCISE}hints/",
        solver.SolverHintSerializer,
        body=solver.SolverHintRequestSerializer,
    )
    def take_homework_hint(self, request: Request, assignment_id: str, exercise_id: str) -> Response:
        """The hint for the next move. The coach sees that it was taken."""
        stored = self._named(assignment_id, {"exercise": exercise_id}).exercise
        return Response(shown.shown_hint(solving.take_hint(self.user, stored, self.body().get("moves", ()))))

    @route(f"POST {EXERCISE}give-up/", None, 204)
    def give_up_homework(self, request: Request, assignment_id: str, exercise_id: str) -> Response:
        """Ends your work on an exercise, and opens its answer."""
        stored = self._named(assignment_id, {"exercise": exercise_id}).exercise
        goals.catch_up(self.user, stored)
        solving.give_up(self.user, stored)
        return Response(status=204)

    @route(
        f"GET {EXERCISE}answer/",
        solver.SolverLineSerializer,
        query=solver.SolverPlaceSerializer,
    )
    def get_homework_answer(self, request: Request, assignment_id: str, exercise_id: str) -> Response:
        """Once you have solved the exercise or given up."""
        stored = self._named(assignment_id, {"exercise": exercise_id}).exercise
        limits.count_replay(request._request, stored.exercise.branches)
        return Response(standing.answer_for(self.user, stored, self.query()["at"]))

    @route(f"POST {EXERCISE}matches/", serializers.GoalMatchSerializer)
    def play_homework_goal(self, request: Request, assignment_id: str, exercise_id: str) -> Response:
        """Starts the match against a bot for an exercise with a goal, or gives the one that is under way."""
        assigned = self._named(assignment_id, {"exercise": exercise_id})
        match_id = goals.play(self.user, assigned.exercise, assigned.get_absolute_url())
        return Response({"match": match_id, "url": f"/matches/{match_id}/"})
