"""Making and changing studies and their chapters."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from games import Game, catalog
from records import heartbeat
from records.blank import blank_table
from records.match.refusal import Refusal
from records.notes.note import TreeNote
from records.table import Table
from yonder.accounts.actions.checks import check_member
from yonder.accounts.models import User
from yonder.study.access import Reading, Visit, may_present
from yonder.study.actions import copies, members, notes, sharing
from yonder.study.actions.base import allowed_visibility, analysis_of, changing, check_may_edit, check_owner
from yonder.study.models import Chapter, Study
from yonder.study.queries import readings
from yonder.study.queries.readings import visit_chapters
from yonder.web import limits, sizes


@transaction.atomic
def create(user: User, fields: Mapping[str, Any]) -> Study:
    check_member(user, "Sign up to make a study.")
    limits.STUDIES.hit(user.pk)
    if user.is_managed:
        fields = {"visibility": "private", **fields}
    study = Study.objects.create(owner=user, title=fields["title"])
    change(Visit(study, user.pk, may_edit=True), fields)
    return study


def change(visit: Visit, fields: Mapping[str, Any]) -> None:
    check_owner(visit)
    if "visibility" in fields:
        allowed_visibility(visit.user_id, fields["visibility"])
    study = visit.study
    with changing(study):
        study.refresh_from_db(fields=["title", "visibility"])
        columns = [name for name in ("title", "visibility") if name in fields]
        for name in columns:
            setattr(study, name, fields[name])
        study.save(update_fields=columns)
        for role in members.ROLES:
            if f"{role}s" in fields:
                members.replace(study, role, fields[f"{role}s"])
        sharing.revalidate_followers(study)


def add_members(visit: Visit, role: str, names: Sequence[str]) -> None:
    check_owner(visit)
    with changing(visit.study):
        members.add(visit.study, role, names)


def remove_member(visit: Visit, name: str) -> None:
    check_owner(visit)
    with changing(visit.study):
        members.remove(visit.study, name)
        sharing.revalidate_followers(visit.study)


def delete(visit: Visit) -> None:
    check_owner(visit)
    with changing(visit.study):
        _delete_chapters(visit.study, visit.study.chapters.all())
        visit.study.delete()


def add_match(
    user: User, visit: Visit, match_id: str, title: str = "", is_quiz: bool = False, seat: int | None = None
) -> Chapter:
    """The user's own notes on the match come along, and an import's, each for the same readers as before."""
    check_may_edit(visit)
    reading = readings.open_reading(user.pk, match_id)
    if reading.table.visibility == "private" and not reading.table.log.match.over:
        raise Refusal("not_allowed", "A private match can go into a study once it is over.")
    _check_seat(seat, reading.table.log.match.game)
    owner_id = reading.table.creator_id if reading.table.is_import else None
    rows = {
        pk: row for pk, row in reading.visible().items() if row.author_id in (user.pk, owner_id or user.pk)
    }
    title = title or " – ".join(reading.table.names)
    given, columns = copies.of_notes(reading, rows)
    notes.count_stored(user.pk, given)
    return add_chapter(user, visit.study, match_id, title, is_quiz, given, columns, seat)


def add_position(
    visit: Visit, game: Game[Any], title: str = "", is_quiz: bool = False, seat: int | None = None
) -> Chapter:
    """A chapter without a match, from the game's start or its set-up."""
    check_may_edit(visit)
    _check_seat(seat, blank_table(game).log.match.game)
    with changing(visit.study):
        return new_chapter(visit.study, game, title or catalog.listings()[game.listed_as].name, is_quiz, seat)


def _check_seat(seat: int | None, game: Game[Any]) -> None:
    if seat is not None and seat >= game.seats:
        raise Refusal("bad_request", "This game has no such seat.", field="seat")


def add_chapter(
    user: User,
    study: Study,
    subject: str | Game[Any],
    title: str,
    is_quiz: bool,
    given: Sequence[TreeNote],
    columns: copies.Columns | None = None,
    seat: int | None = None,
) -> Chapter:
    """With `columns` the notes are copies of stored rows, and without them new."""
    with changing(study):
        chapter = new_chapter(study, subject, title, is_quiz, seat)
        notes.copy_in(given, user, chapter.analysis, columns, from_file=columns is None)
    return chapter


