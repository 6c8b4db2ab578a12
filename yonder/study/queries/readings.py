"""Opening a study, a chapter or a match's notes for one reader."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import Any

from django.db import connection

from games import MissingGame
from records.blank import blank_table
from records.match.refusal import Refusal
from records.seating import read_unfolded
from records.table import Table
from yonder.accounts.models import User
from yonder.live import matches
from yonder.play.queries import tables
from yonder.study import access, models
from yonder.study.access import Reading, Visit, editable_studies
from yonder.study.models import Chapter, Study

NO_SUCH_STUDY, NO_SUCH_CHAPTER = "There is no such study.", "There is no such chapter."

NO_SUCH_NOTE = "There is no such note."

PRIVATE: dict[str, Any] = {"visibility": "private", "shared_with": []}


def visit_study(user_id: int | None, study_id: str, finished: Collection[int] = ()) -> Visit:
    if study := Study.objects.select_related("owner").filter(pk=study_id).first():
        may_edit = editable_studies(user_id).filter(pk=study_id).exists()
        is_reader = not may_edit and user_id is not None and study.readers.filter(pk=user_id).exists()
        if may_edit or is_reader or study.visibility != "private":
            return Visit(study, user_id, may_edit, is_reader, finished)
    raise Refusal("not_found", NO_SUCH_STUDY)


def find_chapter(
    user_id: int | None, chapter_id: int, finished: Collection[int] = (), **known: str | None
) -> tuple[Visit, Chapter]:
    """It may be closed. Chapters' ids can be guessed, so the caller must know its study or its match too."""
    if chapter := Chapter.objects.filter(pk=chapter_id, **known).first():
        with suppress(Refusal):  # or a hidden chapter could be told from one that is not there
            if (seen := visit_study(user_id, chapter.study_id, finished)).sees(chapter):
                return seen, chapter
    raise Refusal("not_found", NO_SUCH_CHAPTER)


def visit_chapter(
    user_id: int | None, chapter_id: int, finished: Collection[int] = (), **known: str | None
) -> tuple[Visit, Chapter]:
    """Refuses one that is closed to the user."""
    seen, chapter = find_chapter(user_id, chapter_id, finished, **known)
    if closed := seen.closed().get(chapter.pk):
        raise Refusal("forbidden", closed.sentence)
    return seen, chapter


def open_reading(
    user_id: int | None, match_id: str, chapter_id: int | None = None, finished: Collection[int] = ()
) -> Reading:
    if chapter_id is None:
        return Reading(user_id, tables.open_table(user_id, match_id))
    return open_chapter(user_id, chapter_id, finished, analysis__match=match_id)


def open_chapter(
    user_id: int | None, chapter_id: int, finished: Collection[int] = (), **known: str | None
) -> Reading:
    return reading_for(*visit_chapter(user_id, chapter_id, finished, **known))


def reading_for(seen: Visit, chapter: Chapter) -> Reading:
    """It checks nothing."""
    table = matches.stored(chapter.match_id) if chapter.match_id else blank_table(chapter.analysis.rules())
    return Reading(seen.user_id, table, chapter, seen)


def give_connection_back() -> None:
    """Call it before long work that needs no database. The next query takes another from the pool."""
    if not connection.in_atomic_block:
        connection.close()


def read_aside(match_id: str) -> Table | None:
    """Replays it past the cache, with no connection held. None if the match or its game is gone."""
    for table, events in list(read_unfolded([match_id])):
        give_connection_back()
        with suppress(MissingGame):
            for event in events:
                table.log.add(event)
            return table
    return None


def reading_of(user_id: int | None, note_id: int) -> Reading:
    if (
        found := models.Note.objects.filter(pk=note_id)
        .values_list("analysis__match", "analysis__chapter")
        .first()
    ):
        reading = open_reading(user_id, *found)
        # A note's id can be guessed, so it must not open what only a link opens.
        is_listed = (
            reading.visit.study.visibility == "public"
            if reading.visit
            else reading.table.visibility == "public"
        )
        is_known = reading.visit and access.own_studies(user_id).filter(pk=reading.visit.study.pk).exists()
        if is_listed or is_known or reading.rows().filter(pk=note_id, author=user_id or 0).exists():
            return reading
    raise Refusal("not_found", NO_SUCH_NOTE)


def visit_chapters(visit: Visit) -> Iterator[tuple[Visit, Chapter]]:
    """This can take long, so each chapter is looked up again when its turn comes."""
    for chapter in visit.chapters():
        with suppress(Refusal):
            yield visit_chapter(visit.user_id, chapter.pk, visit.finished)


def read_chapters(visit: Visit) -> Iterator[Reading]:
    """Each chapter that is open to the visitor, in turn."""
    for seen, chapter in visit_chapters(visit):
        if (
            table := read_aside(chapter.match_id)
            if chapter.match_id
            else blank_table(chapter.analysis.rules())
        ):
            yield Reading(visit.user_id, table, chapter, seen)


def chosen_audience(reading: Reading) -> dict[str, Any]:
    """Until the member has chosen, their latest note's."""
    choice = models.Audience.objects.filter(match=reading.table.id, author=reading.user_id or 0)
    notes = reading.rows().filter(author=reading.user_id or 0, deleted_with=None).order_by("-id")
    return dict(choice.values(*PRIVATE).first() or notes.values(*PRIVATE).first() or PRIVATE)


def shown_audience(reading: Reading) -> dict[str, Any]:
    choice = chosen_audience(reading)
    readers = User.objects.filter(pk__in=choice["shared_with"]).order_by("username")
    return choice | {"shared_with": list(readers.values_list("username", flat=True))}
