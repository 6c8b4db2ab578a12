"""From this position, what did the club play, and how did it end? Only finished public matches count."""

import logging
from collections.abc import Iterator
from contextlib import suppress
from hashlib import blake2b
from typing import Any

import orjson
from django.db import connection, transaction

from games import Actor, Game, IllegalMove
from records.locks import Lock
from records.log import Log
from records.match.state import MatchState
from records.models import TO_TALLY, Match
from records.seating import read_unfolded
from yonder.study.models import Opening

logger = logging.getLogger(__name__)

DEPTH = 40  # moves, those of chance included
MOST_SHOWN = 12
BATCH = 50
LOCK = Lock("explorer")

ADD = """
INSERT INTO study_opening AS old (position, actor, move, games, wins, draws, latest_id)
SELECT key ->> 0, key -> 1, key ->> 2, games, wins, draws, latest
FROM jsonb_to_recordset(%s::jsonb) AS new(key jsonb, games int, wins int[], draws int, latest text)
ON CONFLICT (position, actor, move) DO UPDATE
SET games = old.games + excluded.games, draws = old.draws + excluded.draws,
    -- A match whose end was committed late can come after a newer one.
    latest_id = (SELECT id FROM records_match WHERE id IN (old.latest_id, excluded.latest_id)
        ORDER BY updated_at DESC, id DESC LIMIT 1),
    wins = ARRAY(SELECT known + added FROM unnest(old.wins, excluded.wins) AS pairs(known, added))
"""

Key = tuple[str, Actor, str]


def key_of(game: Game[Any], state: Any) -> str:
    content = [game.slug, game.options, game.to_move(state), game.position_key(state)]
    return blake2b(orjson.dumps(content, option=orjson.OPT_SORT_KEYS), digest_size=16).hexdigest()


def played_from(game: Game[Any], state: Any) -> list[dict[str, Any]]:
    found = []
    for row in Opening.objects.filter(position=key_of(game, state)).order_by("-games", "id")[:MOST_SHOWN]:
        with suppress(IllegalMove):  # a position's key leaves out its history, which may forbid the move
            game.play(state, row.actor, row.move)
            tally = {name: getattr(row, name) for name in ("actor", "move", "games", "wins", "draws")}
            found.append(tally | {"text": game.describe(state, row.actor, row.move), "latest": row.latest_id})
    return found


def _opening_of(match: MatchState) -> Iterator[Key]:
    for position in list(match.position.backwards())[::-1][1 : DEPTH + 1]:
        if (
            (event := position.move)
            and event.kind == "move"
            and position.previous
            and event.actor is not None
        ):
            yield key_of(match.game, position.previous.state), event.actor, event.data["move"]


@transaction.atomic
def forget() -> None:
    LOCK.take()
    Opening.objects.all().delete()
    Match.objects.filter(is_tallied=True).update(is_tallied=False)


@transaction.atomic
def tally_some() -> bool:
    """Counts a batch of matches, each exactly once. Returns whether there may be more."""
    if not LOCK.take_if_free():
        return False
    ids = list(
        Match.objects.filter(TO_TALLY).order_by("updated_at", "id").values_list("id", flat=True)[:BATCH]
    )
    endings = []
    for table, events in read_unfolded(ids):
        try:
            log = Log(events)
        except (ValueError, IllegalMove):
            logger.exception("Match %s cannot be replayed, so the explorer leaves it out.", table.id)
            continue
        if log.match.outcome and "line" not in log.at(1).event.data:
            endings.append((table.id, log.match.outcome, dict.fromkeys(_opening_of(log.match))))
    rows: dict[Key, dict[str, Any]] = {}
    for match_id, outcome, keys in endings:
        for key in keys:
            row = rows.setdefault(key, {"key": key, "games": 0, "draws": 0, "wins": [0] * len(outcome.ranks)})
            row |= {
                "games": row["games"] + 1,
                "draws": row["draws"] + (not outcome.winners),
                "latest": match_id,
            }
            row["wins"] = [wins + (seat in outcome.winners) for seat, wins in enumerate(row["wins"])]
    with connection.cursor() as cursor:
        cursor.execute(ADD, [orjson.dumps(list(rows.values())).decode()])
    Match.objects.filter(id__in=ids).update(is_tallied=True)
    return len(ids) == BATCH


def tally_all() -> None:
    """Waits its turn, where the job would pass, so that all is counted when it returns."""
    has_more = True
    while has_more:
        with transaction.atomic():
            LOCK.take()
            has_more = tally_some()
