"""Keeps each player's wins and draws added up, so that a profile need not read all their matches."""

import json
from collections.abc import Collection, Iterator, Mapping, Sequence

from django.db import connection, transaction
from django.db.models import QuerySet

from games import catalog
from records.followers import Follower
from records.locks import Lock
from yonder.accounts.models import Player
from yonder.ratings.models import NO_SIDE, Ruling, Score

BATCH = 500
LOCK = Lock("scores")
FOLLOWER = Follower("scores")

_SEATS = "(SELECT s.*, p.id AS player_id FROM records_seat AS s JOIN accounts_player AS p USING (user_id))"
_MATCHES = "SELECT id, game, outcome, visibility, creator_id FROM records_match AS m"
_NEW = f"{_MATCHES} WHERE id = ANY (%(ids)s)"
_KNOWN = f"""{_MATCHES} WHERE status = 'finished' AND fingerprint = ''
AND NOT EXISTS (SELECT FROM records_backlog WHERE match_id = m.id AND follower = '{FOLLOWER.name}')"""
_THEIRS = f"{_KNOWN} AND id IN (SELECT match_id FROM {_SEATS} AS s WHERE player_id = ANY (%(players)s))"


_STORE = """
    INSERT INTO ratings_score AS old (player_id, viewer, game, side, opponent, wins, draws, games, imported)
    SELECT player_id, viewer, game, side, opponent,
        count(*) FILTER (WHERE is_won), count(*) FILTER (WHERE is_drawn), count(*),
        count(*) FILTER (WHERE is_imported)
    FROM results WHERE %(players)s::bigint[] IS NULL OR player_id = ANY (%(players)s)
    GROUP BY player_id, viewer, game, side, opponent
    ON CONFLICT (player_id, viewer, game, side, opponent) DO UPDATE
    SET wins = old.wins + excluded.wins, draws = old.draws + excluded.draws,
        games = old.games + excluded.games, imported = old.imported + excluded.imported
"""
_ADD_RESULTS = f"""
WITH results AS (
    SELECT *, 0 AS viewer, coalesce(
        (SELECT min(number) FROM {_SEATS} AS s WHERE s.match_id = r.match_id AND s.player_id = r.player_id),
        {NO_SIDE}
    ) AS side
    FROM jsonb_to_recordset(%(results)s::jsonb) AS r(
        player_id bigint, game text, match_id text, opponent bigint,
        is_won boolean, is_drawn boolean, is_imported boolean
    )
) {_STORE}"""

# Whoever held several seats gets no score. At a larger table, whoever ranks higher has beaten the other.
_ADD = f"""
WITH matches AS ({{}}), own AS (
    SELECT m.*, s.player_id, s.number, viewer FROM matches AS m JOIN {_SEATS} AS s ON s.match_id = m.id,
    LATERAL (
        SELECT 0 AS viewer WHERE visibility = 'public'
        UNION SELECT creator_id WHERE visibility <> 'public'
        UNION SELECT user_id FROM records_seat WHERE match_id = m.id AND visibility <> 'public'
    ) AS viewers
    WHERE outcome IS NOT NULL AND viewer IS NOT NULL
    AND NOT EXISTS (SELECT FROM records_seat WHERE match_id = m.id AND user_id = s.user_id AND id <> s.id)
    AND NOT EXISTS (SELECT FROM ratings_ruling AS r WHERE r.matches @> ARRAY[m.id])
), results AS (
    SELECT player_id, viewer, game, number AS side, 0 AS opponent,
        outcome -> 'winners' @> to_jsonb(number) AS is_won,
        outcome -> 'winners' = '[]' AND (outcome -> 'ranks' ->> number)::int = 1 AS is_drawn,
        false AS is_imported
    FROM own
    UNION ALL
    SELECT own.player_id, viewer, '', {NO_SIDE}, o.player_id, lead > 0, lead = 0, false
    FROM own JOIN {_SEATS} AS o ON o.match_id = own.id AND o.player_id <> own.player_id,
    sign((outcome -> 'ranks' ->> o.number)::int - (outcome -> 'ranks' ->> own.number)::int) AS lead
    WHERE concat_ws(' ', game, own.number, o.number) <> ALL (%(partners)s)
) {_STORE}"""


def _add(matches: str, players: list[int] | None = None, ids: Collection[str] = ()) -> None:
    """To the scores of these players, or else of everyone."""
    teams = [(slug, team) for slug, kit in catalog.kits().items() for team in kit.rules.teams]
    partners = [f"{slug} {one} {other}" for slug, team in teams for one in team for other in team]
    with connection.cursor() as cursor:
        cursor.execute(_ADD.format(matches), {"partners": partners, "players": players, "ids": list(ids)})


