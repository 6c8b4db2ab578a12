"""API tokens."""

from collections.abc import Sequence

from django.db import transaction
from knox.models import AuthToken

from records.match.refusal import Refusal
from yonder.accounts.actions.admins import grant
from yonder.accounts.actions.checks import check_not_managed
from yonder.accounts.actions.members import create_account
from yonder.accounts.models import User
from yonder.web import limits


def issue_token(user: User) -> str:
    """Only its hash is stored, so it can be shown just once."""
    return str(AuthToken.objects.create(user)[1])


@transaction.atomic
def request_token(member: User) -> str:
    check_not_managed(member, "A pupil’s account cannot make tokens.")
    User.objects.select_for_update(no_key=True).get(pk=member.pk)  # so that two at once are counted
    if AuthToken.objects.filter(user=member).count() >= limits.TOKENS_A_MEMBER:
        raise Refusal("not_allowed", "You have {most} tokens. Revoke one first.", most=limits.TOKENS_A_MEMBER)
    return issue_token(member)


@transaction.atomic
def tokens_for(names: Sequence[str], staff: bool) -> list[str]:
    tokens = []
    for name in names:
        user = User.objects.filter(username__iexact=name, erased_at=None).first() or create_account(
            name, is_made_by_command=True
        )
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
            "There is an account called {user} that this command did not make, so nothing was done. "
            "Choose another name. If you know whose it is, `yonder promote {user}` makes them an "
            "admin.",
            user=user,
        )


def revoke_token(user: User, key: str) -> None:
    AuthToken.objects.filter(user=user, token_key=key).delete()
