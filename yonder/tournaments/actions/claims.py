"""What follows in a tournament when someone claims a player who had no account."""

from collections.abc import Sequence

from django.utils import timezone

from records.match.events import MILLISECOND
from records.models import Seat
from yonder.accounts.models import Player
from yonder.tournaments.actions import legs, ratings
from yonder.tournaments.actions.base import changing
from yonder.tournaments.models import Entry, EntryPlayer, Leg, PastResult
from yonder.tournaments.pairings import LegState
from yonder.tournaments.progress import Progress


def pass_on(tournament_id: str, old: Player, new: Player) -> None:
    """The entry and its boards become the member's, results that were entered count, and games are made."""
    with changing(tournament_id) as before:
        tournament = before.tournament
        EntryPlayer.objects.filter(entrant__tournament=tournament, player=old).update(player=new)
        Entry.objects.filter(tournament=tournament, captain=old).update(captain=new)
        for side in "first", "second":
            PastResult.objects.filter(pairing__round__tournament=tournament, **{side: old}).update(
                **{side: new}
            )
        for pairing in before.pairings.values():
            if any(old in lineup for lineup in pairing.lineups.values()):
                lineups = pairing.lineups.items()
                legs.store_lineups(
                    pairing, {team: [new if one == old else one for one in was] for team, was in lineups}
                )
        progress = Progress(tournament)
        own = [pairing for pairing in progress.published if new.user_id in pairing.users]
        ratings.count_rulings(progress, own)
        for pairing in own:
            if not pairing.result:
                earlier = list(pairing.legs)
                legs.catch_up(progress, pairing)
                _charge_delay([leg for leg in pairing.legs if leg not in earlier], new)


def _charge_delay(made: Sequence[LegState], claimant: Player) -> None:
    """So that a claim at the last minute cannot make the opponent the slower side at the deadline."""
    for leg in Leg.objects.filter(match__in=[one.match_id for one in made]).select_related("pairing__round"):
        now = timezone.now()
        delay = (now - (leg.pairing.round.published_at or now)) // MILLISECOND
        seats = Seat.objects.filter(match=leg.match_id, user=claimant.user_id)
        leg.delays = dict.fromkeys(seats.values_list("number", flat=True), delay)
        leg.save(update_fields=["delays"])
