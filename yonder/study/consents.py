"""Asking for, giving and taking back the consent that lets a study show a match that is not public."""

from collections.abc import Collection
from typing import NamedTuple

from django.db.models import QuerySet
from django.urls import reverse

from records.match.refusal import Refusal
from yonder.accounts import blocks
from yonder.accounts.models import User
from yonder.notices.telling import tell
from yonder.study import access, studies, visibility
from yonder.study.access import Visit
from yonder.study.models import Chapter, Consent


class Withheld(NamedTuple):
    """A chapter that some of its study's readers may not see, as a contributor finds it."""

    chapter: Chapter
    is_seen: bool
    awaits_visitor: bool
    others: set[int | None]  # whose consent is missing too
    is_asked: bool


def withheld(visit: Visit) -> list[Withheld]:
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


def of(user_id: int) -> QuerySet[Consent]:
    consents = Consent.objects.filter(user=user_id).select_related("study__owner", "match")
    return consents.prefetch_related("match__seats__user")


def ask(user: User, visit: Visit, chapter_ids: Collection[int] | None) -> None:
    """Asking again tells nobody again, unless the study has become more visible or has a newer chapter."""
    visit.check_may_edit()
    study = visit.study
    with studies.changing(study):
        if chapter_ids and set(chapter_ids) - set(study.chapters.values_list("pk", flat=True)):
            raise Refusal("bad_request", f"chapters: {access.NO_SUCH_CHAPTER}")
        wanted = [one for one in withheld(visit) if chapter_ids is None or one.chapter.pk in chapter_ids]
        unwilling = set(blocks.blockers_of(user).values_list("pk", flat=True))
        requests, newest = [], dict[int, int]()
        for one in wanted:
            for user_id in filter(None, one.others - unwilling):
                requests.append(Consent(study=study, match_id=one.chapter.match_id, user_id=user_id))
                newest[user_id] = max(one.chapter.pk, newest.get(user_id, 0))
        Consent.objects.bulk_create(requests, ignore_conflicts=True)
        text = f"{user} asks whether the study “{study.title}” may show a match of yours."
        for user_id, chapter_id in newest.items():
            tell([user_id], "study", f"consent:{chapter_id}:{study.visibility}", text, reverse("consents"))


def give(user: User, study_id: str, match_ids: Collection[str], widest: str) -> None:
    """It holds while the study is no more visible than `widest`. A blank one takes it back.

    Whoever was asked can answer, even if they cannot open the study.
    """
    known = Consent.objects.filter(study=study_id, user=user).select_related("study").first()
    study = known.study if known else access.visit(user.pk, study_id).study
    with studies.changing(study):
        gate = visibility.Gate(study.chapters.filter(match__in=match_ids))
        asked_about = set(study.consents.filter(user=user).values_list("match", flat=True))
        for match_id in match_ids:
            if match_id not in asked_about and user.pk not in gate.deciders(match_id):
                raise Refusal("not_found", "This study has no such match that needs your consent.")
        Consent.objects.bulk_create(
            [Consent(study=study, match_id=one, user=user, visibility=widest) for one in set(match_ids)],
            update_conflicts=True,
            update_fields=["visibility"],
            unique_fields=["study", "match", "user"],
        )
