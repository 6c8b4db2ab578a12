"""Links from a pairing to the explorer, narrowed to the reader's opponents and their sides."""

from collections.abc import Iterator
from typing import NamedTuple

import games
from yonder.accounts.models import Player
from yonder.study import addresses
from yonder.tournaments.models import Entry
from yonder.tournaments.pairings import PairingState
from yonder.tournaments.progress import Progress


class Preparation(NamedTuple):
    name: str
    side: str
    path: str


def _seated(progress: Progress, pairing: PairingState, leg: int) -> Iterator[tuple[int, Entry, Player]]:
    for side, entry in enumerate(pairing.seating(leg)):
        players = progress.lineup(pairing, entry)[leg:] or entry.players
        for seat, player in zip(progress.seats_of(side), players, strict=False):
            if player:
                yield seat, entry, player


def links(progress: Progress, pairing: PairingState, user_id: int | None) -> list[Preparation]:
    """For the games that the reader has yet to finish in it."""
    if pairing.result or user_id not in pairing.users:
        return []
    game = progress.game_of(pairing.round)
    found: dict[tuple[int, int], Preparation] = {}
    if len(pairing.entries) != progress.table_size:
        game = games.load(game.slug, {**game.options, "players": len(pairing.entries)})
    open_legs = {leg.number for leg in pairing.open_legs}
    for leg in sorted(open_legs.union(progress.unmade(pairing))):
        seated = list(_seated(progress, pairing, leg))
        for own_seat, own, _ in (one for one in seated if one[2].user_id == user_id):
            for seat, _, player in (one for one in seated if one[1] != own):
                path = addresses.of_game("explorer", game, player=player.name, side=seat, seat=own_seat)
                found.setdefault((player.pk, seat), Preparation(player.name, game.sides[seat], path))
    return list(found.values())
