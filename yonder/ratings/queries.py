"""What a profile shows beside the ratings. Its tallies count the matches that the viewer could list."""

from datetime import datetime
from typing import Any, NamedTuple

from django.db import connection
from django.db.models import QuerySet

from yonder.ratings.models import NO_SIDE, PROVISIONAL_ABOVE, Rating
from yonder.web.wording import rules_in_lists

MOST_OPPONENTS, MOST_POINTS = 20, 60

SUMS = "sum(wins), sum(draws), sum(games), sum(imported)"
SEEN = "player_id = %s AND viewer IN (0, %s)"
BY_GAME = f"""
SELECT game, {SUMS} FROM ratings_score WHERE {SEEN} AND opponent = 0 GROUP BY game ORDER BY 4 DESC, game"""
BY_SIDE = f"""
SELECT game, side, {SUMS} FROM ratings_score WHERE {SEEN} AND opponent = 0
GROUP BY game, side ORDER BY side = {NO_SIDE}, side"""
BY_OPPONENT = f"""
SELECT coalesce(username, own_name), {SUMS}, u.id IS NOT NULL
FROM ratings_score JOIN accounts_player AS p ON p.id = opponent
LEFT JOIN accounts_user AS u ON u.id = p.user_id
WHERE {SEEN} AND is_guest IS NOT TRUE GROUP BY p.id, u.id ORDER BY 4 DESC, 1 LIMIT {MOST_OPPONENTS}"""

# For each rating, its first and last changes and an even spread of the others.
HISTORIES = f"""
SELECT r.game, c.games, c.mu, c.at FROM ratings_rating AS r, LATERAL (
    SELECT games, mu, at FROM ratings_change WHERE player_id = r.player_id AND game = r.game
    AND games = ANY (1 || ARRAY(SELECT generate_series(r.games, 1, -1 - (r.games - 1) / {MOST_POINTS})))
) AS c WHERE r.player_id = %s ORDER BY r.game, c.games"""

LEADERS = 100


class Point(NamedTuple):
    games: int
    rating: int
    at: datetime


class Tally(NamedTuple):
    name: str
    wins: int
    draws: int
    games: int
    imported: int  # of those games
    is_member: bool = False

    @property
    def losses(self) -> int:
        return self.games - self.wins - self.draws

    @property
    def percent(self) -> int:
        """Of the points that there were to win. A draw is half of one."""
        return round(100 * (self.wins + self.draws / 2) / self.games)

    @property
    def figures(self) -> dict[str, int]:
        return {"wins": self.wins, "draws": self.draws, "losses": self.losses}


def tallies(player_id: int, viewer_id: int | None) -> tuple[list[Tally], list[Tally]]:
    """By game, and by opponent."""
    found = []
    with connection.cursor() as cursor:
        for query in BY_GAME, BY_OPPONENT:
            cursor.execute(query, [player_id, viewer_id or 0])
            found.append([Tally(*row) for row in cursor.fetchall()])
    return found[0], found[1]


def by_side(player_id: int, viewer_id: int | None) -> dict[str, list[Tally]]:
    """For each game. The results whose side is not known come last, without a name."""
    found: dict[str, list[Tally]] = {}
    with connection.cursor() as cursor:
        cursor.execute(BY_SIDE, [player_id, viewer_id or 0])
        for game, side, *sums in cursor.fetchall():
            name = dict(enumerate(rules_in_lists(game).sides)).get(side, "")
            found.setdefault(game, []).append(Tally(name, *sums))
    return found


def shown(rating: Rating) -> dict[str, Any]:
    return {"rating": rating.rating, "games": rating.games, "provisional": rating.is_provisional}


def histories(player_id: int) -> dict[str, list[Point]]:
    found: dict[str, list[Point]] = {}
    with connection.cursor() as cursor:
        cursor.execute(HISTORIES, [player_id])
        for game, games, mu, at in cursor.fetchall():
            found.setdefault(game, []).append(Point(games, round(mu), at))
    return found


def leaders(slug: str) -> list[Rating]:
    """Those whose rating is settled come first. A starting rating is listed after its first game."""
    best: QuerySet[Rating] = Rating.objects.filter(game=slug, games__gt=0, player__user__is_active=True)
    best = best.select_related("player__user").order_by("-mu")
    return [
        *best.filter(sigma__lte=PROVISIONAL_ABOVE)[:LEADERS],
        *best.filter(sigma__gt=PROVISIONAL_ABOVE)[:LEADERS],
    ]
