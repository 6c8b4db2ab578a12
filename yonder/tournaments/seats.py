"""Which game a pairing plays, and who has each of its seats."""

from collections.abc import Iterable
from typing import Any

import games
from games import Game
from games.core.options import canonical
from yonder.tournaments.pairings import PairingState
from yonder.tournaments.progress import Progress


def game_at(progress: Progress, pairing: PairingState) -> Game[Any]:
    game = progress.game_of(pairing.round)
    if len(pairing.entries) == progress.table_size:
        return game
    return games.load(game.slug, {**game.options, "players": len(pairing.entries)})


def is_same_game(one: Game[Any], other: Game[Any]) -> bool:
    options = [canonical(game.declared_options, game.options) for game in (one, other)]
    return one.slug == other.slug and options[0] == options[1]


def names_at(progress: Progress, pairing: PairingState, leg: int) -> list[str | None]:
    """By seat. None where a team has nobody."""
    names = {}
    for side, entry in enumerate(pairing.seating(leg)):
        is_alone = not progress.tournament.has_teams and len(entry.players) < 2
        players = iter(progress.lineup(pairing, entry)[leg:] or entry.players)
        for seat in progress.seats_of(side):
            player = next(players, None)
            names[seat] = entry.name if is_alone else player.name if player else None
    return [names[seat] for seat in sorted(names)]


def seats_at(progress: Progress, places: Iterable[int]) -> list[int]:
    """Those that some places of a pairing have in its first leg."""
    return sorted(seat for place in places for seat in progress.seats_of(place))
