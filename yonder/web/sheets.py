"""What the routes that take a table share: their fields, and the account of how it was read."""

import re
from collections.abc import Mapping
from typing import Any

from rest_framework import serializers as s

from records.formats.record import Unreadable
from records.formats.text import checked_encoding
from records.match.refusal import Refusal
from yonder.spreadsheets import reading
from yonder.spreadsheets.cells import MOST_LINES
from yonder.spreadsheets.reading import SheetChoices, SheetKind, Spreadsheet
from yonder.web import sizes
from yonder.web.serializers import Serializer, TextField


class LinesField(TextField):
    """Some of a file's rows."""

    def to_internal_value(self, data: Any) -> Any:
        text = super().to_internal_value(data)
        if not re.fullmatch(r"all|none|[0-9]{1,9}(, ?[0-9]{1,9})*", text):
            raise s.ValidationError('Give "all", "none", or the numbers of lines between commas.')
        return text if text == "all" else set(map(int, re.findall("[0-9]+", text)))


class UploadSerializer(Serializer):
    file = s.FileField(allow_empty_file=True)


class EncodedUploadSerializer(UploadSerializer):
    encoding = TextField(required=False, max_length=40, help_text="Of text, such as cp1251.")

    def validate_encoding(self, name: str) -> str:
        try:
            return checked_encoding(name)
        except ValueError as error:
            raise s.ValidationError(str(error)) from None


class SheetQuerySerializer(Serializer):
    preview = s.BooleanField(
        required=False, help_text="Only says what would happen, and lists every bad row."
    )


class SheetUploadSerializer(EncodedUploadSerializer, SheetQuerySerializer):
    columns = TextField(
        required=False,
        max_length=5000,
        help_text='What each column means, such as "name,-,rating". A dash leaves one out.',
    )
    heading_line = s.IntegerField(
        required=False, min_value=0, max_value=MOST_LINES, help_text="0 if there are no headings."
    )
    skip = LinesField(
        required=False,
        help_text='The lines to leave out, or "none". Without it, repeated headings and a last "Total" are.',
    )
    sheet = TextField(required=False, max_length=200, help_text="Of a workbook. By default, the first.")

    def validate_skip(self, lines: Any) -> Any:
        if lines == "all":
            raise s.ValidationError("That would leave nothing.")
        return lines


class PeopleUploadSerializer(SheetUploadSerializer):
    members = LinesField(
        required=False,
        help_text='Which rows are the members whose names they have: "all", "none", or lines such as "2,5". '
        "Without it, a name spelt exactly as a member's is that member. One in another case is a 400 in a "
        "tournament, and is invited in a league.",
    )
    namesakes = LinesField(
        required=False,
        help_text="Likewise, which rows are other people than the entry or the earlier row of that name. "
        '"all" leaves out rows that are entered already. Without it, a name that is there twice is a 400, '
        "unless a roster gives two addresses.",
    )


class SheetColumnSerializer(Serializer):
    heading = s.CharField()
    meaning = s.CharField(help_text="Empty if the column is left out.")
    examples = s.ListField(child=s.CharField())


class SheetSerializer(Serializer):
    columns = SheetColumnSerializer(many=True)
    meanings = s.DictField(child=s.CharField(), help_text="What a column can mean, with a label for each.")
    heading_line = s.IntegerField()
    above = s.ListField(child=s.CharField(), help_text="The rows before the headings, which are left out.")
    problem = s.CharField(help_text="In a preview, why the rows cannot be taken with these columns.")
    name = s.CharField(help_text="Of the workbook's sheet that was read.")
    names = s.ListField(child=s.CharField())
    encoding = s.CharField()


class UploadProgressSerializer(Serializer):
    status = s.CharField(help_text="running, done or failed.")
    done = s.IntegerField()
    total = s.IntegerField()
    problem = s.CharField()


class PersonRowSerializer(Serializer):
    line = s.IntegerField()
    name = s.CharField()
    rating = s.IntegerField(allow_null=True)
    note = s.CharField(help_text="What changes, or why the row is refused or skipped.")
    member = s.CharField(allow_null=True, help_text="The member who has that name.")
    is_member = s.BooleanField(help_text="Whether the row is taken for that member.")
    is_repeat = s.BooleanField(help_text="Whether an entry or an earlier row has that name.")


def content_of(body: Mapping[str, Any]) -> bytes:
    if body["file"].size > sizes.TOURNAMENT_FILE:
        raise Refusal("too_large", "A file is at most {most} MB.", most=sizes.TOURNAMENT_FILE >> 20)
    return bytes(body["file"].read())


def sheet_of(body: Mapping[str, Any], kind: SheetKind, is_preview: bool) -> Spreadsheet:
    """A preview also gets a sheet whose columns are not understood yet, so that they can be named."""
    given = {name: body[name] for name in SheetChoices._fields if name in body}
    if "columns" in given:
        given["columns"] = [key.strip(" -") for key in given["columns"].split(",")]
    try:
        sheet = reading.read(content_of(body), kind, SheetChoices(**given))
    except Unreadable as fault:
        raise Refusal("bad_request", "{fault}", fault=str(fault)) from None
    if sheet.problem and not is_preview:
        raise Refusal("bad_request", "{fault}", fault=sheet.problem)
    return sheet


def shown(sheet: Spreadsheet, kind: SheetKind) -> dict[str, Any]:
    return {name: value for name, value in sheet._asdict().items() if name != "rows"} | {
        "columns": [column._asdict() for column in sheet.columns],
        "meanings": {one.key: one.label for one in kind.meanings},
    }


def refused_line(line: int, detail: str, code: str = "bad_request") -> Refusal:
    return Refusal(code, "Line {line}: {detail}", line=line, detail=detail)
