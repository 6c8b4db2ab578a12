"""Routes for writing a chapter's exercise."""

from rest_framework.request import Request
from rest_framework.response import Response

from yonder.study.access import Visit
from yonder.study.actions import exercises
from yonder.study.actions.base import check_may_edit
from yonder.study.api.serializers.studies import ExerciseChangeSerializer, ExerciseSummarySerializer
from yonder.study.models import Chapter
from yonder.study.queries import authoring, readings
from yonder.web import limits
from yonder.web.api import SignedInViewSet, route


class ExerciseAuthorViewSet(SignedInViewSet):
    def edited(self) -> tuple[Visit, Chapter]:
        limits.count_replay(self.request)
        visit, chapter = readings.find_chapter(self.user.pk, **self.kwargs)
        check_may_edit(visit)
        return visit, chapter

    @route("GET exercise/", ExerciseSummarySerializer)
    def get_chapter_exercise(self, request: Request, study_id: str, chapter_id: int) -> Response:
        """For contributors. What the chapter asks for as a quiz or as homework."""
        visit, chapter = self.edited()
        return Response(authoring.summary(readings.reading_for(visit, chapter)))

    @route("PATCH exercise/", ExerciseSummarySerializer, body=ExerciseChangeSerializer)
    def change_chapter_exercise(self, request: Request, study_id: str, chapter_id: int) -> Response:
        """For contributors. Sets a position's mark or hint, or the goal. The chapter becomes a quiz."""
        visit, chapter = self.edited()
        exercises.change(self.user, visit, chapter, self.body())
        return Response(authoring.summary(readings.reading_for(visit, chapter)))
