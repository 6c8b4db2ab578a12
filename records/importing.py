"""Storing a record as an import, and deleting one."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from hashlib import sha256
from itertools import combinations

import orjson
from django.db import connection, transaction
from django.db.models import QuerySet
from django.utils import timezone

from records import models, snapshots
from records.formats.pgn.tags import NO_DATE, roster, scoresheets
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


def fingerprints(record: Record) -> list[str]:
    """The first is equal for the same game, tags and notes, whoever is said to have written them.

    The others are for the files of which this could be an export, as that fills in the roster.
    """
    notes = parents_first(record.notes)
    places = {note.id: place for place, note in enumerate(notes)}
    events = _serialised([event.content() for event in record.events])
    players = [name or NAMELESS for name in record.players]
    remarks = _serialised(
        [
            (n.seq, places.get(n.parent or 0), n.ply, n.moves, n.text, n.glyphs, n.marks, n.commands)
            for n in notes
        ]
    )
    contents = ([events, players, record.event, tags, remarks] for tags in _earlier_tags(record))
    return [sha256(orjson.dumps(content, option=orjson.OPT_SORT_KEYS)).hexdigest() for content in contents]


def _serialised(value: object) -> orjson.Fragment:
    return orjson.Fragment(orjson.dumps(value, option=orjson.OPT_SORT_KEYS))


def _earlier_tags(record: Record) -> Iterator[Mapping[str, str] | None]:
    """Its own, and then those without each choice of the tags that an export could have filled in."""
    yield record.tags
    if (
        record.tags
        and record.game.slug in scoresheets()
        and record.tags.keys() >= (usual := roster(record)).keys()
    ):
        fillers = [name for name, value in usual.items() if record.tags[name] == value]
        for count in range(1, len(fillers) + 1):
            for left_out in combinations(fillers, count):
                yield {name: value for name, value in record.tags.items() if name not in left_out}


@transaction.atomic
def store(record: Record, owner_id: int, visibility: str) -> tuple[str, bool]:
    """The id of the owner's import of this record, and whether it is new. `visibility` is for a new one."""
    record = closed(record)
    known_as = fingerprints(record)
    own = models.Match.objects.filter(models.IMPORTED, creator=owner_id, fingerprint__in=known_as)
    if earlier := dict(own.values_list("fingerprint", "id")):
        return earlier[min(earlier, key=known_as.index)], False
    log, now, began = Log(record.events), timezone.now(), record.events[0].at
    match = models.Match.objects.create(
        seed=record.seed or b"",
        visibility=visibility,
        created_at=now,
        updated_at=now,
        event=record.event,
        event_round=record.round,
        played_on=None if began == NO_DATE else to_datetime(began).date(),
        tags=None if record.tags is None else list(record.tags.items()),
        game=record.game.slug,
        options=record.game.options,
        clock=log.match.terms.clock,
        rated=False,
        creator_id=owner_id,
        fingerprint=known_as[0],
    )
    models.Seat.objects.bulk_create(
        models.Seat(match=match, number=number, alias=name or NAMELESS, joined=True)
        for number, name in enumerate(record.players)
    )
    append_now(match.id, log.history, is_news=False)
    snapshots.store(match.id, log)
    return match.id, True


@transaction.atomic
def delete(*match_ids: str) -> None:
    # First the rows, so that no snapshot is added meanwhile.
    list(models.Match.objects.filter(id__in=match_ids).order_by("id").select_for_update().values("id"))
    with connection.cursor() as cursor:
        cursor.execute("DELETE FROM records_event WHERE match_id = ANY (%s)", [list(match_ids)])
    models.Match.objects.filter(id__in=match_ids).delete()


def set_visibility(match_id: str, visibility: str) -> bool:
    """Returns whether it has changed. One that has lost its owner stays private."""
    owned = models.Match.objects.filter(models.IMPORTED, id=match_id, creator__isnull=False)
    return bool(owned.exclude(visibility=visibility).update(visibility=visibility))


def disown(imports: QuerySet[models.Match]) -> None:
    imports.update(creator=None, visibility="private")
