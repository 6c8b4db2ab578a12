"""Blocking and unblocking. `yonder.accounts.blocks` says what a block then prevents."""

from django.db import transaction
from django.db.models import QuerySet

from records.match.refusal import Refusal
from yonder.accounts.members import check_member, members_named
from yonder.accounts.models import Block, User
from yonder.club import leaving
from yonder.study import sharing


def listed(user: User) -> QuerySet[Block]:
    return user.blocks.select_related("blocked").order_by("-at")


@transaction.atomic
def block(user: User, name: str) -> tuple[Block, bool]:
    """The block, and whether it is new. Challenges and sharing between the two end; matches in play go on."""
    check_member(user, "block someone")
    [other] = members_named([name])
    if user.pk in (other.pk, other.owner_id):
        raise Refusal("not_allowed", "You cannot block yourself, or a bot of your own.")
    for account in other, *other.bots.all():
        leaving.call_off(leaving.challenges_of(user) & leaving.challenges_of(account))
        sharing.stop(account, user)
        sharing.stop(user, account)
    return Block.objects.get_or_create(blocker=user, blocked=other)


def unblock(user: User, name: str) -> None:
    user.blocks.filter(blocked__username__iexact=name).delete()
