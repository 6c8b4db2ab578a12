"""Links by which someone takes over a player who has no account."""

from collections.abc import Iterable, Mapping, Sequence

from django.db import transaction
from django.utils import timezone

from records.match.refusal import Refusal
from yonder.accounts.actions.checks import NO_EVENTS, check_member, check_not_managed
from yonder.accounts.actions.players import merge
from yonder.accounts.models import Letter, PlaceClaim, Player, User, player_claimed
from yonder.accounts.queries import SPENT_CLAIM, claim_of


def issue(players: Sequence[Player], event: str, path: str) -> None:
    """In the place of any link that they had, and of its letter if that has not gone."""
    revoke(players)
    PlaceClaim.objects.bulk_create(PlaceClaim(player=player, event=event, path=path) for player in players)


def revoke(players: Iterable[Player]) -> None:
    PlaceClaim.objects.filter(player__in=players).delete()


def mail(addresses: Mapping[int, str]) -> None:
    """By player."""
    Letter.objects.bulk_create(
        Letter(claim_id=player_id, kind=Letter.Kind.CLAIM, address=address)
        for player_id, address in addresses.items()
    )
    PlaceClaim.objects.filter(pk__in=addresses).update(mailed_at=timezone.now())


@transaction.atomic
def accept(user: User, secret: str) -> PlaceClaim:
    """Of two who use a link at once, only one still finds its row. The other's changes are undone."""
    check_member(user, "Sign up to take this place.")
    check_not_managed(user, NO_EVENTS)
    claim = claim_of(secret)
    # First, as an event is locked before its invitations wherever both are changed.
    player_claimed.send(Player, player=claim.player, user=user)
    if not list(PlaceClaim.objects.filter(secret=secret).select_for_update()):
        raise Refusal("not_found", SPENT_CLAIM)
    revoke([claim.player])
    merge(claim.player, user.player)
    return claim
