"""What a block keeps apart. It covers the bots of whoever is blocked."""

from collections.abc import Collection

from django.db.models import Q, QuerySet

from records.match.refusal import Refusal
from yonder.accounts.models import Block, User


def blocked_by(user_id: int | None) -> QuerySet[User]:
    blocked = Block.objects.filter(blocker=user_id or 0).values("blocked")
    return User.objects.filter(Q(pk__in=blocked) | Q(owner__in=blocked))


def blockers_of(user: User) -> QuerySet[User]:
    blocks = Block.objects.filter(blocked__in=[user.pk, user.owner_id])
    return User.objects.filter(pk__in=blocks.values("blocker"))


def check_welcome(user: User, others: Collection[int], to: str) -> None:
    """Refuses if there is a block, either way, between the user and one of the others."""
    others = set(others) - {user.pk}
    if not others or not Block.objects.filter(blocker__in=[user.pk, *others]).exists():
        return  # most block nobody, and this is the cheaper query
    if blocked := blocked_by(user.pk).filter(pk__in=others).first():
        raise Refusal("forbidden", f"You have blocked {blocked}. To {to} them, unblock them in your account.")
    if blocker := blockers_of(user).filter(pk__in=others).first():
        raise Refusal("forbidden", f"{blocker} has chosen not to let you {to} them.")
