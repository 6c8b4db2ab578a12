"""Requests and replies. A note's content is checked by `records.notes.note`, as it is in a file."""

from typing import Any

from rest_framework import serializers as s

from records.models import VISIBILITIES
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


class ChapterChange(Shape):
    title = Text(max_length=sizes.TITLE, required=False)
    is_quiz = s.BooleanField(required=False)
    place = seq_field()


class NewChapter(Shape):
    match = Text(max_length=300, help_text="A match's id, or its address.")
    title = Text(max_length=sizes.TITLE, required=False, allow_blank=True)
    is_quiz = s.BooleanField(required=False)


class Chapter(NewChapter):
    id = s.IntegerField()
    game = s.CharField()
    url = s.CharField()


class StudyChange(Shape):
    title = Text(max_length=sizes.TITLE, required=False)
    visibility = s.ChoiceField(VISIBILITIES, required=False)
    contributors = names()
    readers = names()


class NewStudy(StudyChange):
    title = Text(max_length=sizes.TITLE)


class Presenting(Viewpoint):
    chapter = id_field(help_text="Null ends the presenting.")
    node = s.RegexField(r"\An?[0-9.]{1,30}\Z", required=False)


class Study(NewStudy):
    id = s.CharField()
    url = s.CharField()
    owner = s.CharField(allow_null=True)
    may_edit = s.BooleanField(required=False)
    presenter = s.DictField(required=False, allow_null=True)
    chapters = Chapter(many=True, required=False)


class Export(InChapter):
    notes = s.BooleanField(required=False, help_text="True by default: all that you may see.")

    def get_fields(self) -> dict[str, s.Field[Any, Any, Any, Any]]:
        return super().get_fields() | {"as": s.ChoiceField(["json", "pgn", "bpgn"], required=False)}


class NewImport(Shape):
    file = s.FileField(required=False, allow_empty_file=True)
    text = s.CharField(required=False, help_text="Instead of a file.")
    visibility = s.ChoiceField(VISIBILITIES, required=False, help_text="Unlisted by default.")
    study = Text(
        required=False, allow_blank=True, max_length=40, help_text="Adds each game to it as a chapter."
    )


class ImportFault(Shape):
    game = s.IntegerField()
    line = s.IntegerField()
    detail = s.CharField()


class Import(Shape):
    id = s.CharField()
    status = s.ChoiceField(["running", "done", "failed"], help_text="`failed` if no game could be read.")
    progress = s.FloatField()
    games = s.IntegerField(help_text="Read so far, well or not.")
    duplicates = s.IntegerField(help_text="Games that you had imported before.")
    matches = s.ListField(child=s.CharField())
    studies = s.ListField(child=s.CharField())
    errors = ImportFault(many=True)  # type: ignore[assignment]


IN_CHAPTER, AUDIENCE, NEW_NOTE, NOTE_CHANGE, SPLIT = (
    InChapter(),
    AudienceChange(),
    NewNote(),
    NoteChange(),
    Split(),
)
VIEWPOINT, PICTURE, POSITION, GAME_POSITION = (
    Viewpoint(),
    PictureRequest(),
    MatchPositionRequest(),
    GamePositionRequest(),
)
NEW_STUDY, STUDY_CHANGE, NEW_CHAPTER, CHAPTER_CHANGE = (
    NewStudy(),
    StudyChange(),
    NewChapter(),
    ChapterChange(),
)
PRESENTING, EXPORT, NEW_IMPORT = Presenting(), Export(), NewImport()
