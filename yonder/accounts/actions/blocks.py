"""Blocking and unblocking. A block covers the bots of whoever is blocked."""

from records.match.refusal import Refusal
from yonder.accounts.actions.checks import check_member
from yonder.accounts.models import Block, User
from yonder.accounts.queries import member_named


def block(user: User, name: str) -> tuple[Block, bool]:
    check_member(user, "Sign up to block someone.")
    other = member_named(name, known_to=user.pk)
    if user.pk in (other.pk, other.owner_id):
        raise Refusal("not_allowed", "You cannot block yourself, or a bot of your own.")
    return Block.objects.get_or_create(blocker=user, blocked=other)


def unblock(user: User, name: str) -> None:
    user.blocks.filter(blocked__username__iexact=name).delete()
