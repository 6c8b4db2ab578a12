"""From this position, what did the club play, and how did it end? Only finished public matches count."""

import logging
from collections.abc import Iterator
from typing import Any

import orjson
from django.db import connection, transaction

from games import Actor, IllegalMove, catalog, key_of
from records.followers import Follower
from records.locks import Lock
from records.log import Log
from records.match.state import MatchState
from records.models import Match
from records.seating import read_unfolded
from yonder.study.models import Opening
from yonder.study.queries.viewing import DEPTH

logger = logging.getLogger(__name__)
BATCH = 50
LOCK = Lock("explorer")
FOLLOWER = Follower("explorer")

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
    FOLLOWER.add(Match.objects.filter(status="finished", visibility="public", fingerprint=""))


@transaction.atomic
def tally_some() -> bool:
    """Counts a batch of matches, each exactly once. Returns whether there may be more."""
    if not LOCK.take_if_free():
        return False
    taken = FOLLOWER.take(BATCH, match__game__in=catalog.slugs())  # the rest wait for their game
    public = Match.objects.filter(id__in=taken, visibility="public")
    ids = list(public.order_by("updated_at", "id").values_list("id", flat=True))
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
    return len(taken) == BATCH


def tally_all() -> None:
    """Waits its turn, where the job would pass, so that all is counted when it returns."""
    has_more = True
    while has_more:
        with transaction.atomic():
            LOCK.take()
            has_more = tally_some()
