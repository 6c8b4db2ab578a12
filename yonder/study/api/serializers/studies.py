"""Requests and replies of studies, their chapters and their members."""

from typing import Any

from rest_framework import serializers as s

import games
from games.bots import LEVELS
from records.exercises.authoring import ALSO, ANSWER, END, START
from records.models import Visibility
from records.notes import note
from yonder.study.api.serializers.viewing import ViewpointSerializer
from yonder.web import sizes
from yonder.web.serializers import (
    OptionsField,
    Serializer,
    TextField,
    id_field,
    names_field,
    seq_field,
)


class SideField(s.IntegerField):
    """A form's menu sends a blank for none."""

    def validate_empty_values(self, data: Any) -> tuple[bool, Any]:
        return super().validate_empty_values(None if data == "" else data)


def side_field() -> SideField:
    return SideField(
        min_value=0,
        max_value=sizes.SEATS - 1,
        required=False,
        allow_null=True,
        help_text="The side that it is seen from, and whose moves a quiz asks for. Null is the mover's.",
    )


class ChapterChangeSerializer(Serializer):
    title = TextField(max_length=sizes.TITLE, required=False)
    is_quiz = s.BooleanField(required=False)
    seat = side_field()
    place = seq_field()


class ChapterFieldsSerializer(Serializer):
    title = TextField(max_length=sizes.TITLE, required=False, allow_blank=True)
    is_quiz = s.BooleanField(required=False)
    seat = side_field()


class NewChapterSerializer(ChapterFieldsSerializer):
    match = TextField(max_length=300, required=False, help_text="A match's id, or its address.")
    game = s.ChoiceField(games.slugs(), required=False, help_text="For a chapter without a match.")
    options = OptionsField(required=False, help_text="Of that game. With `setup`, it starts from a position.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("match" in attrs) == ("game" in attrs) or ("match" in attrs and "options" in attrs):
            raise s.ValidationError("Give either `match`, or `game` and its `options`.")
        return attrs


class ChapterSerializer(ChapterFieldsSerializer):
    match = s.CharField(allow_null=True)
    id = s.IntegerField()
    game = s.CharField()
    url = s.CharField()
    closed = s.CharField(
        required=False,
        allow_null=True,
        help_text="Why its moves, notes and match are kept from you: `quiz`, `homework` or `same_game`.",
    )


class ExerciseGoalSerializer(Serializer):
    kind = s.ChoiceField(["win", "hold"])
    level = s.IntegerField(min_value=min(LEVELS), max_value=max(LEVELS), help_text="The bot's.")
    moves = s.IntegerField(
        min_value=1, max_value=999, required=False, allow_null=True, help_text="To hold so long is enough."
    )


class ExerciseChangeSerializer(Serializer):
    seq = seq_field(allow_null=True, help_text="With `parent` and `ply`, the position, as for a note.")
    parent = id_field()  # type: ignore[assignment]
    ply = seq_field(allow_null=True)
    mark = s.ChoiceField([START, END, ANSWER, ALSO], required=False)
    is_on = s.BooleanField(default=True, help_text="False takes the mark away.")
    hint = TextField(
        max_length=note.LONGEST_TEXT, required=False, allow_blank=True, help_text="For the next move."
    )
    was_hint = TextField(
        required=False, allow_blank=True, trim_whitespace=False, help_text="As you saw it. Any other stays."
    )
    goal = ExerciseGoalSerializer(required=False, allow_null=True, help_text="In the place of answers.")


class ExerciseSummarySerializer(Serializer):
    asks = s.ListField(child=s.CharField(), help_text="Sentences. None if it asks for nothing.")
    warnings = s.ListField(child=s.CharField())
    goal = ExerciseGoalSerializer(allow_null=True)


class StudyChangeSerializer(Serializer):
    title = TextField(max_length=sizes.TITLE, required=False)
    visibility = s.ChoiceField(Visibility.values, required=False)
    contributors = names_field()
    readers = names_field()


class NewStudySerializer(StudyChangeSerializer):
    title = TextField(max_length=sizes.TITLE)


class PresentingSerializer(ViewpointSerializer):
    chapter = id_field(help_text="Null ends the presenting.")
    node = s.RegexField(r"\An?[0-9.]{1,30}\Z", required=False)


class NewMembersSerializer(Serializer):
    names = s.ListField(child=TextField(max_length=150), min_length=1, max_length=sizes.MEMBERS)
    role = s.ChoiceField(["contributor", "reader"])


class WithheldSerializer(Serializer):
    id = s.IntegerField()
    url = s.CharField()
    match = s.CharField(allow_null=True, help_text="Null, as is the title, if you may not see it either.")
    title = s.CharField(allow_null=True)
    awaits_you = s.BooleanField(help_text="Whether your own consent is missing.")
    awaits_others = s.BooleanField()
    is_asked = s.BooleanField(help_text="Whether those others have been asked.")


class StudySerializer(NewStudySerializer):
    id = s.CharField()
    url = s.CharField()
    owner = s.CharField(allow_null=True)
    may_edit = s.BooleanField(required=False)
    presenter = s.DictField(required=False, allow_null=True)
    chapters = ChapterSerializer(many=True, required=False, help_text="Those that you may see.")
    withheld = WithheldSerializer(
        many=True, required=False, help_text="For contributors: those that some may not see."
    )


class NewConsentSerializer(Serializer):
    match_ids = s.ListField(child=TextField(max_length=40), min_length=1, max_length=sizes.CHAPTERS)
    visibility = s.ChoiceField(
        Visibility.values, help_text="The most visible that the study may be and show them."
    )


class ConsentRequestSerializer(Serializer):
    chapters = s.ListField(
        child=s.IntegerField(), max_length=sizes.CHAPTERS, required=False, help_text="By default, all."
    )


class ConsentSerializer(Serializer):
    study = StudySerializer()
    match = s.CharField()
    game = s.CharField()
    players = s.ListField(child=s.CharField())
    visibility = s.ChoiceField(Visibility.values, allow_null=True, help_text="Null unless you have agreed.")
