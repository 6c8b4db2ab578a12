"""Importing a file, in a job that goes on where it stopped."""

import io
import logging
import threading
import time
from collections.abc import Iterator, Mapping
from dataclasses import asdict
from functools import partial
from hashlib import sha256
from itertools import islice
from typing import Any

import orjson
from django.conf import settings
from django.db import InterfaceError, OperationalError, transaction
from django.db.models import QuerySet

from records import importing
from records.formats import preview
from records.formats.choices import Assumed, FileChoices
from records.formats.reading import FileEntry, games_in
from records.formats.record import Fault, Record, Unreadable
from records.locks import Lock
from records.match.refusal import Refusal
from records.models import Match
from yonder.accounts.actions.checks import check_member
from yonder.accounts.models import User
from yonder.jobs.dispatch import start_job
from yonder.live import news
from yonder.study import access, visibility
from yonder.study.access import Reading
from yonder.study.actions import copies, indexing, notes, studies
from yonder.study.actions.base import allowed_visibility, analysis_of, changing, check_may_edit
from yonder.study.models import Chapter, CopiedMatch, DeletedImport, Import, ImportedGame, Study
from yonder.study.queries import readings
from yonder.web import limits, sizes

logger = logging.getLogger(__name__)

COMMIT_EVERY = 0.3  # seconds
USUAL_VISIBILITY = "unlisted"
COUNTS = ("games", "added", "duplicates", "restricted", "chapters", "left_out")


def begin(user: User, content: bytes, wanted: str, study_id: str | None, choices: FileChoices) -> Import:
    """`wanted` is a visibility, or blank if none was chosen."""
    check_member(user, "Sign up to import games.")
    wanted = allowed_visibility(user.pk, wanted)
    if len(content) > sizes.UPLOAD:
        raise Refusal(
            "too_large", "A file is at most {most} MB. Split it between games.", most=sizes.UPLOAD >> 20
        )
    if study_id:
        check_may_edit(readings.visit_study(user.pk, study_id))
    running = Import.objects.filter(owner=user, status="running")
    if settings.RATE_LIMITS and running.count() >= limits.IMPORTS_AT_ONCE:
        raise Refusal("rate_limited", "Too many of your imports are running. Let one end first.")
    limits.IMPORTS.hit(user.pk)
    limits.STORED.hit(user.pk, amount=len(content))
    job = Import.objects.create(
        owner=user,
        content=content,
        digest=_digest(content, choices),
        choices=choices._asdict(),
        visibility=wanted,
        study_id=study_id,
    )
    transaction.on_commit(partial(start_job, "run_import", job.id))
    return job


def _digest(content: bytes, choices: FileChoices) -> str:
    """Read in another way, a file has other names or moves, and so makes other chapters."""
    way = orjson.dumps(list(choices), option=orjson.OPT_SORT_KEYS) if any(choices) else b""
    return sha256(content + way).hexdigest()


def preview_of(user: User, start: bytes, choices: FileChoices) -> dict[str, Any]:
    """Stores nothing."""
    check_member(user, "Sign up to import games.")
    limits.PREVIEWS.hit(user.pk)
    readings.give_connection_back()
    assumed = Assumed()
    return preview.of(start, choices, assumed) | {"assumed": asdict(assumed)}


def run(import_id: str, stopping: threading.Event) -> None:
    with Lock("import").held_if_free(import_id) as is_held:
        running = Import.objects.select_related("owner").filter(id=import_id, status="running")
        if is_held and (job := running.first()):
            _read(job, stopping)


