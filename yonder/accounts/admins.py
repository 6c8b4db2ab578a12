"""Who becomes an admin, and that a club keeps one."""

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db import transaction
from django.db.models import QuerySet

from records.locks import Lock
from records.match.refusal import Refusal
from yonder.accounts.members import members_named
from yonder.accounts.models import User

LOCK = Lock("admins")


def admins() -> QuerySet[User]:
    """Those who can log in."""
    active = User.objects.filter(is_staff=True, is_superuser=True, is_active=True)
    return active.exclude(password__startswith=UNUSABLE_PASSWORD_PREFIX)


def is_the_last(user: User) -> bool:
    """Call it in the transaction that takes their role. Of two who leave at once, one waits for the other."""
    if not User.objects.select_for_update(no_key=True).get(pk=user.pk).is_staff:
        return False
    LOCK.take()
    return list(admins()[:2]) == [user]


@transaction.atomic
def promote(name: str) -> str:
    """Says whom it made an admin, so that the operator can see that it is who they meant."""
    [member] = members_named([name])
    if member.is_guest or member.is_bot:
        raise Refusal("not_allowed", f"{member} is a guest or a bot, and cannot be an admin.")
    grant(member)
    return f"{member}, a member since {member.date_joined:%Y-%m-%d}, is an admin."


def grant(user: User) -> None:
    user.is_staff = user.is_superuser = True
    user.save(update_fields=["is_staff", "is_superuser"])
