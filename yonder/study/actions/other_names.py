"""The names that a member has in files."""

from django.db import transaction

from records.locks import Lock
from records.match.refusal import Refusal
from yonder.accounts.actions.checks import check_member
from yonder.accounts.models import User
from yonder.study.models import OtherName
from yonder.web import names, sizes


@transaction.atomic
def add(user: User, name: str) -> tuple[OtherName, bool]:
    """Its row, and whether it is new."""
    check_member(user, "Sign up to list your names.")
    if not any(map(str.isalnum, names.folded(name))):
        raise Refusal("bad_request", "A name needs a letter or a digit.", field="name")
    Lock("other names").take(user.pk)
    own = OtherName.objects.filter(user=user)
    if known := own.filter(name=name).first():
        return known, False
    if own.count() >= sizes.NAMES:
        raise Refusal("bad_request", "You can list at most {most} names. Remove one first.", most=sizes.NAMES)
    return OtherName.objects.create(user=user, name=name), True


def remove(user: User, name_id: int) -> None:
    OtherName.objects.filter(user=user, pk=name_id).delete()