def _read(job: Import, stopping: threading.Event) -> None:
    content = bytes(job.content)
    file, assumed = io.BytesIO(content), Assumed(**job.assumed)
    entries = islice(games_in(file, FileChoices(**job.choices), assumed), job.games, None)
    lines = _count_lines(content)
    while job.status == "running" and not stopping.is_set():
        with transaction.atomic():
            Lock("importer").take(job.owner_id)  # two imports by one member may hold the same game
            known = len(job.errors)
            if _take_some(job, entries, lines):
                job.progress, job.content = 1, b""
                job.status = "done" if job.results.exists() else "failed"
            job.assumed = asdict(assumed)
            columns = ["status", "progress", *COUNTS, "studies", "assumed", "updated_at"]
            if len(job.errors) > known:
                columns.append("errors")
            if not job.content:
                columns.append("content")
            job.save(update_fields=columns)


def _count_lines(content: bytes) -> int:
    return max(content.count(b"\n"), content.count(b"\r")) + 1


def _take_some(job: Import, entries: Iterator[FileEntry], lines: int) -> bool:
    """Returns whether the file has ended."""
    deadline = time.monotonic() + COMMIT_EVERY
    try:
        for entry in entries:
            job.games, job.progress = entry.number, min(1, entry.line / lines)
            if fault := _take(job, entry):
                job.errors.append({"game": entry.number, "line": fault.line, "detail": fault.detail})
                if len(job.errors) >= sizes.IMPORT_ERRORS:
                    raise Unreadable(f"After {len(job.errors):,} errors, the rest of the file was not read.")
            if time.monotonic() > deadline:
                return False
    except Unreadable as fault:
        job.errors.append({"game": job.games + 1, "line": 1, "detail": str(fault)})
    return True


def _take(job: Import, entry: FileEntry) -> Fault | None:
    try:
        record = entry.read()
        match_id, follows_study = _store(job, record)
        if refusal := _file_in_study(job, record, match_id, entry.number, follows_study):
            job.left_out += 1
            return Fault(entry.line, f"It was imported, but not into the study. {refusal.detail}")
    except Fault as fault:
        return Fault(fault.line, fault.printable)
    except Refusal as refusal:
        return Fault(entry.line, refusal.detail)
    except (OperationalError, InterfaceError):
        raise
    except Exception:
        logger.exception("Game %s of import %s could not be stored.", entry.number, job.id)
        return Fault(entry.line, "Something went wrong on our side. It has been logged.")
    return None


@transaction.atomic
def _store(job: Import, record: Record) -> tuple[str, bool]:
    """Its match, and whether nobody has ever limited who sees that game, so that a study may show it."""
    wanted = allowed = job.visibility or USUAL_VISIBILITY
    match_id, is_new = importing.store(record, job.owner_id, wanted)
    original = copies.original_of(record, job.owner_id)
    record.notes = copies.notes_as_private_as_before(record, original, job.owner_id)
    is_closed = original is not None and original.visibility != "public"
    if original and is_closed:
        CopiedMatch.objects.get_or_create(match_id=match_id, defaults={"original_id": original.id})
    if is_new:
        indexing.add_import(match_id, record)
        if record.notes:
            notes.copy_in(record.notes, job.owner, analysis_of(match_id), from_file=True)
    if (is_new and original) or (not is_new and job.visibility):
        chooser_id = job.owner_id if job.visibility else None
        allowed = visibility.narrowest(wanted, visibility.widest_import(match_id, chooser_id))
        _set_visibility(match_id, allowed)
    ImportedGame.objects.bulk_create([ImportedGame(job=job, match_id=match_id)], ignore_conflicts=True)
    job.added += is_new
    job.duplicates += not is_new
    job.restricted += allowed != wanted
    return match_id, is_new and not job.visibility and not is_closed


@transaction.atomic
def publish(user: User, record: Record, size: int) -> str:
    """Stores one game without notes at once, as a public import. `size` is that of the text it came from."""
    limits.STORED.hit(user.pk, amount=size)
    Lock("importer").take(user.pk)
    match_id, is_new = importing.store(record, user.pk, "public")
    if is_new:
        indexing.add_import(match_id, record)
    else:
        _set_visibility(match_id, "public")
    return match_id


