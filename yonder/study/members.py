"""A study's contributors and readers. Call these while `studies.changing` it."""

from collections.abc import Sequence
from typing import Any

from django.utils import timezone

from records.match.refusal import Refusal
from yonder.accounts.models import User
from yonder.notices.telling import tell
from yonder.study import sharing
from yonder.study.models import Study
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
    """Those who have the role already keep it, even if they could not be added today."""
    present = {member.username.lower(): member for member in _in_role(study, role).all()}
    named = {name.lower() for name in names}
    _in_role(study, role).remove(*(member for name, member in present.items() if name not in named))
    people = sharing.audience(study.owner_id, [name for name in names if name.lower() not in present])
    _admit(study, role, [member for member in people if member != study.owner])


def _admit(study: Study, role: str, people: Sequence[User]) -> None:
    present = set(_in_role(study, role).values_list("pk", flat=True))
    _in_role(study, role).add(*people)
    if _in_role(study, role).count() > sizes.MEMBERS:
        raise Refusal("too_large", f"A study has at most {sizes.MEMBERS} {role}s.")
    text = f"{study.owner} made you a {role} of the study “{study.title}”."
    added = [member.pk for member in people if member.pk not in present]
    tell(added, "study", f"study:{study.pk}:{timezone.now()}", text, study.get_absolute_url())


def remove(study: Study, name: str) -> None:
    """Removing someone who has no role changes nothing."""
    for role in ROLES:
        people = _in_role(study, role)
        people.remove(*people.filter(username__iexact=name))
