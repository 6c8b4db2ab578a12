"""Requests and replies of replaying, searching and exporting."""

from typing import Any

from rest_framework import serializers as s

from records.formats import forms
from yonder.study.api.serializers.notes import AudienceSerializer, RenderedNoteSerializer
from yonder.study.queries.viewing import EYES
from yonder.web import sizes
from yonder.web.serializers import (
    InChapterSerializer,
    LineSerializer,
    OptionsField,
    OutcomeSerializer,
    Serializer,
    TextField,
    seq_field,
)


class ViewpointSerializer(InChapterSerializer):
    seat = seq_field(allow_null=True)
    eyes = s.ChoiceField(EYES, required=False, help_text="What is shown of a finished match's secrets.")


class PictureRequestSerializer(ViewpointSerializer):
    node = TextField(required=False, max_length=40)
    moves = TextField(required=False)


class PlayerFilterSerializer(Serializer):
    player = TextField(
        required=False,
        allow_blank=True,
        help_text="Only this player's games. Put semicolons between several names of theirs.",
    )
    side = seq_field(allow_null=True, help_text="Only those in which the player had this seat.")


class PositionRequestSerializer(ViewpointSerializer, LineSerializer, PlayerFilterSerializer):
    at = seq_field(help_text="The event from which the moves start. By default, the last.")
    explore = s.BooleanField(required=False, help_text="Adds what the club, or `player`, played there.")


class MatchPositionRequestSerializer(PositionRequestSerializer):
    reaching = TextField(
        required=False, max_length=32, help_text="In place of `at`: the `key` of an opening position."
    )


class GamePositionRequestSerializer(PositionRequestSerializer):
    options = OptionsField(required=False)


class SearchSerializer(LineSerializer, PlayerFilterSerializer):
    options = OptionsField(required=False)


class KeySearchSerializer(PlayerFilterSerializer):
    key = s.RegexField(
        r"\A[0-9a-f]{32}\Z",
        help_text="Of a position, as the explorer gives it.",
        error_messages={"invalid": "A position's key is 32 hexadecimal digits."},
    )


class FoundSerializer(Serializer):
    match = s.CharField()
    seq = s.IntegerField(help_text="The event after which it first had the position.")


class OtherNameSerializer(Serializer):
    id = s.IntegerField(read_only=True)
    name = TextField(max_length=sizes.NAME)


class TreeSerializer(Serializer):
    state = s.DictField()
    is_open = s.BooleanField(help_text="False while the match has secrets.")
    line = s.ListField(help_text="The moves before the match's start.")
    first_number = s.IntegerField()
    nodes = s.ListField(
        child=s.DictField(), help_text="Each before its children. A line goes on with the first."
    )
    notes = RenderedNoteSerializer(many=True)
    viewer = s.IntegerField(allow_null=True, help_text="The id of the account for which it was drawn.")
    audience = AudienceSerializer(allow_null=True, help_text="Whom you have chosen to show your notes here.")


class PositionSerializer(Serializer):
    seat = s.IntegerField(allow_null=True)
    to_move = s.ListField()
    legal_moves = s.ListField(child=s.CharField())
    picks = s.ListField(child=s.DictField(), help_text="What chance or the referee could do.")
    scene = s.DictField()
    outcome = OutcomeSerializer(required=False, allow_null=True)
    at = s.IntegerField(required=False)
    last = s.DictField(required=False, allow_null=True)
    setup = s.CharField(required=False, allow_null=True, help_text="As text, in a game with that option.")
    key = s.CharField(required=False, allow_null=True, help_text="By which the explorer knows the position.")
    played = s.ListField(child=s.DictField(), required=False, allow_null=True)
    unexplored = s.CharField(required=False, allow_null=True, help_text="Why `played` is withheld, if it is.")


class VerificationSerializer(Serializer):
    head = s.CharField()
    imported = s.BooleanField()
    verifies = s.BooleanField()
    detail = s.CharField()


class ExportSerializer(InChapterSerializer):
    notes = s.BooleanField(required=False, help_text="True by default: all that you may see.")

    def get_fields(self) -> dict[str, s.Field[Any, Any, Any, Any]]:
        return super().get_fields() | {"as": s.ChoiceField(list(forms.by_any_name()), required=False)}
