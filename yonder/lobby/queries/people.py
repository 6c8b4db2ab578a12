"""Whom a member follows, and who is online."""

from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Lower

from yonder.accounts.models import User
from yonder.accounts.queries import hidden_from
from yonder.live import presence
from yonder.lobby.models import Follow, HiddenPresence


def seen_by(viewer: User) -> QuerySet[User]:
    """The other members, each with `is_followed` and `is_online`. Those who are both come first."""
    members = User.objects.filter(is_active=True, is_guest=False).exclude(pk__in=hidden_from(viewer))
    hides = Exists(HiddenPresence.objects.filter(user=OuterRef("pk")))
    return (
        members.exclude(pk=viewer.pk)
        .annotate(
            is_followed=Exists(Follow.objects.filter(follower=viewer, followed=OuterRef("pk"))),
            is_online=Q(~hides, pk__in=[viewer.pk, *presence.online()]),
        )
        .order_by("-is_online", "-is_followed", Lower("username"))
    )


def followed_by(viewer: User) -> QuerySet[User]:
    return seen_by(viewer).filter(Q(is_followed=True))


def online_for(viewer: User) -> QuerySet[User]:
    return seen_by(viewer).filter(Q(is_online=True))


def is_shown_online(user: User) -> bool:
    return not HiddenPresence.objects.filter(user=user).exists()


def shown(member: Any) -> dict[str, Any]:
    """For a row of `seen_by`."""
    return {"player": member.username, "online": member.is_online, "followed": member.is_followed}