def new_chapter(
    study: Study, subject: str | Game[Any], title: str, is_quiz: bool, seat: int | None, origin: str = ""
) -> Chapter:
    """Call it while `changing` the study. The subject is a match's id, or a game to start from."""
    ranks = list(study.chapters.values_list("rank", flat=True))
    if len(ranks) >= sizes.CHAPTERS:
        raise Refusal("too_large", "A study has at most {most} chapters.", most=sizes.CHAPTERS)
    place = {"rank": max(ranks, default=0) + 1, "origin": origin}
    chapter = study.chapters.create(title=title[: sizes.TITLE], is_quiz=is_quiz, seat=seat, **place)
    chapter.analysis = analysis_of(subject, chapter)
    return chapter


def change_chapter(visit: Visit, chapter: Chapter, fields: Mapping[str, Any]) -> None:
    check_may_edit(visit)
    if "seat" in fields:
        _check_seat(fields["seat"], chapter.analysis.rules())
    with changing(visit.study):
        columns = [name for name in ("title", "is_quiz", "seat") if name in fields]
        for name in columns:
            setattr(chapter, name, fields[name])
        visit.study.chapters.filter(pk=chapter.pk).update(**{name: fields[name] for name in columns})
        if "place" in fields:
            _move(visit, chapter, fields["place"])


def _move(visit: Visit, chapter: Chapter, place: int) -> None:
    """`place` counts only the chapters that the visitor sees."""
    chapters = list(visit.study.chapters.exclude(pk=chapter.pk))
    following = [one for one in visit.chapters() if one != chapter][place:]
    chapters.insert(chapters.index(following[0]) if following else len(chapters), chapter)
    for rank, one in enumerate(chapters):
        one.rank = rank
    Chapter.objects.bulk_update(chapters, ["rank"])


def delete_chapter(visit: Visit, chapter_id: int) -> None:
    """A contributor can also delete one that is withheld from them."""
    check_may_edit(visit)
    with changing(visit.study):
        if not (doomed := visit.study.chapters.filter(pk=chapter_id)).exists():
            raise Refusal("not_found", readings.NO_SUCH_CHAPTER)
        _delete_chapters(visit.study, doomed)


def _delete_chapters(study: Study, chapters: QuerySet[Chapter]) -> None:
    match_ids = list(chapters.values_list("analysis__match", flat=True))
    copies.outlive(chapters)
    chapters.delete()
    study.consents.exclude(
        match__in=study.chapters.exclude(analysis__match=None).values("analysis__match")
    ).delete()
    copies.drop_deleted_imports(match_ids)


def clone(user: User, visit: Visit) -> Study:
    """A transaction for each chapter, so that a large study holds no connection for long."""
    visit.check_any_open()
    twin = create(user, {"title": f"Copy of {visit.study.title}"[: sizes.TITLE], "visibility": "private"})
    try:
        for seen, chapter in visit_chapters(visit):
            reading = Reading(
                user.pk, Table(chapter.match_id or ""), chapter, seen
            )  # copying needs no replay
            given, columns = copies.of_notes(reading, reading.visible())
            readings.give_connection_back()
            notes.count_stored(user.pk, given)
            add_chapter(
                user,
                twin,
                chapter.match_id or chapter.analysis.rules(),
                chapter.title,
                chapter.is_quiz,
                given,
                columns,
                chapter.seat,
            )
    except Exception:
        twin.delete()
        raise
    return twin


def present(user: User, visit: Visit, place: Mapping[str, Any]) -> None:
    """Takes over the presenting, or without a chapter ends it."""
    check_may_edit(visit)
    if not may_present(user, visit):
        raise Refusal("forbidden", "A pupil presents only a study of their own.")
    limits.NOTES.hit(user.pk)
    study, chapter = visit.study, place.get("chapter")
    if chapter is not None and not study.chapters.filter(pk=chapter).exists():
        raise Refusal("bad_request", readings.NO_SUCH_CHAPTER, field="chapter")
    with changing(study, "presenter"):
        study.presenter = chapter and {
            "name": user.username,
            "chapter": chapter,
            "node": place.get("node", "1"),
            "seat": place.get("seat", 0),
            "eyes": place.get("eyes", "all"),
            "at": heartbeat.now(),
        }
        study.save(update_fields=["presenter"])
