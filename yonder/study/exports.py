"""Matches as files. Many are sent as a stream, one at a time."""

from collections.abc import AsyncIterator, Iterable, Iterator, Mapping
from dataclasses import replace

from asgiref.sync import sync_to_async
from django.db import connection
from django.db.models import Q, QuerySet
from django.http import HttpResponse, StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from games import catalog
from records import disclosure
from records.formats import json_record
from records.formats.pgn import tags, writing
from records.formats.record import Chapter, Record, Ruling, Unwritable
from records.importing import NAMELESS
from records.match.refusal import Refusal
from records.models import Match
from records.notes.note import Note
from yonder.play import lists, presenting
from yonder.study import access, studies
from yonder.study.access import Desk, Visit
from yonder.web import limits

TYPES = {
    "json": "application/json",
    "pgn": "application/x-chess-pgn; charset=utf-8",
    "csv": "text/csv; charset=utf-8",
    "trf": "text/plain; charset=utf-8",
}
BATCH = 200
STILL_SECRET = "This game has secrets, so its record waits until the match is over."
NO_GAMES = "There are no games to export."


def write(desk: Desk, form: str, with_notes: bool, ruling: Ruling | None = None) -> bytes:
    table = desk.table
    if not disclosure.is_open(table.log):
        raise Refusal("forbidden", STILL_SECRET)
    notes = _notes(desk) if with_notes else []
    row = Match.objects.filter(id=table.id).values_list("event", "event_round", "tags").first()
    event, stage, pairs = row or ("", "", None)  # an import may have been deleted since it was read
    access.give_connection_back()
    names = [None if seat.alias == NAMELESS else presenting.name_of(seat) for seat in table.seats]
    record = Record.of(
        table.log,
        table.seed,
        names,
        id=table.id,
        event=event,
        round=stage,
        imported=table.is_import,
        ruling=ruling,
    )
    record.notes, record.tags = notes, None if pairs is None else dict(pairs)
    if desk.chapter and desk.visit:
        record.chapter = Chapter(desk.visit.study.title, desk.chapter.title, desk.chapter.is_quiz)
    try:
        return writing.write(record) if form == "pgn" else json_record.write(record)
    except Unwritable as error:
        raise Refusal("bad_request", str(error)) from None


def _notes(desk: Desk) -> list[Note]:
    """A file has no sources, so a copy that its source keeps from some readers is written as private."""
    closed = desk.closed_copies()
    return [replace(note, visibility="private") if note.id in closed else note for note in desk.notes()]


def attachment(name: str, form: str, suffix: str | None = None) -> dict[str, str]:
    disposition = content_disposition_header(True, f"{slugify(name)[:80] or 'games'}.{suffix or form}")
    return {"Content-Type": TYPES[form], "Content-Disposition": disposition or ""}


def of_match(desk: Desk, form: str, with_notes: bool, caller: object) -> HttpResponse:
    if form == "pgn" and with_notes:  # it plays every variation out
        moves = sum(len(note.moves) for note in desk.notes())
        limits.REPLAYS.hit(caller, amount=min(moves // limits.MOVES_A_REPLAY, limits.REPLAYS.most // 2))
    content, slug = write(desk, form, with_notes), desk.table.log.match.game.slug
    suffix = tags.scoresheets()[slug].suffix if form == "pgn" else None
    return HttpResponse(content, headers=attachment(f"{slug}-{desk.table.id}", form, suffix))


def of_study(visit: Visit, form: str, with_notes: bool) -> StreamingHttpResponse:
    """A chapter whose game cannot be written is named before anything is sent."""
    if not (chapters := visit.chapters()):
        raise Refusal("not_found", f"{NO_GAMES} This study has no chapters.")
    for chapter in chapters:
        rules = catalog.kit(chapter.match.game).rules
        if rules.has_secrets and chapter.match.status in lists.UNFINISHED:
            raise Refusal("forbidden", f"Chapter “{chapter}”: {STILL_SECRET}")
        if form == "pgn" and rules.slug not in tags.scoresheets():
            raise Refusal("bad_request", f"Chapter “{chapter}”: {rules.name} has no PGN. Its record is JSON.")
    parts = (_write_or_bare(desk, form, with_notes) for desk in studies.desks(visit))
    return StreamingHttpResponse(streamed(parts), headers=attachment(visit.study.title, form))


def of_many(
    user_id: int | None,
    matches: QuerySet[Match],
    name: str,
    form: str,
    with_notes: bool,
    rulings: Mapping[str, Ruling] | None = None,
) -> StreamingHttpResponse:
    """Oldest first, but for any that have secrets yet, or no PGN. `rulings` are by match."""
    with_secrets = [slug for slug, kit in catalog.kits().items() if kit.rules.has_secrets]
    matches = matches.exclude(game__in=with_secrets, status__in=lists.UNFINISHED).order_by("created_at", "id")
    if not matches.exists():
        raise Refusal("not_found", NO_GAMES)
    if form == "pgn" and not (matches := matches.filter(game__in=list(tags.scoresheets()))).exists():
        raise Refusal("not_found", f"{NO_GAMES} Only the chess family has PGN, so ask for JSON.")

    def parts() -> Iterator[bytes]:
        later = Q()
        while batch := list(matches.filter(later).values_list("created_at", "id")[:BATCH]):
            for _, match_id in batch:
                # While a slow reader takes their time, an import may be deleted or made private.
                if (table := access.read_aside(match_id)) and table.admits(user_id):
                    ruling = rulings.get(match_id) if rulings else None
                    yield _write_or_bare(Desk(user_id, table), form, with_notes, ruling)
            created_at, match_id = batch[-1]
            later = Q(created_at__gt=created_at) | Q(created_at=created_at, id__gt=match_id)

    return StreamingHttpResponse(streamed(parts()), headers=attachment(name, form))


def _write_or_bare(desk: Desk, form: str, with_notes: bool, ruling: Ruling | None = None) -> bytes:
    try:
        return write(desk, form, with_notes, ruling)
    except Refusal as refusal:  # only notes can be too much for PGN
        remark = f"% The next game's notes are left out. {refusal.detail}\n"
        return remark.encode() + write(desk, form, False, ruling)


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
