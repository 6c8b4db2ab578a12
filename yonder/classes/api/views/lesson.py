from rest_framework.request import Request
from rest_framework.response import Response

from records.match_settings import MatchSettings
from yonder.classes.actions.checks import coached_class
from yonder.classes.actions.lesson import LessonGames, pair
from yonder.classes.api.serializers.lesson import LessonBoardSerializer, NewLessonBoardsSerializer
from yonder.classes.queries import lesson
from yonder.web.api import SignedInViewSet, page_of, route

BOARDS = page_of(LessonBoardSerializer)


class LessonViewSet(SignedInViewSet):
    @route("GET classes/<slug:class_id>/boards/", BOARDS)
    def list_lesson_boards(self, request: Request, class_id: str) -> Response:
        """For a coach: the boards of the class's lessons, newest first."""
        school_class = coached_class(self.user, class_id)
        names = lesson.names_in(school_class)
        return self.page(lesson.boards_of(school_class), lambda match: lesson.shown_board(match, names))

    @route("POST classes/<slug:class_id>/boards/", BOARDS, 201, body=NewLessonBoardsSerializer)
    def pair_class(self, request: Request, class_id: str) -> Response:
        """Pairs pupils in private, unrated matches, and gives the new boards."""
        school_class = coached_class(self.user, class_id)
        body = self.body()
        settings = MatchSettings.checked(body["game"], body.get("options"), body.get("clock"))
        rest = {name: body[name] for name in ("line", "pupils", "anew", "level", "key") if name in body}
        boards = lesson.boards_of(school_class).filter(
            pk__in=pair(self.user, school_class, LessonGames(settings, **rest))
        )
        names = lesson.names_in(school_class)
        shown = [lesson.shown_board(match, names) for match in boards.reverse()]
        return Response({"results": shown, "next": None}, 201)
