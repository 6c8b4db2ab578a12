"""The route behind the position editor."""

from rest_framework import serializers as s
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from games.core.setups import SETUP
from yonder.study.queries import drafts
from yonder.web import limits, sizes
from yonder.web.api import ApiViewSet, route
from yonder.web.serializers import OptionsField, Serializer, TextField, game_of


class ArrangementSerializer(Serializer):
    pieces = s.ListField(
        child=s.ListField(child=TextField(max_length=sizes.MOVE), min_length=2, max_length=2),
        max_length=sizes.PIECES,
        required=False,
        help_text="Each is a place, and the piece on it.",
    )
    details = s.DictField(
        required=False, help_text="The side to move, and all else that the pieces do not tell."
    )


class SetUpRequestSerializer(ArrangementSerializer):
    options = OptionsField(required=False)
    setup = TextField(
        max_length=SETUP.max_length,
        required=False,
        allow_blank=True,
        help_text="In place of the pieces and details.",
    )


class SetUpSerializer(ArrangementSerializer):
    setup = s.CharField(allow_null=True, help_text="For the option `setup`.")
    problem = s.CharField(allow_null=True, help_text="Why no match can start from it.")


class EditorViewSet(ApiViewSet):
    permission_classes = [AllowAny]
    counts_changes = False

    @route("POST games/<slug:slug>/setup/", SetUpSerializer, body=SetUpRequestSerializer)
    def draft_position(self, request: Request, slug: str) -> Response:
        """Turns a written position into its pieces, or pieces into text, and checks it. It stores nothing."""
        body = self.body()
        limits.count_replay(request)
        return Response(drafts.of(game_of(slug, body.get("options")), body))
