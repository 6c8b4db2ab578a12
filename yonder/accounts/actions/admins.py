"""Who becomes an admin, and that a club keeps one."""

import secrets

from django.db import transaction
from django.urls import reverse

from records.locks import Lock
from records.match.refusal import Refusal
from yonder.accounts.models import FirstAdminLink, User
from yonder.accounts.queries import admins, digest, member_named

LOCK = Lock("admins")


def is_the_last(user: User) -> bool:
    """Call it in the transaction that takes their role. Of two who leave at once, one waits for the other."""
    if not User.objects.select_for_update(no_key=True).get(pk=user.pk).is_staff:
        return False
    LOCK.take()
    return list(admins()[:2]) == [user]


@transaction.atomic
def promote(name: str) -> str:
    """Says whom it made an admin, so that the operator can see that it is who they meant."""
    member = member_named(name)
    if member.is_guest or member.is_bot:
        raise Refusal("not_allowed", "{member} is a guest or a bot, and cannot be an admin.", member=member)
    grant(member)
    return f"{member}, a member since {member.date_joined:%Y-%m-%d}, is an admin."


def grant(user: User) -> None:
    user.is_staff = user.is_superuser = True
    user.save(update_fields=["is_staff", "is_superuser"])


def first_admin_path() -> str | None:
    """A new one-time link, while the club has no admin who can log in."""
    if admins().exists():
        return None
    secret = secrets.token_urlsafe(24)
    FirstAdminLink.objects.create(digest=digest(secret))
    return reverse("first-admin", args=[secret])


def check_first_admin_link(secret: str) -> None:
    if admins().exists() or not FirstAdminLink.objects.filter(digest=digest(secret)).exists():
        raise Refusal("not_found", "This link has been used already, or was not copied whole.")


@transaction.atomic
def make_first_admin(user: User, secret: str) -> None:
    list(FirstAdminLink.objects.select_for_update().order_by("digest"))  # of two at once, one waits
    check_first_admin_link(secret)
    FirstAdminLink.objects.all().delete()
    grant(user)
