"""Routes for solving a study's chapter. Only its ending is recorded, which opens the chapter."""

from rest_framework.permissions import AllowAny, IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from records.exercises.exercise import Exercise
from records.exercises.judging import judge_own
from records.match.refusal import Refusal
from yonder.exercises import solver_serializers as solver
from yonder.exercises.actions import quizzes, trying
from yonder.exercises.api.serializers.quizzes import QuizGoalSerializer, QuizMatchSerializer
from yonder.study import visitors
from yonder.study.access import Visit
from yonder.study.actions.exercises import finish_quiz
from yonder.study.models import Chapter
from yonder.study.queries import readings, solving
from yonder.study.queries.exercises import quiz_in
from yonder.web import limits
from yonder.web.api import ApiViewSet, route

CHAPTER = "studies/<slug:study_id>/chapters/<int:chapter_id>/quiz/"


class QuizBase(ApiViewSet):
    visit: Visit
    chapter: Chapter

    def find(self) -> Exercise | None:
        finished = visitors.finished_quizzes(self.request)
        self.visit, self.chapter = readings.find_chapter(
            self.request.user.pk, finished=finished, **self.kwargs
        )
        exercise = quiz_in(self.visit, self.chapter)
        limits.count_replay(self.request, [*exercise.line, *exercise.branches] if exercise else ())
        return exercise

    def exercise(self) -> Exercise:
        if not (exercise := self.find()):
            raise Refusal("not_allowed", "This chapter asks for nothing.")
        return exercise

    def finishing(self, response: Response) -> Response:
        if self.chapter.is_quiz and not self.visit.may_edit:
            if self.request.user.pk:
                finish_quiz(self.request.user.pk, self.chapter)
            else:
                visitors.remember(self.request, response, self.chapter.pk)
        return response


class QuizViewSet(QuizBase):
    permission_classes = [AllowAny]
    counts_changes = False

    @route("GET", solver.SolverExerciseSerializer)
    def get_quiz(self, request: Request, study_id: str, chapter_id: int) -> Response:
        """The chapter's exercise as its solver sees it, without the answer."""
        return Response(solving.shown_exercise(self.exercise()))

    @route("POST attempts/", solver.SolverVerdictSerializer, body=solver.SolverTrySerializer)
    def try_quiz(self, request: Request, study_id: str, chapter_id: int) -> Response:
        """Judges a try. Solving the quiz opens its chapter to you."""
        exercise, body = self.exercise(), self.body()
        judged = trying.judged(exercise, body["moves"], body["only_own"])
        response = Response(solving.shown_try(exercise, judged))
        return self.finishing(response) if judged.status == "solved" else response

    @route("POST hint/", solver.SolverHintSerializer, body=solver.SolverHintRequestSerializer)
    def get_quiz_hint(self, request: Request, study_id: str, chapter_id: int) -> Response:
        """The hint for the move that is asked for after yours."""
        exercise = self.exercise()
        judged = judge_own(exercise, self.body().get("moves", ()))
        trying.check_has_hint(judged)
        return Response(solving.shown_hint(judged))

    @route("POST give-up/", None, 204)
    def give_up_quiz(self, request: Request, study_id: str, chapter_id: int) -> Response:
        """Opens the chapter to you."""
        self.find()
        return self.finishing(Response(status=204))

    @route("POST answer/", solver.SolverLineSerializer, body=solver.SolverPlaceSerializer)
    def reveal_quiz(self, request: Request, study_id: str, chapter_id: int) -> Response:
        """The answer, and a position in it. Asking for it is giving up."""
        return self.finishing(Response(solving.shown_answer(self.exercise(), self.body()["at"])))


class QuizGoalViewSet(QuizBase):
    permission_classes = [IsAuthenticated]

    @route("POST play/", QuizMatchSerializer)
    def play_quiz(self, request: Request, study_id: str, chapter_id: int) -> Response:
        """For a goal. Starts your match against the bot, or finds the one that is under way."""
        exercise = self.exercise()
        match_id = quizzes.play(self.user, self.chapter, exercise)
        return Response({"match": match_id, "url": f"/matches/{match_id}/"})

    @route("POST goal/", QuizGoalSerializer)
    def judge_quiz_goal(self, request: Request, study_id: str, chapter_id: int) -> Response:
        """Whether a match of yours has reached the goal. If so, that opens the chapter to you."""
        exercise = self.exercise()
        is_reached = quizzes.has_reached_goal(self.user, self.chapter, exercise)
        response = Response({"is_reached": is_reached})
        return self.finishing(response) if is_reached else response
