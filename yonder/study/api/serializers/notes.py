"""A note's content is checked by `records.notes.note`, as it is in a file."""

from rest_framework import serializers as s

from records.notes import note
from yonder.web import sizes
from yonder.web.serializers import (
    LineSerializer,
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