def _file_in_study(
    job: Import, record: Record, match_id: str, number: int, follows_study: bool
) -> Refusal | None:
    """Returns why the study did not take it, if it did not."""
    study, chapter = job.study, record.chapter
    if not study and chapter:
        same = {"owner": job.owner, "origin": _origin(job, chapter.study)}
        study = Study.objects.filter(**same).first() or Study.objects.create(
            **same,
            title=chapter.study[: sizes.TITLE] or "Untitled",
            visibility=job.visibility or USUAL_VISIBILITY,
        )
    if not study:
        return None
    job.studies = list(dict.fromkeys([*job.studies, study.pk]))
    if study.chapters.filter(origin=(origin := _origin(job, number))).exists():
        return None
    try:
        with changing(study):
            if not access.editable_studies(job.owner_id).filter(pk=study.pk).exists():
                raise Refusal("forbidden", "You are not one of its contributors any more.")
            is_quiz, seat = (chapter.is_quiz, chapter.seat) if chapter else (False, None)
            added = studies.new_chapter(study, match_id, _title(record), is_quiz, seat, origin)
            if follows_study:
                study.consents.create(match_id=match_id, user=job.owner, visibility=study.visibility)
            columns = copies.of_imported_notes(record.notes, match_id, job.owner_id)
            notes.copy_in(record.notes, job.owner, added.analysis, columns, from_file=True)
    except Refusal as refusal:
        return refusal
    job.chapters += 1
    return None


def _title(record: Record) -> str:
    if record.chapter and record.chapter.title:
        return record.chapter.title
    if any(record.players):
        return " – ".join(name or importing.NAMELESS for name in record.players)
    return record.event or ("Puzzle" if record.chapter and record.chapter.is_quiz else "Untitled")


def _origin(job: Import, part: object) -> str:
    return sha256(f"{job.digest} {part}".encode()).hexdigest()


def _check_own_import(reading: Reading, sentence: str) -> None:
    if not reading.table.is_import or reading.table.creator_id != reading.user_id:
        raise Refusal("forbidden", sentence)


def change(reading: Reading, fields: Mapping[str, str]) -> None:
    _check_own_import(reading, "Only an import can be changed, and only by whoever imported it.")
    if not (wanted := fields.get("visibility")):
        return
    allowed_visibility(reading.user_id, wanted)
    widest = visibility.widest_import(reading.table.id, reading.user_id)
    if widest not in visibility.at_least(wanted):
        raise Refusal(
            "not_allowed",
            "This match was played here and is {widest}, so its import cannot be more visible. Add it"
            " to a study, and ask its players there.",
            widest=widest,
        )
    _set_visibility(reading.table.id, wanted)


def _set_visibility(match_id: str, chosen: str) -> None:
    """Open pages follow."""
    if importing.set_visibility(match_id, chosen):
        news.revalidate(f"notes/{match_id}")
        for study_id in set(Chapter.objects.filter(analysis__match=match_id).values_list("study", flat=True)):
            news.to_topic(f"studies/{study_id}", {"type": "study"})


def delete(reading: Reading) -> None:
    _check_own_import(reading, "Only an import can be deleted, and only by whoever imported it.")
    give_up(Match.objects.filter(id=reading.table.id, creator=reading.user_id))


@transaction.atomic
def give_up(imports: QuerySet[Match]) -> None:
    """Deletes them. One that is a chapter stays for its studies alone, which show it as far as they did."""
    ids = list(imports.select_for_update().values_list("id", flat=True))
    kept = Match.objects.filter(
        id__in=Chapter.objects.filter(analysis__match__in=ids).values("analysis__match")
    )
    deleted = DeletedImport.objects.bulk_create(
        DeletedImport(match_id=match_id, owner_id=owner_id, visibility=seen_by)
        for match_id, owner_id, seen_by in kept.values_list("id", "creator", "visibility")
    )
    with indexing.removing_imports(ids):
        importing.disown(kept)
        importing.delete(*set(ids) - {one.match_id for one in deleted})
