"""Setting a new password."""

from django.contrib.auth.hashers import make_password
from django.db import transaction
from knox.models import AuthToken

from records.match.refusal import Refusal
from yonder.accounts.models import Letter, User


def mail_reset_links(address: str) -> None:
    for user in User.objects.filter(email__iexact=address, is_active=True):
        if user.has_usable_password():
            Letter.objects.create(user=user, kind=Letter.Kind.RESET, address=user.email)


def replace(user: User, password: str) -> None:
    """The wait for the hash may be long, so it comes before the transaction, which writes nothing else."""
    hashed = make_password(password)
    with transaction.atomic():
        if not User.objects.select_for_update(no_key=True).filter(pk=user.pk, password=user.password):
            raise Refusal("not_allowed", "The password has just been changed on another page.")
        user.password = hashed
        user.save(update_fields=["password"])
        revoke_all(user)


def revoke_all(user: User) -> None:
    """Ends what someone who knew the old password could have set up. Logins end by themselves.

    The member's bots are accounts of their own, and keep their tokens.
    """
    AuthToken.objects.filter(user=user).delete()
    User.objects.filter(pk=user.pk).update(new_email="")
    Letter.objects.filter(user=user, kind=Letter.Kind.RESET).delete()
