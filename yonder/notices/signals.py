from typing import Any

from django.dispatch import receiver
from django.utils import timezone

from records.models import Match
from yonder.accounts.models import games_inherited
from yonder.notices.actions import following


@receiver(games_inherited)
def take_over(match_ids: list[str], **_: Any) -> None:
    """A guest gets no notices, so those of their turns are worked out again."""
    for match in Match.objects.filter(id__in=match_ids, status="playing", clock__has_key="days"):
        following.FOLLOWER.come_back(match.id, timezone.now())
