"""Following, and being shown online."""

from records.match.refusal import Refusal
from yonder.accounts.actions.checks import check_member, check_welcome
from yonder.accounts.models import User
from yonder.accounts.queries import member_named
from yonder.lobby.models import Follow, HiddenPresence


def follow(user: User, name: str) -> tuple[Follow, bool]:
    """The row, and whether it is new."""
    check_member(user, "Sign up to follow someone.")
    other = member_named(name, known_to=user.pk)
    if other == user or other.is_guest:
        raise Refusal("not_allowed", "You can follow only other members.")
    check_welcome(user, [other.pk])
    return Follow.objects.get_or_create(follower=user, followed=other)


def unfollow(user: User, name: str) -> None:
    Follow.objects.filter(follower=user, followed__username__iexact=name).delete()


def end_following(one: User, other: User) -> None:
    """In both directions."""
    Follow.objects.filter(follower__in=[one, other], followed__in=[one, other]).delete()


def show_online(user: User, is_shown: bool) -> None:
    check_member(user, "Guests are never shown online.")
    if is_shown:
        HiddenPresence.objects.filter(user=user).delete()
    else:
        HiddenPresence.objects.get_or_create(user=user)
