"""What a profile shows beside the ratings. Its tallies count the matches that the viewer could list."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple

from django.db import connection

from games.core import svg
from games.core.svg import Svg
from yonder.ratings.models import Rating

MOST_OPPONENTS, MOST_POINTS = 20, 60
WIDTH, HEIGHT, LEFT, BOTTOM = 360, 150, 42, 24

SUMS = "sum(wins), sum(draws), sum(games) FROM ratings_score"
SEEN = "user_id = %s AND viewer IN (0, %s)"
BY_GAME = f"SELECT game, {SUMS} WHERE {SEEN} AND opponent = 0 GROUP BY game ORDER BY 4 DESC, game"
BY_OPPONENT = f"""
SELECT username, {SUMS} JOIN accounts_user AS u ON u.id = opponent AND NOT is_guest
WHERE {SEEN} GROUP BY username ORDER BY 4 DESC, username LIMIT {MOST_OPPONENTS}"""

# For each rating, its first and last changes and an even spread of the others.
HISTORIES = f"""
SELECT r.game, c.games, c.mu, c.at FROM ratings_rating AS r, LATERAL (
    SELECT games, mu, at FROM ratings_change WHERE user_id = r.user_id AND game = r.game
    AND games = ANY (1 || ARRAY(SELECT generate_series(r.games, 1, -1 - (r.games - 1) / {MOST_POINTS})))
) AS c WHERE r.user_id = %s ORDER BY r.game, c.games"""


class Point(NamedTuple):
    games: int
    rating: int
    at: datetime


class Tally(NamedTuple):
    name: str
    wins: int
    draws: int
    games: int

    @property
    def losses(self) -> int:
        return self.games - self.wins - self.draws


def tallies(player_id: int, viewer_id: int | None) -> tuple[list[Tally], list[Tally]]:
    """By game, and by opponent."""
    found = []
    with connection.cursor() as cursor:
        for query in BY_GAME, BY_OPPONENT:
            cursor.execute(query, [player_id, viewer_id or 0])
            found.append([Tally(*row) for row in cursor.fetchall()])
    return found[0], found[1]


def shown(rating: Rating) -> dict[str, Any]:
    return {"rating": rating.rating, "games": rating.games, "provisional": rating.is_provisional}


def histories(player_id: int) -> dict[str, list[Point]]:
    found: dict[str, list[Point]] = {}
    with connection.cursor() as cursor:
        cursor.execute(HISTORIES, [player_id])
        for game, games, mu, at in cursor.fetchall():
            found.setdefault(game, []).append(Point(games, round(mu), at))
    return found


def chart(history: Sequence[Point], start: int) -> Svg:
    """The rating, game after game."""
    points, played = [(0, start), *((point.games, point.rating) for point in history)], history[-1].games
    ratings = [rating for _, rating in points]
    low, high = min(ratings) // 50 * 50, max(ratings) // 50 * 50 + 50

    def place(games: float, rating: float) -> tuple[float, float]:
        return LEFT + (WIDTH - LEFT - 6) * games / played, 8 + (HEIGHT - BOTTOM - 8) * (high - rating) / (
            high - low
        )

    parts = []
    for level in low, (low + high) // 2, high:
        start_of_line = place(0, level)
        parts.append(svg.line(start_of_line, place(played, level), stroke="currentColor", opacity=0.2))
        parts.append(svg.text((LEFT / 2 - 2, start_of_line[1]), str(level), 12))
    for x, anchor, change in (LEFT, "start", history[0]), (WIDTH - 6, "end", history[-1]):
        parts.append(svg.text((x, HEIGHT - 8), f"{change.at.day} {change.at:%b %Y}", 12, text_anchor=anchor))
    parts.append(svg.line(*(place(*point) for point in points), class_="course", stroke_linejoin="round"))
    label = f"The rating went from {start} to {history[-1].rating} in {played} games."
    return svg.tag(
        "svg", *parts, viewBox=f"0 0 {WIDTH} {HEIGHT}", fill="currentColor", role="img", aria_label=label
    )
