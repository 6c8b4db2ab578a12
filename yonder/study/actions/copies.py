"""Keeping track of what a note or an import was copied from, which `visibility.py` goes by."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import orjson
from django.db.models import OuterRef, QuerySet, Subquery

from records import importing
from records.formats import origin
from records.formats.record import Record
from records.models import Match
from records.notes.note import TreeNote
from records.seating import read_unfolded
from records.table import Table
from yonder.play.queries.tables import is_admitted
from yonder.study import models, visibility
from yonder.study.access import Reading
from yonder.study.models import Chapter

Columns = Mapping[int, Mapping[str, Any]]  # by a note's id: what its copy stores beside the content


def of_notes(reading: Reading, rows: dict[int, models.Note]) -> tuple[list[TreeNote], Columns]:
    """What the viewer's copies of these rows hold. Who else someone shared a note with is not copied."""
    notes, columns = [], dict[int, dict[str, Any]]()
    for note in reading.notes(rows):
        row, columns[note.id] = rows.get(note.id), {"source_id": note.id}
        if row and reading.wrote(row):
            columns[note.id]["shared_with"] = row.shared_with
            if reading.chapter:  # a member who clones their own words is not bound by the study that had them
                columns[note.id]["source_id"] = row.source_id
        elif note.visibility != "public":
            note = replace(note, visibility="private")
        notes.append(note)
    return notes, columns


def of_imported_notes(notes: Sequence[TreeNote], match_id: str, owner_id: int) -> Columns:
    """A file's notes in a chapter follow the same notes on the import itself."""
    if not notes:
        return {}
    rows = models.Note.objects.filter(analysis__match=match_id, analysis__chapter=None, author=owner_id)
    stored = {_content(row): row.pk for row in rows.only("seq", "moves", "text", "glyphs", "marks")}
    return {note.id: {"source_id": stored.get(_content(note))} for note in notes}


def _content(note: TreeNote | models.Note) -> bytes:
    content = [note.seq, note.moves, note.text, note.glyphs, note.marks]
    return orjson.dumps(content, option=orjson.OPT_SORT_KEYS)


def outlive(chapters: QuerySet[Chapter]) -> None:
    """Call it before they are deleted. Copies of what everyone could read there stay open."""
    public = models.Note.objects.filter(
        analysis__chapter__in=chapters, analysis__chapter__study__visibility="public", visibility="public"
    )
    earlier = models.Note.objects.filter(pk=OuterRef("source")).order_by().values("source")
    models.Note.objects.filter(source__in=public).update(source=Subquery(earlier))


def drop_deleted_imports(match_ids: Iterable[str]) -> None:
    """Those that were kept only for chapters, and have none left."""
    kept = Match.objects.filter(id__in=match_ids, deletion__isnull=False)
    if ids := list(kept.select_for_update(of=["self"]).order_by("id").values_list("id", flat=True)):
        importing.delete(
            *set(ids)
            - set(Chapter.objects.filter(analysis__match__in=ids).values_list("analysis__match", flat=True))
        )


def original_of(record: Record, importer_id: int) -> Table | None:
    """The match played in this club of which the record is an export. Its log is not read in."""
    if not (named := origin.match_named(record.tags or {}) or record.id):
        return None
    copied = models.CopiedMatch.objects.filter(match=named).values_list("original", flat=True).first()
    for table, _ in read_unfolded([copied or named]):
        # Someone who knows only a private match's id must learn nothing by writing it into a file.
        is_known = is_admitted(table, importer_id) or list(record.players) == table.names
        if is_known and not table.is_import:
            return table
    return None


def notes_as_private_as_before(
    record: Record, original: Table | None, importer_id: int
) -> Sequence[TreeNote]:
    """Only JSON says who may see a note, but the match or import that a file was exported from does too."""
    if record.tags is None or not record.notes:
        return record.notes
    rows = models.Note.objects.filter(deleted_with=None).exclude(visibility="public")
    if original:
        rows = rows.filter(visibility.addressed_to(importer_id), analysis__match=original.id)
    else:
        rows = rows.filter(author=importer_id, analysis__match__head=record.events[-1].hash)
    hidden = {trait for row in rows for trait in _traits(row)}
    return [replace(note, visibility="private") if _traits(note) & hidden else note for note in record.notes]


def _traits(note: TreeNote | models.Note) -> set[bytes]:
    """What a note is known by after PGN has split it into a variation, glyphs and a comment."""
    parts = [note.text.strip(), note.moves[:1], note.glyphs, *note.marks]
    return {orjson.dumps(part, option=orjson.OPT_SORT_KEYS) for part in parts if part}
