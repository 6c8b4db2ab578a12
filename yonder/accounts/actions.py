import secrets
from collections.abc import Sequence
from hashlib import sha256

from django.contrib.auth.tokens import default_token_generator
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode
from knox.models import AuthToken

from records.match.refusal import Refusal
from yonder.accounts import club
from yonder.accounts.admins import admins, grant
from yonder.accounts.logins import log_in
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
            _check_is_no_stranger(user)
            grant(user)
        tokens.append(issue_token(user))
    return tokens


def _check_is_no_stranger(user: User) -> None:
    """Anyone can sign up under the name that the operator is about to use."""
    if not (user.is_made_by_command or user.is_staff):
        raise Refusal(
            "not_allowed",
            f"There is an account called {user} that this command did not make, so nothing was done. Choose "
            f"another name. If you know whose it is, `yonder promote {user}` makes them an admin.",
        )


def _new_account(name: str) -> User:
    try:
        check_not_reserved(name)
        User._meta.get_field("username").clean(name, None)
    except ValidationError as error:
        raise Refusal("bad_request", f"{name!r} cannot be a name. {error.messages[0]}") from None
    return User.objects.create_user(name, is_made_by_command=True)


def password_reset_path(user: User) -> str:
    """Good for one use, within three days."""
    uid = urlsafe_base64_encode(str(user.pk).encode())
    return reverse("password_reset_confirm", args=[uid, default_token_generator.make_token(user)])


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
    grant(user)
