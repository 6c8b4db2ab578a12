"""Matches as files. Many are sent as a stream, one at a time."""

from collections.abc import AsyncIterator, Iterable, Iterator

from asgiref.sync import sync_to_async
from django.db import connection
from django.db.models import Q, QuerySet
from django.http import HttpResponse, StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from records import disclosure
from records.formats import json_record
from records.formats.pgn import tags, writing
from records.formats.record import Chapter, Record, Unwritable
from records.importing import NAMELESS
from records.match.refusal import Refusal
from records.models import Match
from records.seating import read_table
from yonder.play import presenting
from yonder.study import studies
from yonder.study.access import Desk, Visit

TYPES = {
    "json": "application/json",
    "pgn": "application/x-chess-pgn; charset=utf-8",
    "csv": "text/csv; charset=utf-8",
    "trf": "text/plain; charset=utf-8",
}
BATCH = 200


def write(desk: Desk, form: str, with_notes: bool) -> bytes:
    table = desk.table
    if not disclosure.is_open(table.log):
        raise Refusal("forbidden", "This game has secrets, so its record waits until the match is over.")
    notes = desk.notes() if with_notes else []
    event, stage, pairs = Match.objects.values_list("event", "event_round", "tags").get(id=table.id)
    names = [None if seat.alias == NAMELESS else presenting.name_of(seat) for seat in table.seats]
    record = Record.of(
        table.log, table.seed, names, id=table.id, event=event, round=stage, imported=table.is_import
    )
    record.notes, record.tags = notes, None if pairs is None else dict(pairs)
    if desk.chapter and desk.visit:
        record.chapter = Chapter(desk.visit.study.title, desk.chapter.title, desk.chapter.is_quiz)
    try:
        return writing.write(record) if form == "pgn" else json_record.write(record)
    except Unwritable as error:
        raise Refusal("bad_request", str(error)) from None


def attachment(name: str, form: str, suffix: str | None = None) -> dict[str, str]:
    disposition = content_disposition_header(True, f"{slugify(name)[:80] or 'games'}.{suffix or form}")
    return {"Content-Type": TYPES[form], "Content-Disposition": disposition or ""}


def of_match(desk: Desk, form: str, with_notes: bool) -> HttpResponse:
    content, slug = write(desk, form, with_notes), desk.table.log.match.game.slug
    suffix = tags.scoresheets()[slug].suffix if form == "pgn" else None
    return HttpResponse(content, headers=attachment(f"{slug}-{desk.table.id}", form, suffix))


def of_study(visit: Visit, form: str, with_notes: bool) -> HttpResponse:
    """Whole or not at all: a chapter that cannot be written is named before anything is sent."""
    parts = []
    for desk in studies.desks(visit):
        try:
            parts.append(write(desk, form, with_notes))
        except Refusal as refusal:
            raise Refusal(refusal.code, f"Chapter “{desk.chapter}”: {refusal.detail}") from None
    return HttpResponse(b"".join(parts), headers=attachment(visit.study.title, form))


def of_many(
    user_id: int | None, matches: QuerySet[Match], name: str, form: str, with_notes: bool
) -> StreamingHttpResponse:
    """Oldest first, but for any that have secrets yet, or no PGN."""
    matches = matches.order_by("created_at", "id")
    if form == "pgn":
        matches = matches.filter(game__in=list(tags.scoresheets()))

    def parts() -> Iterator[bytes]:
        later = Q()
        while batch := list(matches.filter(later).values_list("created_at", "id")[:BATCH]):
            for _, match_id in batch:
                desk = Desk(user_id, read_table(match_id))
                if disclosure.is_open(desk.table.log):
                    yield _write_or_bare(desk, form, with_notes)
            created_at, match_id = batch[-1]
            later = Q(created_at__gt=created_at) | Q(created_at=created_at, id__gt=match_id)

    return StreamingHttpResponse(streamed(parts()), headers=attachment(name, form))


def _write_or_bare(desk: Desk, form: str, with_notes: bool) -> bytes:
    try:
        return write(desk, form, with_notes)
    except Refusal as refusal:  # only notes can be too much for PGN
        return f"% The next game's notes are left out. {refusal.detail}\n".encode() + write(desk, form, False)


async def streamed(parts: Iterable[bytes]) -> AsyncIterator[bytes]:
    """Django would gather a plain iterator in memory first."""
    rest = iter(parts)

    def take() -> bytes:
        try:
            return next(rest, b"")
        finally:
            connection.close()  # back to the pool, while a slow reader takes its time

    while part := await sync_to_async(take)():
        yield part
