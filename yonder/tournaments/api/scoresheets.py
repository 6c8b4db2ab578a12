"""The routes for a pairing's scoresheet."""

from rest_framework.request import Request
from rest_framework.response import Response

from yonder.tournaments import queries
from yonder.tournaments.actions import scoresheets
from yonder.tournaments.api.serializers import PairingSerializer, seen
from yonder.web.api import ApiViewSet, route
from yonder.web.serializers import Serializer, TextField


class ScoresheetSerializer(Serializer):
    moves = TextField(help_text="One game: a list of moves, PGN, or anything else that an import reads.")
    seen = seen("The pairing's `version`")


class ScoresheetViewSet(ApiViewSet):
    @route("POST scoresheet/", PairingSerializer, 201, body=ScoresheetSerializer)
    def attach_scoresheet(self, request: Request, pairing_id: int) -> Response:
        """For arbiters: attaches the moves of a game that was played at a board, or replaces them."""
        body = self.body()
        scoresheets.attach(self.user, pairing_id, body["moves"], body.get("seen"))
        return Response(queries.shown_pairing(*queries.pairing_of(pairing_id)), 201)

    @route("DELETE scoresheet/", PairingSerializer)
    def remove_scoresheet(self, request: Request, pairing_id: int) -> Response:
        """For arbiters. Its import is deleted too."""
        scoresheets.remove(self.user, pairing_id)
        return Response(queries.shown_pairing(*queries.pairing_of(pairing_id)))
