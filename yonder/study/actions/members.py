"""A study's contributors and readers. Call these while `changing` it."""

from collections.abc import Sequence
from typing import Any

from django.utils import timezone

from records.match.refusal import Refusal
from yonder.accounts.models import User
from yonder.notices.actions.notices import notify
from yonder.study.actions import sharing
from yonder.study.models import Study
from yonder.study.phrases import STUDY, StudyNews
from yonder.web import sizes

ROLES = ("contributor", "reader")


def _in_role(study: Study, role: str) -> Any:
    return study.contributors if role == "contributor" else study.readers


def add(study: Study, role: str, names: Sequence[str]) -> None:
    """They leave any other role."""
    people = sharing.audience(study.owner_id, names)
    if study.owner in people:
        raise Refusal("bad_request", "You own this study, so you need no other role in it.")
    for other in ROLES:
        if other != role:
            _in_role(study, other).remove(*people)
    _admit(study, role, people)


def replace(study: Study, role: str, names: Sequence[str]) -> None:
    people = sharing.audience(study.owner_id, names, present := set(_in_role(study, role).all()))
    _in_role(study, role).remove(*present.difference(people))
    _admit(study, role, [member for member in people if member != study.owner])


def _admit(study: Study, role: str, people: Sequence[User]) -> None:
    present = set(_in_role(study, role).values_list("pk", flat=True))
    _in_role(study, role).add(*people)
    if _in_role(study, role).count() > sizes.MEMBERS:
        raise Refusal("too_large", "A study has at most {most} {role}s.", most=sizes.MEMBERS, role=role)
    text = StudyNews[role.upper()](by=study.owner, study=study.title)
    added = [member.pk for member in people if member.pk not in present]
    notify(added, STUDY, f"study:{study.pk}:{timezone.now()}", text, study.get_absolute_url())


def remove(study: Study, name: str) -> None:
    """Removing someone who has no role changes nothing."""
    for role in ROLES:
        people = _in_role(study, role)
        people.remove(*people.filter(username__iexact=name))
