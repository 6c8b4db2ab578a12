"""Requests and replies for studies, imports and exports."""

from typing import Any

from rest_framework import serializers as s

from records.models import VISIBILITIES
from yonder.play.api.shapes import Shape, seq_field
from yonder.study.api.shapes import InChapter, Viewpoint, id_field, names
from yonder.web import sizes
from yonder.web.json import Text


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


class NewMembers(Shape):
    names = s.ListField(child=Text(max_length=150), min_length=1, max_length=sizes.MEMBERS)
    role = s.ChoiceField(["contributor", "reader"])


class Withheld(Shape):
    id = s.IntegerField()
    url = s.CharField()
    match = s.CharField(allow_null=True, help_text="Null, as is the title, if you may not see it either.")
    title = s.CharField(allow_null=True)
    awaits_you = s.BooleanField(help_text="Whether your own consent is missing.")
    awaits_others = s.BooleanField()
    is_asked = s.BooleanField(help_text="Whether those others have been asked.")


class Study(NewStudy):
    id = s.CharField()
    url = s.CharField()
    owner = s.CharField(allow_null=True)
    may_edit = s.BooleanField(required=False)
    presenter = s.DictField(required=False, allow_null=True)
    chapters = Chapter(many=True, required=False, help_text="Those that you may see.")
    withheld = Withheld(many=True, required=False, help_text="For contributors: those that some may not see.")


class NewConsent(Shape):
    match_ids = s.ListField(child=Text(max_length=40), min_length=1, max_length=sizes.CHAPTERS)
    visibility = s.ChoiceField(
        VISIBILITIES, help_text="The most visible that the study may be and show them."
    )


class ConsentRequest(Shape):
    chapters = s.ListField(
        child=s.IntegerField(), max_length=sizes.CHAPTERS, required=False, help_text="By default, all."
    )


class Consent(Shape):
    study = Study()
    match = s.CharField()
    game = s.CharField()
    players = s.ListField(child=s.CharField())
    visibility = s.ChoiceField(VISIBILITIES, allow_null=True, help_text="Null unless you have agreed.")


class Export(InChapter):
    notes = s.BooleanField(required=False, help_text="True by default: all that you may see.")

    def get_fields(self) -> dict[str, s.Field[Any, Any, Any, Any]]:
        return super().get_fields() | {"as": s.ChoiceField(["json", "pgn", "bpgn"], required=False)}


class NewImport(Shape):
    file = s.FileField(required=False, allow_empty_file=True)
    text = s.CharField(required=False, help_text="Instead of a file.")
    visibility = s.ChoiceField(
        VISIBILITIES,
        required=False,
        help_text="Without it, new games are unlisted and known ones stay as they are.",
    )
    study = Text(
        required=False, allow_blank=True, max_length=40, help_text="Adds each game to it as a chapter."
    )


class ImportChange(Shape):
    visibility = s.ChoiceField(VISIBILITIES, required=False)


class ImportFault(Shape):
    game = s.IntegerField()
    line = s.IntegerField()
    detail = s.CharField()


class Import(Shape):
    id = s.CharField()
    status = s.ChoiceField(["running", "done", "failed"], help_text="`failed` if no game could be read.")
    progress = s.FloatField()
    games = s.IntegerField(help_text="Read so far, well or not.")
    added = s.IntegerField(help_text="Games that you did not have.")
    duplicates = s.IntegerField(help_text="Games that you had imported before.")
    restricted = s.IntegerField(
        help_text="Matches of this club that stay as private or unlisted as they are."
    )
    chapters = s.IntegerField(help_text="Chapters that it made.")
    left_out = s.IntegerField(help_text="Games that their study did not take. Each is among the errors.")
    matches = s.ListField(child=s.CharField())
    studies = s.ListField(child=s.CharField())
    errors = ImportFault(many=True)  # type: ignore[assignment]


NEW_STUDY, STUDY_CHANGE, NEW_MEMBERS = NewStudy(), StudyChange(), NewMembers()
NEW_CHAPTER, CHAPTER_CHANGE, PRESENTING = NewChapter(), ChapterChange(), Presenting()
NEW_CONSENT, CONSENT_REQUEST = NewConsent(), ConsentRequest()
EXPORT, NEW_IMPORT, IMPORT_CHANGE = Export(), NewImport(), ImportChange()
