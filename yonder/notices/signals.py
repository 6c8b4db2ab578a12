from typing import Any

from django.dispatch import receiver
from django.utils import timezone

from records.models import BY_CORRESPONDENCE, Match
from yonder.accounts.models import games_inherited
from yonder.notices.actions import following


@receiver(games_inherited)
def take_over(match_ids: list[str], **_: Any) -> None:
    """A guest gets no notices, so those of their turns are worked out again."""
    for match in Match.objects.filter(BY_CORRESPONDENCE, id__in=match_ids, status="playing"):
        following.FOLLOWER.come_back(match.id, timezone.now())
