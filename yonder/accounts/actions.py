import secrets
from collections.abc import Sequence
from hashlib import sha256

from django.contrib.auth import login
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.contrib.auth.tokens import default_token_generator
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode
from knox.models import AuthToken

from records.match.refusal import Refusal
from yonder.accounts import club
from yonder.accounts.models import GUEST_PREFIX, FirstAdminLink, User
from yonder.web import limits


def signed_in(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None


def is_member(request: HttpRequest) -> bool:
    user = signed_in(request)
    return user is not None and not user.is_guest


def player_for(request: HttpRequest) -> User:
    """The signed-in user; for a visitor, a new guest."""
    if user := signed_in(request):
        return user
    club.check_guests_may_play()
    limits.GUESTS.hit(limits.address(request))
    guest = User.objects.create_user(GUEST_PREFIX + secrets.token_hex(4), is_guest=True)
    login(request, guest)
    return guest


def inherit_games(member: User, guest: User) -> None:
    """A member who played as a guest before logging in keeps those games, but for any against themselves."""
    guest.seats.exclude(match__seats__user=member).update(user=member)


def check_not_reserved(name: str) -> None:
    if name.lower().startswith(GUEST_PREFIX.lower()):
        raise ValidationError(f"Names that begin with {GUEST_PREFIX} are for guests.")


def issue_token(user: User) -> str:
    """Only its hash is stored, so it can be shown just once."""
    return str(AuthToken.objects.create(user)[1])


@transaction.atomic
def request_token(member: User) -> str:
    User.objects.select_for_update(no_key=True).get(pk=member.pk)  # so that two at once are counted
    if AuthToken.objects.filter(user=member).count() >= limits.TOKENS_A_MEMBER:
        raise Refusal("not_allowed", f"You have {limits.TOKENS_A_MEMBER} tokens. Revoke one first.")
    return issue_token(member)


@transaction.atomic
def tokens_for(names: Sequence[str], staff: bool) -> list[str]:
    tokens = []
    for name in names:
        user = User.objects.filter(username__iexact=name, erased_at=None).first() or _new_account(name)
        if staff:
            User.objects.filter(pk=user.pk).update(is_staff=True, is_superuser=True)
        tokens.append(issue_token(user))
    return tokens


def _new_account(name: str) -> User:
    try:
        check_not_reserved(name)
        User._meta.get_field("username").clean(name, None)
    except ValidationError as error:
        raise Refusal("bad_request", f"{name!r} cannot be a name. {error.messages[0]}") from None
    return User.objects.create_user(name)


def password_reset_path(user: User) -> str:
    """Good for one use, within three days."""
    uid = urlsafe_base64_encode(str(user.pk).encode())
    return reverse("password_reset_confirm", args=[uid, default_token_generator.make_token(user)])


def admins() -> QuerySet[User]:
    """Those who can log in."""
    active = User.objects.filter(is_superuser=True, is_active=True)
    return active.exclude(password__startswith=UNUSABLE_PASSWORD_PREFIX)


def digest(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()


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
    user.is_staff = user.is_superuser = True
    user.save()
