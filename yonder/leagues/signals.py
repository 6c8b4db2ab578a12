from typing import Any

from django.dispatch import receiver

from yonder.accounts.models import Player, User, player_claimed
from yonder.leagues.actions import invitations, seasons
from yonder.tournaments.actions.rewinds import division_reopening
from yonder.tournaments.models import Tournament


@receiver(player_claimed)
def give_place(player: Player, user: User, **_: Any) -> None:
    invitations.give_place(player, user)


@receiver(division_reopening)
def check_season(tournament: Tournament, **_: Any) -> None:
    seasons.check_may_reopen(tournament.pk)
