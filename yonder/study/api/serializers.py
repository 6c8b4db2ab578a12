"""Requests and replies. A note's content is checked by `records.notes.note`, as it is in a file."""

from typing import Any

from rest_framework import serializers as s

import games
from games.bots import LEVELS
from records.exercises.authoring import ALSO, ANSWER, END, START
from records.formats import forms
from records.models import Visibility
from records.notes import note
from yonder.study.queries.viewing import EYES
from yonder.web import sizes
from yonder.web.serializers import (
    InChapterSerializer,
    LineSerializer,
    OptionsField,
    OutcomeSerializer,
    Serializer,
    TextField,
    id_field,
    list_field,
    names_field,
    seq_field,
)


class AudienceSerializer(Serializer):
    visibility = s.ChoiceField(note.VISIBILITIES, required=False)
    shared_with = names_field()


class AudienceChangeSerializer(AudienceSerializer):
    was_shared_with = s.ListField(
        child=TextField(max_length=150),
        required=False,
        max_length=sizes.MEMBERS,
        help_text="The readers as you last saw them. A new list is a 409 if they have changed.",
    )


class NoteContentSerializer(LineSerializer, AudienceSerializer):
    text = TextField(required=False, allow_blank=True, trim_whitespace=False, help_text="Markdown.")
    is_plain = s.BooleanField(required=False, help_text="Shows the text as written, like a PGN comment.")
    glyphs = list_field('Such as "!?" or "$14".')
    marks = list_field(
        'Each is {"from", "to"?, "colour"}: spots of the board, and green, red, blue or yellow.'
    )


class PlacedNoteSerializer(NoteContentSerializer):
    seq = seq_field(allow_null=True)
    parent = id_field()  # type: ignore[assignment]
    ply = seq_field(allow_null=True, help_text="After how many of the parent's moves. By default, all.")


class NewNoteSerializer(PlacedNoteSerializer):
    key = TextField(
        max_length=100, required=False, help_text="A repeat with the same key gets the same note."
    )
    within_choice = s.BooleanField(
        required=False,
        help_text="Shows it to nobody beyond those whom you last chose for this match's notes.",
    )


class NoteChangeSerializer(NoteContentSerializer):
    place = seq_field(help_text="Among your variations from its position. 0 promotes it.")
    was = s.DictField(
        required=False, help_text="Its text, glyphs or marks as you saw them. A 409 if they differ."
    )
    drop_if_empty = s.BooleanField(
        required=False, help_text="Deletes it, if the change leaves nothing in it."
    )


class SplitSerializer(Serializer):
    ply = s.IntegerField(help_text="How many moves the note keeps.")


class NoteSerializer(PlacedNoteSerializer):
    id = s.IntegerField()
    author = s.CharField(allow_null=True)
    credit = s.CharField(help_text="Who wrote it, if it was imported or cloned.")
    commands = s.DictField(help_text="From PGN, such as `eval`.")
    is_own = s.BooleanField()
    may_arrange = s.BooleanField()


class RenderedNoteSerializer(NoteSerializer):
    html = s.CharField(help_text="The text, safe to put into a page.")
    signs = s.ListField(child=s.CharField(), help_text="The glyphs as they are printed.")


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


class ExportSerializer(InChapterSerializer):
    notes = s.BooleanField(required=False, help_text="True by default: all that you may see.")

    def get_fields(self) -> dict[str, s.Field[Any, Any, Any, Any]]:
        return super().get_fields() | {"as": s.ChoiceField(list(forms.by_any_name()), required=False)}
