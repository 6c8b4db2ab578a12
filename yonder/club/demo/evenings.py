"""Club evenings over the board: one that is over, and its repeat in the middle of a round."""

from collections.abc import Mapping
from typing import Any

from yonder.accounts.models import User
from yonder.tournaments import queries
from yonder.tournaments.actions import entries, prizes, results, rounds, series, settings, walk_ins

PLAYERS = 9


def fill(organiser: User, terms: Mapping[str, Any]) -> None:
    first = settings.create(organiser, terms)
    for number in range(1, PLAYERS + 1):
        details = {"rating": 2000 - 60 * number, "born": str(1970 + 5 * number), "club": "Demo Club"}
        walk_ins.enter(organiser, first.id, {"name": f"Demo Guest {number}"} | details)
    for prize in {"name": "Open", "places": 2}, {"name": "Junior", "born_from": 2008}:
        prizes.put(organiser, first.id, prize)
    for number in range(1, terms["rounds"] + 1):
        _play(organiser, first.id, number, PLAYERS)
    second = series.repeat(organiser, first.id, 7, with_players=True)
    for entry in queries.progress_of(second.id).active[:-1]:
        entries.check_in(organiser, second.id, entry.name)
    _play(organiser, second.id, 1, 2)


def _play(organiser: User, tournament_id: str, number: int, boards: int) -> None:
    rounds.pair(organiser, tournament_id, number)
    for pairing in queries.progress_of(tournament_id).pending[:boards]:
        winners = [entry.name for entry in pairing.entries[pairing.number % 3 :][:1]]
        results.enter_result(organiser, pairing.id, {"kind": "played", "winners": winners})
