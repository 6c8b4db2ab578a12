"""Asking for, giving and taking back the consent that lets a study show a match that is not public."""

from collections.abc import Collection

from django.urls import reverse

from records.match.refusal import Refusal
from yonder.accounts import classmates
from yonder.accounts.actions.checks import check_not_managed
from yonder.accounts.models import User
from yonder.accounts.queries import blockers_of
from yonder.notices.actions.notices import notify
from yonder.study import visibility
from yonder.study.access import Visit
from yonder.study.actions.base import changing, check_may_edit
from yonder.study.models import Consent
from yonder.study.phrases import STUDY, StudyNews
from yonder.study.queries import readings
from yonder.study.queries.studies import withheld_chapters


def ask(user: User, visit: Visit, chapter_ids: Collection[int] | None) -> None:
    """Asking again tells nobody again, unless the study has become more visible or has a newer chapter."""
    check_may_edit(visit)
    study = visit.study
    with changing(study):
        if chapter_ids and set(chapter_ids) - set(study.chapters.values_list("pk", flat=True)):
            raise Refusal("bad_request", readings.NO_SUCH_CHAPTER, field="chapters")
        wanted = [
            one for one in withheld_chapters(visit) if chapter_ids is None or one.chapter.pk in chapter_ids
        ]
        unwilling = set((blockers_of(user) | classmates.unknown_to(user.pk)).values_list("pk", flat=True))
        requests, newest = [], dict[int, int]()
        for one in wanted:
            for user_id in filter(None, one.others - unwilling):
                requests.append(Consent(study=study, match_id=one.chapter.match_id, user_id=user_id))
                newest[user_id] = max(one.chapter.pk, newest.get(user_id, 0))
        Consent.objects.bulk_create(requests, ignore_conflicts=True)
        text = StudyNews.CONSENT(by=user, study=study.title)
        for user_id, chapter_id in newest.items():
            notify([user_id], STUDY, f"consent:{chapter_id}:{study.visibility}", text, reverse("consents"))


def give(user: User, study_id: str, match_ids: Collection[str], widest: str) -> None:
    """It holds while the study is no more visible than `widest`. A blank one takes it back.

    Whoever was asked can answer, even if they cannot open the study.
    """
    if widest not in ("", "private"):
        check_not_managed(user, "A pupil’s game can be shown only in a private study, and to their class.")
    known = Consent.objects.filter(study=study_id, user=user).select_related("study").first()
    study = known.study if known else readings.visit_study(user.pk, study_id).study
    with changing(study):
        gate = visibility.Gate(study.chapters.filter(analysis__match__in=match_ids))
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


def pass_on(guest: User, member: User) -> None:
    Consent.objects.filter(user=guest).exclude(match__seats__user=guest).update(user=member)
