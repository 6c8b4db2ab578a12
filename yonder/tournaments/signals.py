from typing import Any

from django.dispatch import receiver

from yonder.accounts.models import Player, User, player_claimed
from yonder.tournaments.actions import register


@receiver(player_claimed)
def give_history(player: Player, user: User, **_: Any) -> None:
    register.pass_on(player, user.player)
