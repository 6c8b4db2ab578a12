"""The explorer's table: the moves that were made from a position, and how those matches ended."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from django.db.models import Q

from games import Game, IllegalMove, key_of
from records.models import Event
from yonder.study.models import Opening
from yonder.study.queries import players, reaching

MOST_SHOWN = 12
MOST_COUNTED = 1000  # of a player's matches, the newest first

Tally = dict[str, Any]


def moves_from(game: Game[Any], state: Any, user_id: int | None, asked: Mapping[str, Any]) -> list[Tally]:
    key, found = key_of(game, state), []
    is_narrowed = players.names_in(asked.get("player", "")) or asked.get("side") is not None
    for tally in _of_player(game, key, user_id, asked) if is_narrowed else _of_club(key):
        with suppress(IllegalMove):  # a position's key leaves out its history, which may forbid the move
            game.play(state, tally["actor"], tally["move"])
            found.append(tally | {"text": game.describe(state, tally["actor"], tally["move"])})
    return found


def _of_club(key: str) -> Iterator[Tally]:
    for row in Opening.objects.filter(position=key).order_by("-games", "id")[:MOST_SHOWN]:
        tally = {name: getattr(row, name) for name in ("actor", "move", "games", "wins", "draws")}
        yield tally | {"latest": row.latest_id}


def _of_player(game: Game[Any], key: str, user_id: int | None, asked: Mapping[str, Any]) -> Iterator[Tally]:
    """The index holds no moves. So matches are grouped by their next position, and one of each is read."""
    rows = reaching.matches(user_id, game, key, asked, MOST_COUNTED).values_list(
        reaching.along("keys", key, 1), "id", reaching.along("seqs", key, 1), "reached_at", "outcome__winners"
    )
    by_next = defaultdict(list)
    for next_key, *row in rows[:MOST_COUNTED]:
        if next_key is not None:
            by_next[next_key].append(row)
    groups = {group[0][0]: group for group in sorted(by_next.values(), key=len, reverse=True)[:MOST_SHOWN]}
    if not groups:
        return
    moved = Q(*(Q(match=match_id, seq=group[0][1]) for match_id, group in groups.items()), _connector=Q.OR)
    events = {event.match_id: event for event in Event.objects.filter(moved)}
    for match_id, group in groups.items():
        if event := events.get(match_id):  # or else the import has just been deleted
            results = [winners for *_, winners in group if winners is not None]
            yield {
                "actor": event.actor,
                "move": event.data["move"],
                "games": len(group),
                "wins": [sum(seat in winners for winners in results) for seat in range(game.seats)],
                "draws": results.count([]),
                "latest": match_id,
                "seq": group[0][2],
            }
