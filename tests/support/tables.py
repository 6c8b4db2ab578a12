"""League tables worked out from a list of games, with none of the club's code."""

from collections import Counter, defaultdict


def points_of(games, win=1, draw=0.5):
    """Each game is two names and the first's share."""
    points = Counter()
    for first, second, share in games:
        points[first] += {1: win, 0.5: draw, 0: 0}[share]
        points[second] += {0: win, 0.5: draw, 1: 0}[share]
    return dict(points)


def of_teams(boards, win=2, draw=1):
    """Each board is a round, two teams and the first's share. Gives match points and board points."""
    fixtures, board_points = defaultdict(Counter), Counter()
    for number, first, second, share in boards:
        for scores in fixtures[number, frozenset((first, second))], board_points:
            scores[first] += share
            scores[second] += 1 - share
    results = [
        (*scores, ((a > b) + (a >= b)) / 2) for scores in fixtures.values() for a, b in [scores.values()]
    ]
    return {team: (points, board_points[team]) for team, points in points_of(results, win, draw).items()}


def ranked(points):
    """For tables without ties."""
    assert len(set(points.values())) == len(points)
    return sorted(points, key=points.get, reverse=True)


def shown(division, *figures):
    """A division of the API's season, by name in the order of its table."""
    rows = {row["player"]: tuple(row[name] for name in ("points", *figures)) for row in division["table"]}
    return rows if figures else {name: points for name, (points,) in rows.items()}
