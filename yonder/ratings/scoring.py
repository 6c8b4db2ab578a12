"""Keeps each player's wins and draws added up, so that a profile need not read all their matches."""

from typing import Final

from django.db import connection, transaction

from games import catalog
from records.locks import Lock
from yonder.ratings.models import Score

BATCH = 500
LOCK = Lock("scores")
UNSCORED: Final = (
    "records_match WHERE status = 'finished' AND fingerprint = '' AND NOT is_scored"  # as its index
)

# It waits for no match, as other jobs lock the same ones in another order.
_NEW = f"""
UPDATE records_match SET is_scored = true WHERE id = ANY (ARRAY(
    SELECT id FROM {UNSCORED} LIMIT {BATCH} FOR NO KEY UPDATE SKIP LOCKED))
RETURNING id, game, outcome, visibility, creator_id"""
_KNOWN = "SELECT id, game, outcome, visibility, creator_id FROM records_match WHERE is_scored"

# Whoever held several seats gets no score. At a larger table, whoever ranks higher has beaten the other.
_ADD = """
WITH matches AS ({}), own AS (
    SELECT m.*, s.user_id, s.number, viewer FROM matches AS m JOIN records_seat AS s ON s.match_id = m.id,
    LATERAL (
        SELECT 0 AS viewer WHERE visibility = 'public'
        UNION SELECT creator_id WHERE visibility <> 'public'
        UNION SELECT user_id FROM records_seat WHERE match_id = m.id AND visibility <> 'public'
    ) AS viewers
    WHERE outcome IS NOT NULL AND s.user_id IS NOT NULL AND viewer IS NOT NULL
    AND NOT EXISTS (SELECT FROM records_seat WHERE match_id = m.id AND user_id = s.user_id AND id <> s.id)
), results AS (
    SELECT user_id, viewer, game, 0 AS opponent,
        outcome -> 'winners' @> to_jsonb(number) AS is_won, outcome -> 'winners' = '[]' AS is_drawn
    FROM own
    UNION ALL
    SELECT own.user_id, viewer, '', o.user_id, lead > 0, lead = 0
    FROM own JOIN records_seat AS o ON o.match_id = own.id AND o.user_id <> own.user_id,
    sign((outcome -> 'ranks' ->> o.number)::int - (outcome -> 'ranks' ->> own.number)::int) AS lead
    WHERE concat_ws(' ', game, own.number, o.number) <> ALL (%s)
), added AS (
    INSERT INTO ratings_score AS old (user_id, viewer, game, opponent, wins, draws, games)
    SELECT user_id, viewer, game, opponent,
        count(*) FILTER (WHERE is_won), count(*) FILTER (WHERE is_drawn), count(*)
    FROM results GROUP BY user_id, viewer, game, opponent
    ON CONFLICT (user_id, viewer, game, opponent) DO UPDATE
    SET wins = old.wins + excluded.wins, draws = old.draws + excluded.draws,
        games = old.games + excluded.games
)
SELECT count(*) FROM matches"""


def _add(matches: str) -> int:
    teams = [(slug, team) for slug, kit in catalog.kits().items() for team in kit.rules.teams]
    partners = [f"{slug} {one} {other}" for slug, team in teams for one in team for other in team]
    with connection.cursor() as cursor:
        cursor.execute(_ADD.format(matches), [partners])
        return int(cursor.fetchone()[0])


def add_new() -> None:
    added = BATCH
    while added == BATCH:
        with transaction.atomic():
            LOCK.take()
            added = _add(_NEW)


def rebuild() -> None:
    with transaction.atomic():
        LOCK.take()
        Score.objects.all().delete()
        _add(_KNOWN)
    add_new()