def _add_rulings(players: list[int] | None = None) -> None:
    """Events are public, so everyone sees these."""
    rulings = Ruling.objects.all() if players is None else Ruling.objects.filter(players__overlap=players)
    results = [result for ruling in rulings.iterator() if ruling.ranks for result in _results_of(ruling)]
    with connection.cursor() as cursor:
        cursor.execute(_ADD_RESULTS, {"results": json.dumps(results), "players": players})


def _results_of(ruling: Ruling) -> Iterator[dict[str, object]]:
    best, is_drawn = min(ruling.ranks), len(set(ruling.ranks)) == 1
    match_id = ruling.matches[0] if len(ruling.matches) == 1 else None  # which tells each player's side
    ranked = [
        (player, team, rank)
        for team, rank in zip(ruling.teams, ruling.ranks, strict=True)
        for player in filter(None, team)
    ]
    for player, team, rank in (one for one in ranked if one[0] in ruling.players):
        own = {"player_id": player, "is_imported": ruling.is_imported}
        outcome = {"is_won": rank == best and not is_drawn, "is_drawn": is_drawn}
        yield own | {"game": ruling.game, "match_id": match_id, "opponent": 0} | outcome
        for other, _, theirs in ranked:
            if other not in team:
                outcome = {"is_won": rank < theirs, "is_drawn": rank == theirs}
                yield own | {"game": "", "opponent": other} | outcome


def overrule(
    key: str,
    match_ids: Sequence[str],
    slug: str = "",
    teams: Sequence[Sequence[int | None]] = (),
    ranks: Sequence[int] = (),
) -> None:
    """Puts a decision in the place of some matches, and of the last with its key. The job does the rest."""
    seated = Player.objects.filter(user__seats__match__in=match_ids).values_list("pk", flat=True)
    if players := sorted(set(filter(None, [*seated, *(player for team in teams for player in team)]))):
        Ruling(key, list(match_ids), slug, list(teams), list(ranks), players).save()


def add_imported(slug: str, games: Mapping[str, tuple[Sequence[Sequence[Player]], list[int]]]) -> list[str]:
    """Each has its teams and their ranks. Returns the keys of those in which anyone has an account."""
    rulings = [
        Ruling(key, [], slug, [[one.pk for one in team] for team in teams], ranks, members, is_imported=True)
        for key, (teams, ranks) in games.items()
        if (members := [one.pk for team in teams for one in team if one.user_id])
    ]
    changed = ["teams", "players", "is_applied"]
    Ruling.objects.bulk_create(rulings, update_conflicts=True, unique_fields=["key"], update_fields=changed)
    return [ruling.key for ruling in rulings]


def apply_now(keys: Collection[str]) -> None:
    """For very many, whose players the job would count again for each of its batches."""
    LOCK.take()
    recount(_players_in(rulings := Ruling.objects.filter(key__in=keys)))
    rulings.update(is_applied=True)


def drop_imported(keys: Collection[str]) -> None:
    if players := _players_in(rulings := Ruling.objects.filter(key__in=keys)):
        LOCK.take()
        rulings.delete()
        recount(players)


def _players_in(rulings: QuerySet[Ruling]) -> set[int]:
    return {player for some in rulings.values_list("players", flat=True) for player in some}


def lift(key: str) -> None:
    """For a decision that counted as no game."""
    Ruling.objects.filter(key=key).delete()


def pass_over(match_id: str) -> None:
    """For an ending that is undone. Its players need a `recount`, in case it has been added already."""
    LOCK.take()
    FOLLOWER.drop(match_id)


@transaction.atomic
def recount(player_ids: Collection[int]) -> None:
    """Works out these players' scores afresh."""
    LOCK.take()
    Score.objects.filter(player__in=player_ids).delete()
    _add(_THEIRS, list(player_ids))
    _add_rulings(list(player_ids))


def add_new() -> None:
    while True:
        with transaction.atomic():
            LOCK.take()
            if not (match_ids := FOLLOWER.take(BATCH)):
                return
            _add(_NEW, ids=match_ids)


@transaction.atomic
def apply_rulings() -> None:
    LOCK.take()
    waiting = Ruling.objects.filter(is_applied=False).select_for_update(skip_locked=True)
    if players := dict(waiting.values_list("key", "players")[:BATCH]):
        recount({player for some in players.values() for player in some})
        Ruling.objects.filter(key__in=players).update(is_applied=True)


def rebuild() -> None:
    with transaction.atomic():
        LOCK.take()
        waiting = Ruling.objects.filter(is_applied=False).select_for_update(skip_locked=True)
        Ruling.objects.filter(key__in=list(waiting.values_list("key", flat=True))).update(is_applied=True)
        Score.objects.all().delete()
        _add(_KNOWN)
        _add_rulings()
    add_new()
