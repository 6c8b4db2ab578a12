"""Requests and replies. A note's content is checked by `records.notes.note`, as it is in a file."""

from typing import Any

from rest_framework import serializers as s

from records.notes import note
from yonder.play.api import replies
from yonder.play.api.shapes import Options, Shape, seq_field
from yonder.study.viewing import EYES
from yonder.web import sizes
from yonder.web.json import Text


def id_field(**kwargs: Any) -> s.IntegerField:
    return s.IntegerField(min_value=0, max_value=2**53 - 1, required=False, allow_null=True, **kwargs)


def names() -> s.ListField:
    return s.ListField(child=Text(max_length=150), max_length=sizes.MEMBERS, required=False)


def anything(help_text: str) -> s.ListField:
    return s.ListField(required=False, allow_null=True, help_text=help_text)


class InChapter(Shape):
    chapter = id_field(help_text="Opens the match as this chapter of a study, with the chapter's notes.")


class Audience(Shape):
    visibility = s.ChoiceField(note.VISIBILITIES, required=False)
    shared_with = names()


class AudienceChange(Audience):
    was_shared_with = s.ListField(
        child=Text(max_length=150),
        required=False,
        max_length=sizes.MEMBERS,
        help_text="The readers as you last saw them. A new list is a 409 if they have changed.",
    )


class Line(Shape):
    moves = anything('For chance or the referee, "?" has a move drawn or a word looked up.')
    actors = anything("Who makes each move. Without it, the first who can.")


class NoteContent(Line, Audience):
    text = Text(required=False, allow_blank=True, trim_whitespace=False, help_text="Markdown.")
    is_plain = s.BooleanField(required=False, help_text="Shows the text as written, like a PGN comment.")
    glyphs = anything('Such as "!?" or "$14".')
    marks = anything('Each is {"from", "to"?, "colour"}: spots of the board, and green, red, blue or yellow.')


class PlacedNote(NoteContent):
    seq = seq_field(allow_null=True)
    parent = id_field()  # type: ignore[assignment]
    ply = seq_field(allow_null=True, help_text="After how many of the parent's moves. By default, all.")


class NewNote(PlacedNote):
    key = Text(max_length=100, required=False, help_text="A repeat with the same key gets the same note.")
    within_choice = s.BooleanField(
        required=False,
        help_text="Shows it to nobody beyond those whom you last chose for this match's notes.",
    )


class NoteChange(NoteContent):
    place = seq_field(help_text="Among your variations from its position. 0 promotes it.")
    was = s.DictField(
        required=False, help_text="Its text, glyphs or marks as you saw them. A 409 if they differ."
    )
    drop_if_empty = s.BooleanField(
        required=False, help_text="Deletes it, if the change leaves nothing in it."
    )


class Split(Shape):
    ply = s.IntegerField(help_text="How many moves the note keeps.")


class Note(PlacedNote):
    id = s.IntegerField()
    author = s.CharField(allow_null=True)
    credit = s.CharField(help_text="Who wrote it, if it was imported or cloned.")
    commands = s.DictField(help_text="From PGN, such as `eval`.")
    is_own = s.BooleanField()
    may_arrange = s.BooleanField()


class Viewpoint(InChapter):
    seat = seq_field(allow_null=True)
    eyes = s.ChoiceField(EYES, required=False, help_text="What is shown of a finished match's secrets.")


class PictureRequest(Viewpoint):
    node = Text(required=False, max_length=40)
    moves = Text(required=False)


class PositionRequest(Viewpoint, Line):
    at = seq_field(help_text="The event from which the moves start. By default, the last.")
    explore = s.BooleanField(required=False, help_text="Adds what the club has played from there.")


class MatchPositionRequest(PositionRequest):
    reaching = Text(
        required=False, max_length=32, help_text="In place of `at`: the `key` of an opening position."
    )


class GamePositionRequest(PositionRequest):
    options = Options(required=False)


class Tree(Shape):
    state = s.DictField()
    is_open = s.BooleanField(help_text="False while the match has secrets.")
    line = s.ListField(help_text="The moves before the match's start.")
    first_number = s.IntegerField()
    nodes = s.ListField(
        child=s.DictField(), help_text="Each before its children. A line goes on with the first."
    )
    notes = Note(many=True)
    viewer = s.IntegerField(allow_null=True, help_text="The id of the account for which it was drawn.")
    audience = Audience(allow_null=True, help_text="Whom you have chosen to show your notes here.")


class Position(Shape):
    seat = s.IntegerField(allow_null=True)
    to_move = s.ListField()
    legal_moves = s.ListField(child=s.CharField())
    picks = s.ListField(child=s.DictField(), help_text="What chance or the referee could do.")
    scene = s.DictField()
    outcome = replies.Outcome(required=False, allow_null=True)
    at = s.IntegerField(required=False)
    last = s.DictField(required=False, allow_null=True)
    key = s.CharField(required=False, allow_null=True, help_text="By which the explorer knows the position.")
    played = s.ListField(child=s.DictField(), required=False, allow_null=True)


class Verification(Shape):
    head = s.CharField()
    imported = s.BooleanField()
    verifies = s.BooleanField()
    detail = s.CharField()


IN_CHAPTER, AUDIENCE, SPLIT = InChapter(), AudienceChange(), Split()
NEW_NOTE, NOTE_CHANGE = NewNote(), NoteChange()
VIEWPOINT, PICTURE = Viewpoint(), PictureRequest()
POSITION, GAME_POSITION = MatchPositionRequest(), GamePositionRequest()
