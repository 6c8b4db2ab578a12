"""Changing a mail address. It can reset the password, so a new one counts only once it is confirmed."""

from django.conf import settings
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.db import transaction
from django.urls import reverse

from records.match.refusal import Refusal
from yonder.accounts.actions.checks import check_not_managed
from yonder.accounts.models import Letter, User
from yonder.web import limits
from yonder.web.errors import found

SPENT = "This link has been used, has expired, or was not copied whole. Ask for a new one in your account."


class Tokens(PasswordResetTokenGenerator):
    """One lasts three days, and only while the password and both addresses stay as they are."""

    key_salt = "confirm-address"

    def _make_hash_value(self, user: User, timestamp: int) -> str:
        return repr((user.pk, user.password, user.email, user.new_email, timestamp))


def confirmation_path(user: User) -> str:
    return reverse("confirm-address", args=[user.pk, Tokens().make_token(user)])


@transaction.atomic
def propose(user: User, address: str) -> None:
    """The old address is told at once, so that its reader can stop this by changing the password."""
    check_not_managed(user, "A pupil’s account has no mail address. Your coach resets your password.")
    limits.NEW_ADDRESSES.hit(user.pk)
    user = _locked(user.pk)
    user.new_email = address
    user.save(update_fields=["new_email"])
    Letter.objects.create(user=user, kind=Letter.Kind.CONFIRM_ADDRESS, address=address)
    _tell_old_address(user, Letter.Kind.ADDRESS_PROPOSED, address)


def cancel(user: User) -> None:
    User.objects.filter(pk=user.pk).update(new_email="")


def waiting_for(user_id: int, token: str) -> User:
    """Whose new address the link confirms."""
    user = User.objects.filter(pk=user_id, is_active=True).exclude(new_email="").first()
    if not user or not Tokens().check_token(user, token):
        raise Refusal("not_found", SPENT)
    return user


@transaction.atomic
def confirm(user_id: int, token: str) -> None:
    _locked(user_id)
    user = waiting_for(user_id, token)
    change(user, user.new_email)


@transaction.atomic
def change(user: User, address: str) -> None:
    """At once: for one that is confirmed, that an admin gives, or that is empty."""
    user = _locked(user.pk)
    if address != user.email:
        _tell_old_address(user, Letter.Kind.ADDRESS_CHANGED, address)
    user.email, user.new_email = address, ""
    user.save(update_fields=["email", "new_email"])


def _locked(user_id: int) -> User:
    return found(
        User.objects.select_for_update(no_key=True).filter(pk=user_id, erased_at=None),
        "This account has been erased.",
    )


def _tell_old_address(user: User, kind: Letter.Kind, new_address: str) -> None:
    if user.email and settings.SENDS_MAIL:
        Letter.objects.create(user=user, kind=kind, address=user.email, new_address=new_address)
