"""What the pages and the API show of a study."""

from typing import Any, NamedTuple

from django.db.models import QuerySet

from records import heartbeat
from yonder.accounts import classmates
from yonder.play.queries import lists
from yonder.study import access, visibility
from yonder.study.access import Visit
from yonder.study.models import Chapter, Consent, Study
from yonder.study.queries.exercises import titles_for_solvers

PRESENTER_GONE_AFTER = 70_000  # ms


class Withheld(NamedTuple):
    """A chapter that some of its study's readers may not see, as a contributor finds it."""

    chapter: Chapter
    is_seen: bool
    awaits_visitor: bool
    others: set[int | None]  # whose consent is missing too
    is_asked: bool


def study_summary(study: Study) -> dict[str, Any]:
    owner = study.owner.username if study.owner else None
    fields = {"id": study.id, "title": study.title, "visibility": study.visibility}
    return fields | {"owner": owner, "url": study.get_absolute_url()}


def shown_chapter(chapter: Chapter) -> dict[str, Any]:
    fields = {"id": chapter.pk, "title": chapter.title, "is_quiz": chapter.is_quiz, "match": chapter.match_id}
    return fields | {"seat": chapter.seat, "game": chapter.analysis.game, "url": chapter.get_absolute_url()}


def listed_chapters(visit: Visit) -> list[dict[str, Any]]:
    """One that is closed does not say which match it quotes."""
    chapters, closed = visit.chapters(), visit.closed()
    titles = titles_for_solvers([chapter for chapter in chapters if chapter.pk in closed])
    listed = [shown_chapter(chapter) | {"closed": None} for chapter in chapters]
    for shown in listed:
        if (pk := shown["id"]) in closed:
            shown |= {"match": None, "title": titles[pk], "closed": closed[pk].reason}
    return listed


def shown_study(visit: access.Visit) -> dict[str, Any]:
    study, unknown = visit.study, classmates.unknown_to(visit.user_id)
    return study_summary(study) | {
        "contributors": sorted(member.username for member in study.contributors.exclude(pk__in=unknown)),
        "readers": sorted(member.username for member in study.readers.exclude(pk__in=unknown))
        if visit.may_edit
        else [],
        "may_edit": visit.may_edit,
        "presenter": presenter_of(study),
        "chapters": listed_chapters(visit),
        "withheld": [_shown_withheld(one) for one in withheld_chapters(visit)],
    }


def _shown_withheld(withheld: Withheld) -> dict[str, Any]:
    chapter = withheld.chapter
    return {
        "id": chapter.pk,
        "url": chapter.get_absolute_url(),
        "match": chapter.match_id if withheld.is_seen else None,
        "title": chapter.title if withheld.is_seen else None,
        "awaits_you": withheld.awaits_visitor,
        "awaits_others": bool(withheld.others),
        "is_asked": withheld.is_asked,
    }


def shown_consent(consent: Consent) -> dict[str, Any]:
    return {
        "study": study_summary(consent.study),
        "match": consent.match_id,
        "game": consent.match.game,
        "players": [sitter.display_name for sitter in lists.sitters(consent.match)],
        "visibility": consent.visibility or None,
    }


def withheld_chapters(visit: Visit) -> list[Withheld]:
    if not visit.may_edit:
        return []
    study, found = visit.study, []
    gate = visibility.Gate(chapters := study.chapters.all())
    for chapter in chapters:
        if awaited := gate.awaited(chapter, study.visibility):
            others, is_seen = awaited - {visit.user_id}, gate.shows(chapter, visit.exposure, visit.user_id)
            is_asked = bool(others) and all(
                (study.pk, chapter.match_id, one) in gate.consents for one in others
            )
            found.append(Withheld(chapter, is_seen, visit.user_id in awaited, others, is_asked))
    return found


def consents_of(user_id: int) -> QuerySet[Consent]:
    consents = Consent.objects.filter(user=user_id).select_related("study__owner", "match")
    return consents.prefetch_related("match__seats__user")


def presenter_of(study: Study) -> dict[str, Any] | None:
    """A presenter's page says every so often that it is still there."""
    is_there = study.presenter and heartbeat.now() - study.presenter["at"] < PRESENTER_GONE_AFTER
    return study.presenter if is_there else None
