"""What a profile shows beside the ratings. Its tallies count the matches that the viewer could list."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.db import connection

from games import catalog
from games.core import svg
from games.core.svg import Svg
from yonder.ratings.models import Change, Rating

MOST_OPPONENTS, MOST_POINTS = 20, 200
WIDTH, HEIGHT, LEFT, BOTTOM = 360, 150, 42, 24

SEEN = """
WITH own AS (
    SELECT m.id, m.game, s.number, m.outcome
    FROM records_seat AS s JOIN records_match AS m ON m.id = s.match_id
    WHERE s.user_id = %(player)s AND m.status = 'finished'
    AND (m.visibility = 'public' OR m.creator_id = %(viewer)s
        OR EXISTS (SELECT FROM records_seat WHERE match_id = m.id AND user_id = %(viewer)s))
    AND NOT EXISTS (SELECT FROM records_seat WHERE match_id = m.id AND user_id = s.user_id AND id <> s.id)
)"""
BY_GAME = f"""{SEEN}
SELECT game, count(*) FILTER (WHERE outcome -> 'winners' @> to_jsonb(number)),
    count(*) FILTER (WHERE outcome -> 'winners' = '[]'), count(*)
FROM own GROUP BY game ORDER BY 4 DESC, game"""
BY_OPPONENT = f"""{SEEN}, meetings AS (
    SELECT u.username,
        sign((outcome -> 'ranks' ->> o.number)::int - (outcome -> 'ranks' ->> own.number)::int) AS lead
    FROM own JOIN records_seat AS o ON o.match_id = own.id AND o.number <> own.number
    JOIN accounts_user AS u ON u.id = o.user_id AND NOT u.is_guest
    WHERE concat_ws(' ', game, own.number, o.number) <> ALL (%(partners)s)
)
SELECT username, count(*) FILTER (WHERE lead > 0), count(*) FILTER (WHERE lead = 0), count(*)
FROM meetings GROUP BY username ORDER BY 4 DESC, username LIMIT {MOST_OPPONENTS}"""


class Tally(NamedTuple):
    name: str
    wins: int
    draws: int
    games: int

    @property
    def losses(self) -> int:
        return self.games - self.wins - self.draws


def tallies(player_id: int, viewer_id: int | None) -> tuple[list[Tally], list[Tally]]:
    """By game, and by opponent. At a larger table, whoever ranks higher has beaten the other."""
    teams = [(slug, team) for slug, kit in catalog.kits().items() for team in kit.rules.teams]
    partners = [f"{slug} {one} {other}" for slug, team in teams for one in team for other in team]
    found = []
    with connection.cursor() as cursor:
        for query in BY_GAME, BY_OPPONENT:
            cursor.execute(query, {"player": player_id, "viewer": viewer_id or 0, "partners": partners})
            found.append([Tally(*row) for row in cursor.fetchall()])
    return found[0], found[1]


def shown(rating: Rating) -> dict[str, Any]:
    return {"rating": rating.rating, "games": rating.games, "provisional": rating.is_provisional}


def histories(player_id: int) -> dict[str, list[Change]]:
    found: dict[str, list[Change]] = {}
    for change in Change.objects.filter(user=player_id).order_by("game", "games"):
        found.setdefault(change.game, []).append(change)
    return found


def chart(history: Sequence[Change], start: int) -> Svg:
    """The rating after each game."""
    step = -(-len(history) // MOST_POINTS)
    points = [(0, start), *((change.games, change.rating) for change in history[::-step][::-1])]
    ratings = [rating for _, rating in points]
    low, high = min(ratings) // 50 * 50, max(ratings) // 50 * 50 + 50

    def place(games: float, rating: float) -> tuple[float, float]:
        return LEFT + (WIDTH - LEFT - 6) * games / len(history), 8 + (HEIGHT - BOTTOM - 8) * (
            high - rating
        ) / (high - low)

    parts = []
    for level in low, (low + high) // 2, high:
        start_of_line = place(0, level)
        parts.append(svg.line(start_of_line, place(len(history), level), stroke="currentColor", opacity=0.2))
        parts.append(svg.text((LEFT / 2 - 2, start_of_line[1]), str(level), 12))
    for x, anchor, change in (LEFT, "start", history[0]), (WIDTH - 6, "end", history[-1]):
        parts.append(svg.text((x, HEIGHT - 8), f"{change.at.day} {change.at:%b %Y}", 12, text_anchor=anchor))
    parts.append(svg.line(*(place(*point) for point in points), class_="course", stroke_linejoin="round"))
    label = f"The rating went from {start} to {history[-1].rating} in {len(history)} games."
    return svg.tag(
        "svg", *parts, viewBox=f"0 0 {WIDTH} {HEIGHT}", fill="currentColor", role="img", aria_label=label
    )
