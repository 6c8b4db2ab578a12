"""Making accounts, and blanking one that is erased."""

import secrets
from typing import Any

from django.contrib.admin.models import LogEntry
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils import timezone

from records.match.refusal import Refusal
from yonder.accounts.actions.checks import check_guests_may_play, check_not_reserved
from yonder.accounts.actions.logins import log_in
from yonder.accounts.models import GUEST_PREFIX, User
from yonder.accounts.queries import signed_in
from yonder.web import limits


def user_or_guest(request: HttpRequest) -> User:
    """The signed-in user; for a visitor, a new guest."""
    if user := signed_in(request):
        return user
    check_guests_may_play()
    limits.GUESTS.hit(limits.address(request))
    guest = User.objects.create_user(GUEST_PREFIX + secrets.token_hex(4), is_guest=True)
    log_in(request, guest)
    return guest


def sign_up(member: User, guest: User | None) -> User:
    """Stores a new member. A guest's account becomes theirs, games and all."""
    if guest is None:
        member.save()
        return member
    given = {"username": member.username, "email": member.email, "password": member.password}
    if not User.objects.filter(pk=guest.pk, is_guest=True, is_active=True).update(is_guest=False, **given):
        raise Refusal("not_allowed", "You have just signed up on another page.")
    return User.objects.get(pk=guest.pk)


def create_account(name: str, **fields: Any) -> User:
    try:
        check_not_reserved(name)
        User._meta.get_field("username").clean(name, None)
    except ValidationError as error:
        raise Refusal(
            "bad_request", "{name!r} cannot be a name. {why}", name=name, why=error.messages[0]
        ) from None
    return User.objects.create_user(name, **fields)


def blank_account(user: User) -> User:
    """A blank row with the old key, so that no column is forgotten. No other name can have spaces."""
    now, kind = timezone.now(), "bot" if user.is_bot else "member"
    erased = User(
        pk=user.pk,
        username=f"Former {kind} {user.pk}",
        is_active=False,
        is_guest=user.is_guest,
        date_joined=now,
        erased_at=now,
    )
    erased.set_unusable_password()
    erased.save()
    LogEntry.objects.filter(content_type__model="user", object_id=str(user.pk)).delete()
    return erased
