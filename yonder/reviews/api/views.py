from typing import Any

from rest_framework.request import Request
from rest_framework.response import Response

from records.blank import blank_table
from records.table import Table
from yonder.reviews import queries
from yonder.reviews.actions import advising, reviewing
from yonder.reviews.api import serializers
from yonder.reviews.asker import Asker
from yonder.study.queries.readings import open_chapter, open_reading
from yonder.study.visitors import finished_quizzes
from yonder.web import limits
from yonder.web.api import ApiViewSet, SignedInViewSet, route
from yonder.web.serializers import InChapterSerializer, game_of


def accepted(reply: dict[str, Any]) -> Response:
    return Response(reply, 202 if reply["status"] == "running" else 200)


class EngineBase(ApiViewSet):
    def table(self) -> Table:
        chapter = self.query(InChapterSerializer).get("chapter")
        return open_reading(
            self.user.pk, self.kwargs["match_id"], chapter, finished_quizzes(self.request)
        ).table

    @property
    def asker(self) -> Asker:
        user = self.user
        return Asker(user.pk, limits.address(self.request) if user.is_guest else user.owner_id or user.pk)


class ReviewViewSet(EngineBase):
    @route("GET review/", serializers.ReviewSerializer, query=InChapterSerializer)
    def get_review(self, request: Request, match_id: str) -> Response:
        """The review of a match that is over, as far as it has come."""
        table = self.table()
        return Response(queries.review(table.log, queries.stored_review(request.user.pk, table)))

    @route("POST review/", serializers.ReviewSerializer, 200, 202, query=InChapterSerializer)
    def request_review(self, request: Request, match_id: str) -> Response:
        """Starts the review, unless there is one. It is a 202 while it runs."""
        table = self.table()
        return accepted(queries.review(table.log, reviewing.request(self.asker, table)))

    @route(
        "POST advice/",
        serializers.AdviceSerializer,
        200,
        202,
        body=serializers.QuestionSerializer,
        query=InChapterSerializer,
    )
    def ask_advice(self, request: Request, match_id: str) -> Response:
        """Asks for the best move in any position of a match that is over. After a 202, read `advice/ID/`."""
        advice = advising.ask(self.asker, self.table(), self.body())
        return accepted(queries.advice(self.asker, advice))

    @route("POST hint/", serializers.AdviceSerializer, 200, 202)
    def ask_hint(self, request: Request, match_id: str) -> Response:
        """Asks for your best move now, in an unrated match against bots. After a 202, read `advice/ID/`."""
        return accepted(queries.advice(self.asker, advising.hint(self.asker, self.table())))


class PositionAdviceViewSet(EngineBase):
    """Where there need be no match."""

    def answer(self, table: Table) -> Response:
        return accepted(queries.advice(self.asker, advising.ask(self.asker, table, self.body())))

    @route(
        "POST games/<slug:slug>/advice/",
        serializers.AdviceSerializer,
        200,
        202,
        body=serializers.GameQuestionSerializer,
    )
    def ask_game_advice(self, request: Request, slug: str) -> Response:
        """Asks for the best move after some moves from a game's start, or from `options.setup`."""
        return self.answer(blank_table(game_of(slug, self.body().get("options"))))

    @route(
        "POST studies/<slug:study_id>/chapters/<int:chapter_id>/advice/",
        serializers.AdviceSerializer,
        200,
        202,
        body=serializers.QuestionSerializer,
    )
    def ask_chapter_advice(self, request: Request, study_id: str, chapter_id: int) -> Response:
        """Asks for the best move in any position of a chapter."""
        return self.answer(open_chapter(self.user.pk, chapter_id, study_id=study_id).table)


class AdviceViewSet(EngineBase, SignedInViewSet):
    @route("GET <slug:advice_id>/", serializers.AdviceSerializer)
    def get_advice(self, request: Request, advice_id: str) -> Response:
        """The engine's answer, once it has come, to a question of your own."""
        return Response(queries.advice(self.asker, queries.find_advice(self.asker, advice_id)))
