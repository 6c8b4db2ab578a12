"""A rating's history, as SVG."""

from collections.abc import Sequence

from games.core import svg
from games.core.svg import Svg
from yonder.ratings.queries import Point

WIDTH, HEIGHT, LEFT, BOTTOM = 360, 150, 42, 24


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
