"""Making and changing studies and their chapters."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any

from django.db import transaction

from records import heartbeat
from records.match.refusal import Refusal
from records.notes.note import Note
from records.seating import read_table
from yonder.accounts.members import check_member
from yonder.accounts.models import User
from yonder.play import presenting
from yonder.play.live import runtime
from yonder.study import access, notes, sharing
from yonder.study.access import Desk, Visit
from yonder.study.models import Chapter, Study
from yonder.web import limits, sizes

PRESENTER_GONE_AFTER = 70_000  # ms


@contextmanager
def _changing(study: Study, kind: str = "study") -> Iterator[None]:
    with transaction.atomic():
        if not Study.objects.select_for_update(no_key=True).filter(pk=study.pk).exists():
            raise Refusal("not_found", access.NO_SUCH_STUDY)
        topic = f"studies/{study.pk}"
        yield
        frame = {"type": kind} | ({"presenter": study.presenter} if kind == "presenter" else {})
        transaction.on_commit(partial(runtime.broadcast, topic, frame))


@transaction.atomic
def create(user: User, fields: Mapping[str, Any]) -> Study:
    check_member(user, "make a study")
    limits.STUDIES.hit(user.pk)
    study = Study.objects.create(owner=user, title=fields["title"])
    change(Visit(study, user.pk, may_edit=True), fields)
    return study


def change(visit: Visit, fields: Mapping[str, Any]) -> None:
    visit.check_owner()
    study = visit.study
    with _changing(study):
        columns = [name for name in ("title", "visibility") if name in fields]
        for name in columns:
            setattr(study, name, fields[name])
        study.save(update_fields=columns)
        sharing.doubt_followers(study)
        for name, people in ("contributors", study.contributors), ("readers", study.readers):
            if name in fields:
                people.set(
                    member
                    for member in sharing.audience(visit.user_id, fields[name])
                    if member != study.owner
                )


def delete(visit: Visit) -> None:
    visit.check_owner()
    with _changing(visit.study):
        visit.study.delete()


def add_match(user: User, visit: Visit, match_id: str, title: str = "", is_quiz: bool = False) -> Chapter:
    """The user's own notes on the match come along."""
    visit.check_may_edit()
    desk = access.open_desk(user.pk, match_id)
    if desk.table.visibility == "private" and not desk.table.log.match.over:
        raise Refusal("not_allowed", "A private match can go into a study once it is over.")
    rows = desk.visible()
    owner_id = desk.table.creator_id if desk.table.is_import else None
    own = {pk: row for pk, row in rows.items() if row.author_id in (user.pk, owner_id or user.pk)}
    title = title or " – ".join(map(presenting.name_of, desk.table.seats))
    notes.count_stored(user.pk, copies := desk.notes(own))
    return add_chapter(user, visit.study, match_id, title, is_quiz, copies)


def add_chapter(
    user: User, study: Study, match_id: str, title: str, is_quiz: bool, given: Sequence[Note]
) -> Chapter:
    with _changing(study):
        ranks = list(study.chapters.values_list("rank", flat=True))
        if len(ranks) >= sizes.CHAPTERS:
            raise Refusal("too_large", f"A study has at most {sizes.CHAPTERS} chapters.")
        chapter = study.chapters.create(
            match_id=match_id, title=title[: sizes.TITLE], is_quiz=is_quiz, rank=max(ranks, default=0) + 1
        )
        notes.copy_in(given, user, match_id, chapter)
    return chapter


def change_chapter(visit: Visit, chapter: Chapter, fields: Mapping[str, Any]) -> None:
    visit.check_may_edit()
    with _changing(visit.study):
        columns = [name for name in ("title", "is_quiz") if name in fields]
        for name in columns:
            setattr(chapter, name, fields[name])
        visit.study.chapters.filter(pk=chapter.pk).update(**{name: fields[name] for name in columns})
        if "place" in fields:
            chapters = list(visit.study.chapters.exclude(pk=chapter.pk))
            chapters.insert(fields["place"], chapter)
            for rank, one in enumerate(chapters):
                one.rank = rank
            Chapter.objects.bulk_update(chapters, ["rank"])


def delete_chapter(visit: Visit, chapter: Chapter) -> None:
    visit.check_may_edit()
    with _changing(visit.study):
        chapter.delete()


def desks(visit: Visit) -> Iterator[Desk]:
    """Each chapter in turn, read past the cache of matches in play."""
    for chapter in visit.study.chapters.all():
        yield Desk(visit.user_id, read_table(chapter.match_id), chapter, visit)


@transaction.atomic
def clone(user: User, visit: Visit) -> Study:
    twin = create(user, {"title": f"Copy of {visit.study.title}"[: sizes.TITLE], "visibility": "private"})
    for desk in desks(visit):
        if chapter := desk.chapter:
            notes.count_stored(user.pk, copies := desk.notes())
            add_chapter(user, twin, chapter.match_id, chapter.title, chapter.is_quiz, copies)
    return twin


def presenter_of(study: Study) -> dict[str, Any] | None:
    """A presenter's page says every so often that it is still there."""
    is_there = study.presenter and heartbeat.now() - study.presenter["at"] < PRESENTER_GONE_AFTER
    return study.presenter if is_there else None


def present(user: User, visit: Visit, place: Mapping[str, Any]) -> None:
    """Takes over the presenting, or without a chapter ends it."""
    visit.check_may_edit()
    limits.NOTES.hit(user.pk)
    study, chapter = visit.study, place.get("chapter")
    if chapter is not None and not study.chapters.filter(pk=chapter).exists():
        raise Refusal("bad_request", f"chapter: {access.NO_SUCH_CHAPTER}")
    with _changing(study, "presenter"):
        study.presenter = chapter and {
            "name": user.username,
            "chapter": chapter,
            "node": place.get("node", "1"),
            "seat": place.get("seat", 0),
            "eyes": place.get("eyes", "all"),
            "at": heartbeat.now(),
        }
        study.save(update_fields=["presenter"])
