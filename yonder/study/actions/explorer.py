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
from records.seating import read_table, read_unfolded
from records.table import Table
from yonder.study.models import MatchPositions, Opening
from yonder.study.queries.viewing import DEPTH

logger = logging.getLogger(__name__)
BATCH = 50
MOST_CANDIDATES = 20  # for a move's latest match, which is nearly always the first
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
    return (key for key, _ in _steps_of(match))


def _steps_of(match: MatchState) -> Iterator[tuple[Key, Any]]:
    """Each move of the opening, with the state that it led to."""
    for position in list(match.position.backwards())[::-1][1 : DEPTH + 1]:
        if (
            (event := position.move)
            and event.kind == "move"
            and position.previous
            and event.actor is not None
        ):
            yield (
                (key_of(match.game, position.previous.state), event.actor, event.data["move"]),
                position.state,
            )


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


def take_back(table: Table) -> None:
    """Takes out a match whose ending is about to be undone."""
    LOCK.take()
    match = table.log.match
    is_counted = not FOLLOWER.drop(table.id) and table.visibility == "public"
    if not (is_counted and (outcome := match.outcome)) or "line" in table.log.at(1).event.data:
        return
    openings: dict[str, set[Key]] = {}
    for key, state in dict(_steps_of(match)).items():
        for row in Opening.objects.filter(position=key[0], actor=key[1], move=key[2]):
            if row.games == 1:
                row.delete()
                continue
            row.games, row.draws = row.games - 1, max(0, row.draws - (not outcome.winners))
            row.wins = [wins - (seat in outcome.winners) for seat, wins in enumerate(row.wins)]
            if row.latest_id == table.id:
                row.latest_id = _latest_other(table.id, key, key_of(match.game, state), openings)
            row.save()


def _latest_other(match_id: str, key: Key, reached: str, openings: dict[str, set[Key]]) -> str:
    """The last other match with that move, or this one if none is found. `openings` saves replays."""
    both = [MatchPositions.short_key(one) for one in (key[0], reached)]
    others = Match.objects.filter(
        status="finished",
        visibility="public",
        fingerprint="",
        positions__buckets__contains=list(map(MatchPositions.bucket, both)),
        positions__keys__contains=both,
    ).exclude(id=match_id)
    for other in others.order_by("-updated_at", "-id").values_list("id", flat=True)[:MOST_CANDIDATES]:
        if other not in openings:
            openings[other] = set(_opening_of(read_table(other).log.match))
        if key in openings[other]:
            return other
    return match_id
