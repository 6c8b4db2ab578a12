"""Keeps each player's wins and draws added up, so that a profile need not read all their matches."""

import json
from collections.abc import Collection, Iterator, Sequence
from typing import Final

from django.db import connection, transaction

from games import catalog
from records.locks import Lock
from records.models import Seat
from yonder.ratings.models import Ruling, Score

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
_THEIRS = f"{_KNOWN} AND id IN (SELECT match_id FROM records_seat WHERE user_id = ANY (%(users)s))"

_STORE = """
    INSERT INTO ratings_score AS old (user_id, viewer, game, opponent, wins, draws, games)
    SELECT user_id, viewer, game, opponent,
        count(*) FILTER (WHERE is_won), count(*) FILTER (WHERE is_drawn), count(*)
    FROM results WHERE %(users)s::bigint[] IS NULL OR user_id = ANY (%(users)s)
    GROUP BY user_id, viewer, game, opponent
    ON CONFLICT (user_id, viewer, game, opponent) DO UPDATE
    SET wins = old.wins + excluded.wins, draws = old.draws + excluded.draws,
        games = old.games + excluded.games
"""
_ADD_RESULTS = f"""
WITH results AS (
    SELECT *, 0 AS viewer FROM jsonb_to_recordset(%(results)s::jsonb)
    AS r(user_id bigint, game text, opponent bigint, is_won boolean, is_drawn boolean)
) {_STORE}"""

# Whoever held several seats gets no score. At a larger table, whoever ranks higher has beaten the other.
_ADD = f"""
WITH matches AS ({{}}), own AS (
    SELECT m.*, s.user_id, s.number, viewer FROM matches AS m JOIN records_seat AS s ON s.match_id = m.id,
    LATERAL (
        SELECT 0 AS viewer WHERE visibility = 'public'
        UNION SELECT creator_id WHERE visibility <> 'public'
        UNION SELECT user_id FROM records_seat WHERE match_id = m.id AND visibility <> 'public'
    ) AS viewers
    WHERE outcome IS NOT NULL AND s.user_id IS NOT NULL AND viewer IS NOT NULL
    AND NOT EXISTS (SELECT FROM records_seat WHERE match_id = m.id AND user_id = s.user_id AND id <> s.id)
    AND NOT EXISTS (SELECT FROM ratings_ruling AS r WHERE r.matches @> ARRAY[m.id])
), results AS (
    SELECT user_id, viewer, game, 0 AS opponent,
        outcome -> 'winners' @> to_jsonb(number) AS is_won,
        outcome -> 'winners' = '[]' AND (outcome -> 'ranks' ->> number)::int = 1 AS is_drawn
    FROM own
    UNION ALL
    SELECT own.user_id, viewer, '', o.user_id, lead > 0, lead = 0
    FROM own JOIN records_seat AS o ON o.match_id = own.id AND o.user_id <> own.user_id,
    sign((outcome -> 'ranks' ->> o.number)::int - (outcome -> 'ranks' ->> own.number)::int) AS lead
    WHERE concat_ws(' ', game, own.number, o.number) <> ALL (%(partners)s)
), added AS ({_STORE})
SELECT count(*) FROM matches"""


def _add(matches: str, users: list[int] | None = None) -> int:
    """To the scores of these users, or else of everyone."""
    teams = [(slug, team) for slug, kit in catalog.kits().items() for team in kit.rules.teams]
    partners = [f"{slug} {one} {other}" for slug, team in teams for one in team for other in team]
    with connection.cursor() as cursor:
        cursor.execute(_ADD.format(matches), {"partners": partners, "users": users})
        return int(cursor.fetchone()[0])


def _add_rulings(users: list[int] | None = None) -> None:
    """Events are public, so everyone sees these."""
    rulings = Ruling.objects.all() if users is None else Ruling.objects.filter(users__overlap=users)
    results = [result for ruling in rulings.iterator() if ruling.ranks for result in _results_of(ruling)]
    with connection.cursor() as cursor:
        cursor.execute(_ADD_RESULTS, {"results": json.dumps(results), "users": users})


def _results_of(ruling: Ruling) -> Iterator[dict[str, object]]:
    best, is_drawn = min(ruling.ranks), len(set(ruling.ranks)) == 1
    ranked = [
        (user, team, rank)
        for team, rank in zip(ruling.teams, ruling.ranks, strict=True)
        for user in filter(None, team)
    ]
    for user, team, rank in ranked:
        outcome = {"is_won": rank == best and not is_drawn, "is_drawn": is_drawn}
        yield {"user_id": user, "game": ruling.game, "opponent": 0} | outcome
        for other, _, theirs in ranked:
            if other not in team:
                outcome = {"is_won": rank < theirs, "is_drawn": rank == theirs}
                yield {"user_id": user, "game": "", "opponent": other} | outcome


def overrule(
    key: str,
    match_ids: Sequence[str],
    slug: str = "",
    teams: Sequence[Sequence[int | None]] = (),
    ranks: Sequence[int] = (),
) -> None:
    """Puts a decision in the place of some matches, and of the last with its key. The job does the rest."""
    seated = Seat.objects.filter(match__in=match_ids).values_list("user", flat=True)
    if users := sorted(set(filter(None, [*seated, *(user for team in teams for user in team)]))):
        Ruling(key, list(match_ids), slug, list(teams), list(ranks), users).save()


@transaction.atomic
def recount(user_ids: Collection[int]) -> None:
    """Works out these users' scores afresh."""
    LOCK.take()
    Score.objects.filter(user__in=user_ids).delete()
    _add(_THEIRS, list(user_ids))
    _add_rulings(list(user_ids))


def add_new() -> None:
    added = BATCH
    while added == BATCH:
        with transaction.atomic():
            LOCK.take()
            added = _add(_NEW)


@transaction.atomic
def apply_rulings() -> None:
    LOCK.take()
    waiting = Ruling.objects.filter(is_applied=False).select_for_update(skip_locked=True)
    if users := dict(waiting.values_list("key", "users")[:BATCH]):
        recount({user for some in users.values() for user in some})
        Ruling.objects.filter(key__in=users).update(is_applied=True)


def rebuild() -> None:
    with transaction.atomic():
        LOCK.take()
        waiting = Ruling.objects.filter(is_applied=False).select_for_update(skip_locked=True)
        Ruling.objects.filter(key__in=list(waiting.values_list("key", flat=True))).update(is_applied=True)
        Score.objects.all().delete()
        _add(_KNOWN)
        _add_rulings()
    add_new()
