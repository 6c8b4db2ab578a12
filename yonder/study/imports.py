"""Importing a file, in a job that goes on where it stopped."""

import io
import logging
import threading
import time
from collections.abc import Iterator
from functools import partial
from hashlib import sha256
from itertools import islice

from django.conf import settings
from django.db import InterfaceError, OperationalError, transaction

from records import importing
from records.formats.reading import Entry, games_in
from records.formats.record import Fault, Record, Unreadable
from records.locks import Lock
from records.match.refusal import Refusal
from records.models import Match
from yonder.accounts.members import check_member
from yonder.accounts.models import User
from yonder.study import access, jobs, notes, studies
from yonder.study.access import Desk
from yonder.study.models import Chapter, Import, ImportedGame, Study
from yonder.web import limits, sizes

logger = logging.getLogger(__name__)

COMMIT_EVERY = 0.3  # seconds


def begin(user: User, content: bytes, visibility: str, study_id: str | None) -> Import:
    check_member(user, "import games")
    if len(content) > sizes.UPLOAD:
        raise Refusal("too_large", f"A file is at most {sizes.UPLOAD >> 20} MB. Split it between games.")
    if study_id:
        access.visit(user.pk, study_id).check_may_edit()
    running = Import.objects.filter(owner=user, status="running")
    if settings.RATE_LIMITS and running.count() >= limits.IMPORTS_AT_ONCE:
        raise Refusal("rate_limited", "Too many of your imports are running. Let one end first.")
    limits.IMPORTS.hit(user.pk)
    limits.STORED.hit(user.pk, amount=len(content))
    job = Import.objects.create(
        owner=user,
        content=content,
        digest=sha256(content).hexdigest(),
        visibility=visibility,
        study_id=study_id,
    )
    transaction.on_commit(partial(jobs.IMPORT.ask, job.id))
    return job


def run(import_id: str, stopping: threading.Event) -> None:
    with Lock("import").held_if_free(import_id) as is_held:
        running = Import.objects.select_related("owner").filter(id=import_id, status="running")
        if is_held and (job := running.first()):
            _read(job, stopping)


def _read(job: Import, stopping: threading.Event) -> None:
    content = bytes(job.content)
    file = io.BytesIO(content)
    entries, lines = islice(games_in(file), job.games, None), _count_lines(content)
    while job.status == "running" and not stopping.is_set():
        with transaction.atomic():
            Lock("importer").take(job.owner_id)  # two imports by one member may hold the same game
            known = len(job.errors)
            if _take_some(job, entries, lines):
                job.progress, job.content = 1, b""
                job.status = "done" if job.results.exists() else "failed"
            columns = ["status", "progress", "games", "duplicates", "studies", "updated_at"]
            job.save(
                update_fields=columns
                + ["errors"] * (len(job.errors) > known)
                + ["content"] * (not job.content)
            )


def _count_lines(content: bytes) -> int:
    return max(content.count(b"\n"), content.count(b"\r")) + 1


def _take_some(job: Import, entries: Iterator[Entry], lines: int) -> bool:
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


def _take(job: Import, entry: Entry) -> Fault | None:
    try:
        record = entry.read()
        with transaction.atomic():
            match_id, is_new = importing.store(record, job.owner_id, job.visibility)
            if is_new:
                notes.copy_in(record.notes, job.owner, match_id)
            ImportedGame.objects.bulk_create(
                [ImportedGame(job=job, match_id=match_id)], ignore_conflicts=True
            )
        job.duplicates += not is_new
        _file_in_study(job, record, match_id, entry.number)
    except Fault as fault:
        return Fault(fault.line, fault.detail.encode(errors="replace").decode().replace("\0", ""))
    except Refusal as refusal:
        return Fault(entry.line, f"It was imported, but not into the study. {refusal.detail}")
    except (OperationalError, InterfaceError):
        raise
    except Exception:
        logger.exception("Game %s of import %s could not be stored.", entry.number, job.id)
        return Fault(entry.line, "Something went wrong on our side. It has been logged.")
    return None


def _file_in_study(job: Import, record: Record, match_id: str, number: int) -> None:
    study, chapter = job.study, record.chapter
    if not study and chapter:
        same = {"owner": job.owner, "origin": _origin(job, chapter.study)}
        study = Study.objects.filter(**same).first() or Study.objects.create(
            **same, title=chapter.study[: sizes.TITLE] or "Untitled", visibility=job.visibility
        )
    if not study:
        return
    job.studies = list(dict.fromkeys([*job.studies, study.pk]))
    players = " – ".join(name or importing.NAMELESS for name in record.players) * any(record.players)
    title = (chapter and chapter.title) or players or record.event or "Untitled"
    if not study.chapters.filter(origin=(origin := _origin(job, number))).exists():
        is_quiz = bool(chapter and chapter.is_quiz)
        added = studies.add_chapter(job.owner, study, match_id, title, is_quiz, record.notes)
        study.chapters.filter(pk=added.pk).update(origin=origin)


def _origin(job: Import, part: object) -> str:
    return sha256(f"{job.digest} {part}".encode()).hexdigest()


def delete(desk: Desk) -> None:
    """An import that is a chapter of someone else's study stays for that study alone."""
    table, user_id = desk.table, desk.user_id
    if not table.is_import or table.creator_id != user_id:
        raise Refusal("forbidden", "Only an import can be deleted, and only by whoever imported it.")
    with transaction.atomic():
        list(Match.objects.select_for_update().filter(id=table.id).values_list("id"))
        Chapter.objects.filter(match=table.id, study__owner=user_id).delete()
        if Chapter.objects.filter(match=table.id).exists():
            Match.objects.filter(id=table.id).update(creator=None, visibility="private")
        else:
            importing.delete(table.id)
