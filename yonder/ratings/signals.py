from typing import Any

from django.dispatch import receiver

from yonder.accounts.models import Player, User, games_inherited
from yonder.ratings.actions import scoring


@receiver(games_inherited)
def count_afresh(guest: User, match_ids: list[str], **_: Any) -> None:
    """A ruling on no match has the jobs worker count these profiles again, so the login need not wait."""
    if players := Player.objects.filter(
        user__seats__match__in=match_ids, user__seats__match__status="finished"
    ):
        scoring.overrule(f"guest/{guest.pk}", [], teams=[[guest.player.pk, *(one.pk for one in players)]])
