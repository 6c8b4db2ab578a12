from typing import Any

from rest_framework.request import Request
from rest_framework.response import Response

from yonder.play.api.views import OwnRoute, described
from yonder.reviews import advising, presenting, reviewing
from yonder.reviews.api import shapes
from yonder.reviews.asker import Asker
from yonder.study.api.replay import AtDesk
from yonder.study.api.shapes import InChapter
from yonder.web import limits


def accepted(reply: dict[str, Any]) -> Response:
    return Response(reply, 202 if reply["status"] == "running" else 200)


class Asking(AtDesk):
    @property
    def asker(self) -> Asker:
        user = self.user
        return Asker(user.pk, limits.address(self.request) if user.is_guest else user.owner_id or user.pk)


class Review(Asking):
    @described("get_review", shapes.Review, query=InChapter)
    def get(self, request: Request, match_id: str) -> Response:
        """The review of a match that is over, as far as it has come."""
        table = self.desk().table
        return Response(presenting.review(table.log, reviewing.stored(request.user.pk, table)))

    @described("request_review", shapes.Review, 200, 202, query=InChapter)
    def post(self, request: Request, match_id: str) -> Response:
        """Starts the review, unless there is one. It is a 202 while it runs."""
        table = self.desk().table
        return accepted(presenting.review(table.log, reviewing.request(self.asker, table)))


class NewAdvice(Asking):
    @described("ask_advice", shapes.Advice, 200, 202, body=shapes.Question, query=InChapter)
    def post(self, request: Request, match_id: str) -> Response:
        """Asks for the best move in any position of a match that is over. After a 202, read `advice/ID/`."""
        advice = advising.ask(self.asker, self.desk().table, self.body(shapes.QUESTION))
        return accepted(presenting.advice(self.asker, advice))


class Hint(Asking):
    @described("ask_hint", shapes.Advice, 200, 202)
    def post(self, request: Request, match_id: str) -> Response:
        """Asks for your best move now, in an unrated match against bots. After a 202, read `advice/ID/`."""
        return accepted(presenting.advice(self.asker, advising.hint(self.asker, self.table())))


class OneAdvice(Asking, OwnRoute):
    @described("get_advice", shapes.Advice)
    def get(self, request: Request, advice_id: str) -> Response:
        """The engine's answer, once it has come, to a question of your own."""
        return Response(presenting.advice(self.asker, advising.find(self.asker, advice_id)))
