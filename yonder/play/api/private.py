"""The routes of a player's conditional moves and notepad."""

from typing import Any

from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from yonder.play.actions import notepads, plans
from yonder.play.queries import private, tables
from yonder.web import sizes
from yonder.web.api import SignedInViewSet, route
from yonder.web.serializers import Serializer, TextField, seq_field


def lines_field(**more: Any) -> s.ListField:
    line = s.ListField(child=TextField(max_length=sizes.MOVE), max_length=sizes.PLANNED_MOVES)
    return s.ListField(child=line, max_length=sizes.PLANNED_LINES, **more)


def notepad_field(**more: Any) -> TextField:
    return TextField(max_length=sizes.NOTEPAD, allow_blank=True, trim_whitespace=False, **more)


class PlanChangeSerializer(Serializer):
    lines = lines_field(help_text="Each begins with the opponent's move, and ends with one of yours.")
    seq = seq_field(allow_null=True, help_text="The state's seq when the lines were chosen.")
    replaces = s.ListField(
        child=s.ListField(child=TextField()),
        required=False,
        help_text="The lines that you know of. If they have changed, a 409.",
    )


class PlannedMoveSerializer(Serializer):
    actor = s.IntegerField()
    move = s.CharField()
    text = s.CharField()


class PlanSerializer(Serializer):
    lines = s.ListField(child=s.ListField(child=s.CharField()), help_text="From the present position on.")
    seq = s.IntegerField()
    described = s.ListField(child=PlannedMoveSerializer(many=True), help_text="The same lines, for display.")


class NotepadSerializer(Serializer):
    text = notepad_field()


class NotepadChangeSerializer(NotepadSerializer):
    replaces = notepad_field(required=False, help_text="The text that you know of. If it has changed, a 409.")


class PrivateViewSet(SignedInViewSet):
    @route("GET plan/", PlanSerializer)
    def get_plan(self, request: Request, match_id: str) -> Response:
        """What is left of your conditional moves. Nobody else can read them."""
        return Response(private.plan(tables.open_table(self.user.pk, match_id), self.user.pk))

    @route("PUT plan/", PlanSerializer, body=PlanChangeSerializer)
    def set_plan(self, request: Request, match_id: str) -> Response:
        """Replaces your conditional moves, while it is the opponent's turn."""
        plans.replace(self.user, match_id, self.body())
        return self.get_plan(request, match_id)

    @route("DELETE plan/", None, 204)
    def delete_plan(self, request: Request, match_id: str) -> Response:
        """Removes all your conditional moves."""
        plans.clear(self.user, match_id)
        return Response(status=204)

    @route("GET notepad/", NotepadSerializer)
    def get_notepad(self, request: Request, match_id: str) -> Response:
        """What you have written for yourself about a match in which you have a seat."""
        return Response({"text": private.notepad(tables.open_table(self.user.pk, match_id), self.user.pk)})

    @route("PUT notepad/", NotepadSerializer, body=NotepadChangeSerializer)
    def write_notepad(self, request: Request, match_id: str) -> Response:
        """Replaces that text."""
        body = self.body()
        notepads.write(self.user, tables.open_table(self.user.pk, match_id), **body)
        return Response({"text": body["text"]})
