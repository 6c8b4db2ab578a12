"""Storing a record as an import, and deleting one."""

from dataclasses import replace
from hashlib import sha256

import orjson
from django.db import connection, transaction
from django.utils import timezone

from records import models
from records.formats.pgn.tags import NO_DATE
from records.formats.record import Record
from records.log import Log
from records.match import imported
from records.match.events import to_datetime
from records.notes.note import parents_first
from records.seating import append_now

NAMELESS = "Unknown"


def closed(record: Record) -> Record:
    """A match that was still running stops where its record does."""
    if record.status in ("finished", "aborted", "unfinished"):
        return record
    last = record.events[-1]
    events = [*record.events, *imported.chain([(imported.closing(None), last.at)], after=last)]
    return replace(record, events=events, status="unfinished", seed=None)


def fingerprint(record: Record) -> str:
    """Equal for the same game with the same tags and notes, whoever is said to have written them."""
    notes = parents_first(record.notes)
    places = {note.id: place for place, note in enumerate(notes)}
    content = [
        [event.content() for event in record.events],
        [name or NAMELESS for name in record.players],
        record.event,
        record.tags,
        [
            (n.seq, places.get(n.parent or 0), n.ply, n.moves, n.text, n.glyphs, n.marks, n.commands)
            for n in notes
        ],
    ]
    return sha256(orjson.dumps(content, option=orjson.OPT_SORT_KEYS)).hexdigest()


@transaction.atomic
def store(record: Record, owner_id: int, visibility: str) -> tuple[str, bool]:
    """The id of the owner's import of this record, and whether it is new."""
    record = closed(record)
    same = {"creator_id": owner_id, "fingerprint": fingerprint(record)}
    if earlier := models.Match.objects.filter(models.IMPORTED, **same).values_list("id", flat=True).first():
        if visibility == "private":
            models.Match.objects.filter(id=earlier).update(visibility=visibility)
        return earlier, False
    log, now, began = Log(record.events), timezone.now(), record.events[0].at
    match = models.Match.objects.create(
        seed=record.seed or b"",
        visibility=visibility,
        created_at=now,
        updated_at=now,
        event=record.event,
        played_on=None if began == NO_DATE else to_datetime(began).date(),
        tags=None if record.tags is None else list(record.tags.items()),
        game=record.game.slug,
        options=record.game.options,
        clock=log.match.terms.clock,
        rated=False,
        **same,
    )
    models.Seat.objects.bulk_create(
        models.Seat(match=match, number=number, alias=name or NAMELESS, joined=True)
        for number, name in enumerate(record.players)
    )
    append_now(match.id, log.history)
    return match.id, True


@transaction.atomic
def delete(*match_ids: str) -> None:
    with connection.cursor() as cursor:
        cursor.execute("DELETE FROM records_event WHERE match_id = ANY (%s)", [list(match_ids)])
    models.Match.objects.filter(id__in=match_ids).delete()
