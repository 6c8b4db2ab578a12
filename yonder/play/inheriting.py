"""The matches that a guest brings along at a login become the member's in every way."""

from typing import Any

from django.dispatch import receiver
from django.utils import timezone

from records.models import Match
from yonder.accounts.models import User
from yonder.accounts.signals import games_inherited


@receiver(games_inherited)
def take_over(member: User, **_: Any) -> None:
    from yonder.play import lists, vacations  # most commands never need them

    vacations.cover(member)
    # A guest gets no notices, so those of their turns are worked out again.
    by_post = Match.objects.filter(lists.has_seat(user=member), status="playing", clock__has_key="days")
    by_post.update(remind_at=timezone.now())
