"""Matches as files. Many are sent as a stream, one at a time."""

from collections.abc import AsyncIterator, Callable, Iterable, Iterator, Mapping
from dataclasses import replace

from asgiref.sync import sync_to_async
from django.db import connection
from django.db.models import Q, QuerySet
from django.http import HttpResponse, StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from games import catalog
from games.core.transcript import Heading
from records import disclosure
from records.formats.forms import JSON, PGN, forms
from records.formats.record import Record, RecordRuling, Unwritable
from records.importing import NAMELESS
from records.match.refusal import Refusal
from records.models import Match
from records.notes.note import TreeNote
from yonder.play.queries import lists
from yonder.play.queries.tables import is_admitted
from yonder.study.access import Reading, Visit
from yonder.study.queries import readings
from yonder.web import limits

TYPES = {"csv": "text/csv; charset=utf-8", "trf": "text/plain; charset=utf-8"}  # beside those of records
BATCH = 200
STILL_SECRET = "This game has secrets, so its record waits until the match is over."
NO_GAMES = "There are no games to export."

Edit = Callable[[Record], Record]


def write(
    reading: Reading,
    form: str,
    with_notes: bool,
    ruling: RecordRuling | None = None,
    edit: Edit | None = None,
) -> bytes:
    table = reading.table
    if not disclosure.is_open(table.log):
        raise Refusal("forbidden", STILL_SECRET)
    notes = _notes(reading) if with_notes else []
    row = Match.objects.filter(id=table.id).values_list("event", "event_round", "tags").first()
    event, stage, pairs = row or ("", "", None)  # an import may have been deleted since it was read
    readings.give_connection_back()
    names = [None if seat.alias == NAMELESS else seat.display_name for seat in table.seats]
    record = Record.of(
        table.log,
        table.seed,
        names,
        id=reading.match_id,
        event=event,
        round=stage,
        imported=table.is_import,
        ruling=ruling,
    )
    record.notes, record.tags = notes, None if pairs is None else dict(pairs)
    if reading.chapter and reading.visit:
        chapter = reading.chapter
        record.chapter = Heading(reading.visit.study.title, chapter.title, chapter.is_quiz, chapter.seat)
    try:
        return forms()[form].write(edit(record) if edit else record)
    except Unwritable as error:
        raise Refusal("bad_request", str(error)) from None


def _notes(reading: Reading) -> list[TreeNote]:
    """A file has no sources, so a copy that its source keeps from some readers is written as private."""
    closed = reading.closed_copies()
    return [replace(note, visibility="private") if note.id in closed else note for note in reading.notes()]


def attachment(name: str, form: str, suffix: str | None = None) -> dict[str, str]:
    kind = forms().get(form)
    suffix = suffix or (kind.suffix if kind else form)
    disposition = content_disposition_header(True, f"{slugify(name)[:80] or 'games'}.{suffix}")
    return {
        "Content-Type": kind.content_type if kind else TYPES[form],
        "Content-Disposition": disposition or "",
    }


def of_match(reading: Reading, form: str, with_notes: bool, caller: object) -> HttpResponse:
    if form != JSON and with_notes:  # it plays every variation out
        moves = sum(len(note.moves) for note in reading.notes())
        limits.REPLAYS.hit(caller, amount=min(moves // limits.MOVES_A_REPLAY, limits.REPLAYS.most // 2))
    content, slug = write(reading, form, with_notes), reading.table.log.match.game.slug
    suffix = forms()[form].suffix_for(slug)
    return HttpResponse(
        content, headers=attachment(f"{slug}-{reading.match_id or reading.chapter}", form, suffix)
    )


def of_study(visit: Visit, form: str, with_notes: bool) -> StreamingHttpResponse:
    """A chapter whose game cannot be written is named before anything is sent."""
    visit.check_any_open()
    if not (chapters := visit.open_chapters()):
        raise Refusal("not_found", NO_GAMES + " This study has no chapters.")
    for chapter in chapters:
        rules = catalog.kit(chapter.analysis.game).rules
        if rules.has_secrets and Match.objects.filter(id=chapter.match_id, status__in=lists.UNFINISHED):
            raise Refusal("forbidden", "Chapter “{chapter}”: {why}", chapter=chapter, why=STILL_SECRET)
        if rules.slug not in forms()[form].slugs:
            why = forms()[form].why_not(rules.name)
            raise Refusal("bad_request", "Chapter “{chapter}”: {why}", chapter=chapter, why=why)
    parts = (_write_or_bare(reading, form, with_notes) for reading in readings.read_chapters(visit))
    return StreamingHttpResponse(streamed(parts), headers=attachment(visit.study.title, form))


def of_many(
    user_id: int | None,
    matches: QuerySet[Match],
    name: str,
    form: str,
    with_notes: bool,
    rulings: Mapping[str, RecordRuling] | None = None,
    edits: Mapping[str, Edit] | None = None,
) -> StreamingHttpResponse:
    """Oldest first, but for any that have secrets yet, or lack that form. The mappings are by match."""
    with_secrets = [slug for slug, kit in catalog.kits().items() if kit.rules.has_secrets]
    matches = matches.exclude(game__in=with_secrets, status__in=lists.UNFINISHED).order_by("created_at", "id")
    if missing := matches.exclude(game__in=catalog.slugs()).first():
        catalog.kit(missing.game)  # which says that it is missing
    if not matches.exists():
        raise Refusal("not_found", NO_GAMES)
    kind = forms()[form]
    if form != JSON and not (matches := matches.filter(game__in=list(kind.slugs))).exists():
        sentence = NO_GAMES + " Only {games} has {form}, so ask for JSON."
        raise Refusal(
            "not_found", sentence, games=kind.games, form=kind.noun + "s" if kind.noun else kind.label
        )

    def parts() -> Iterator[bytes]:
        later = Q()
        while batch := list(matches.filter(later).values_list("created_at", "id")[:BATCH]):
            for _, match_id in batch:
                # While a slow reader takes their time, an import may be deleted or made private.
                if (table := readings.read_aside(match_id)) and is_admitted(table, user_id):
                    ruling = rulings.get(match_id) if rulings else None
                    edit = edits.get(match_id) if edits else None
                    yield _write_or_bare(Reading(user_id, table), form, with_notes, ruling, edit)
            created_at, match_id = batch[-1]
            later = Q(created_at__gt=created_at) | Q(created_at=created_at, id__gt=match_id)

    return StreamingHttpResponse(streamed(parts()), headers=attachment(name, form))


def _write_or_bare(
    reading: Reading,
    form: str,
    with_notes: bool,
    ruling: RecordRuling | None = None,
    edit: Edit | None = None,
) -> bytes:
    try:
        return write(reading, form, with_notes, ruling, edit)
    except Refusal as refusal:  # only notes can be too much for PGN
        if form != PGN:
            raise
        remark = f"% The next game's notes are left out. {refusal.detail}\n"
        return remark.encode() + write(reading, form, False, ruling, edit)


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
