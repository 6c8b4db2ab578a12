from typing import Any

from django.dispatch import receiver

from yonder.accounts.models import Player, User, player_claimed
from yonder.leagues.actions import invitations


@receiver(player_claimed)
def give_place(player: Player, user: User, **_: Any) -> None:
    invitations.give_place(player, user)
