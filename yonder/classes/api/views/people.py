from rest_framework.request import Request
from rest_framework.response import Response

from yonder.accounts.models import SchoolClass
from yonder.classes.actions import pupils
from yonder.classes.api.serializers import people as shapes
from yonder.classes.cards import Card
from yonder.web.api import SignedInViewSet, route


def with_cards(school_class: SchoolClass, cards: list[Card], status: int) -> Response:
    shown = {"id": school_class.pk, "pupils": [card._asdict() for card in cards]}
    return Response(shown, status, headers={"Cache-Control": "no-store"})


class ClassViewSet(SignedInViewSet):
    @route("POST classes/", shapes.LoginCardsSerializer, 201, body=shapes.NewClassSerializer)
    def create_class(self, request: Request) -> Response:
        """Makes a class that you coach, and for each pupil an account that you manage."""
        body = self.body()
        made = pupils.create_class(self.user, body["name"], body.get("pupils", []), body.get("key", ""))
        return with_cards(*made, 201)
