"""The refusals that the actions of all apps share."""

from collections.abc import Collection

from django.core.exceptions import ValidationError

from records.match.refusal import Refusal
from yonder.accounts import classmates
from yonder.accounts.models import GUEST_PREFIX, User
from yonder.accounts.queries import any_blocks_or_is_managed, blocked_by, blockers_of, stored_club

CLASS_ONLY = "A pupil’s account plays, chats and shares only with its class."
NO_EVENTS = "A pupil’s account cannot enter tournaments or leagues, as those are public."


def check_member(user: User, sentence: str) -> None:
    if user.is_guest:
        raise Refusal("forbidden", sentence)


def check_not_managed(user: User, sentence: str) -> None:
    if user.is_managed:
        raise Refusal("forbidden", sentence)


def check_not_reserved(name: str) -> None:
    if name.lower().startswith(GUEST_PREFIX.lower()):
        raise ValidationError(f"Names that begin with {GUEST_PREFIX} are for guests.")


def check_within_class(user: User, others: Collection[int]) -> None:
    if (others := set(others) - {user.pk}) and classmates.out_of_reach(user).filter(pk__in=others).exists():
        raise Refusal("forbidden", CLASS_ONLY)


def check_welcome(user: User, others: Collection[int]) -> None:
    """Refuses if there is a block, either way, or one is a managed pupil and the other outside the class."""
    others = set(others) - {user.pk}
    if not others or not any_blocks_or_is_managed([user.pk, *others]):
        return  # as for most people, and this is by far the cheaper query
    check_within_class(user, others)
    if blocked := blocked_by(user.pk).filter(pk__in=others).first():
        raise Refusal(
            "forbidden",
            "You have blocked {blocked}. To go on, unblock them in your account.",
            blocked=blocked,
        )
    if blocker := blockers_of(user).filter(pk__in=others).first():
        raise Refusal(
            "forbidden", "{blocker} has chosen not to play, share or team up with you.", blocker=blocker
        )


def may_meet(one: User, other: User) -> bool:
    """`check_welcome` as a question, for whoever looks for a pair."""
    try:
        check_welcome(one, [other.pk])
    except Refusal:
        return False
    return True


def check_guests_may_play() -> None:
    if not stored_club().is_open:
        raise Refusal("forbidden", "Only members play in this club. Log in first.")
