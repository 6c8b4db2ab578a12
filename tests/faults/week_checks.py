"""Each thing in a league's week happens once, and its table is what the boards came to."""

import hmac
from collections import Counter
from datetime import datetime

from tests.faults.week import ABSENTEE, LEAGUE_PLAYERS, RESERVES, whole

GAMES = """
SELECT l.pairing_id, l.number + 1, m.id, m.outcome, array_agg(u.username ORDER BY s.number)
FROM tournaments_leg AS l JOIN records_match AS m ON m.id = l.match_id
JOIN records_seat AS s ON s.match_id = m.id JOIN accounts_user AS u ON u.id = s.user_id
WHERE l.pairing_id = ANY (%s) GROUP BY 1, 2, 3
"""
RULINGS = """
SELECT pairing_number, board + 1, kind FROM tournaments_decision
WHERE tournament_id = %s AND (pairing_number IS NOT NULL OR kind = 'conduct')
"""
TABLE = """
SELECT e.team, (p.figures ->> 'board_points')::float FROM leagues_place AS p
JOIN tournaments_entry AS e ON e.id = p.entry_id WHERE e.tournament_id = %s
"""
NOTICES = """
SELECT u.username, n.facts #>> '{what,kind}', n.about FROM notices_notice AS n
JOIN accounts_user AS u ON u.id = n.user_id WHERE u.username = ANY (%s)
"""
GAME_SOON = "TournamentNews.GAME_SOON"


def differences(what, found, expected):
    found, expected = Counter(found), Counter(expected)
    if found != expected:
        yield f"{what}: too many of {[*(found - expected)]}, and too few of {[*(expected - found)]}."


def weeks_happen_once(league, database):
    for week in league.weeks:
        for sentence in boards_are_settled(week, database):
            yield f"In season {week.season}, {sentence}"
    yield from notices_come_once(league.weeks, database)
    yield from posts_come_in_order(league)


def boards_are_settled(week, database):
    boards = week.boards
    games = database.execute(GAMES, [[board.pairing for board in boards.values()]]).fetchall()
    yield from differences(
        "games",
        [(pairing, number, match, *sorted(names)) for pairing, number, match, _, names in games],
        [(one.pairing, one.number, one.match, *sorted(one.players)) for one in boards.values() if one.match],
    )
    ruled = {"silent": "forfeit", "offered": "forfeit", "stalled": "deadline"}
    expected = [(boards[way].pairing, boards[way].number, kind) for way, kind in ruled.items()]
    expected += [(boards["stand-in"].pairing, None, "substitute"), (None, None, "conduct")]
    yield from differences("decisions", database.execute(RULINGS, [week.tournament]), expected)

    winners = {match: [names[n] for n in end["winners"]] for _, _, match, end, names in games if end}
    if winners.get(boards["stalled"].match) != []:
        yield "the game in play was not drawn at the deadline."
    points = Counter()
    for board in boards.values():
        won = winners.get(board.match, [board.winner])
        for team, name in zip(board.teams, board.players, strict=True):
            points[team] += name in won if won else 0.5
    yield from differences("board points", database.execute(TABLE, [week.tournament]), points.items())


def notices_come_once(weeks, database):
    expected = []
    for week in weeks:
        boards = week.boards
        readers = {
            "LeagueNews.BEGUN": LEAGUE_PLAYERS,
            "LeagueNews.SEEKING": [ABSENTEE],  # who is the captain
            "LeagueNews.STAND_IN_BY": RESERVES,
            GAME_SOON: boards["agreed"].players,
            "TournamentNews.OPEN": [name for one in boards.values() if one.match for name in one.players],
            "Conduct.GIVEN": boards["silent"].players[1:],
            "LeagueNews.OVER": LEAGUE_PLAYERS,
        }
        expected += [(name, kind) for kind, names in readers.items() for name in names]
    kinds = {kind for _, kind in expected}
    far_times = {datetime.fromisoformat(week.boards["agreed"].far_time) for week in weeks}
    found = [  # the reminder of a time that was only seconds ahead need not come
        (name, kind)
        for name, kind, about in database.execute(NOTICES, [LEAGUE_PLAYERS])
        if kind in kinds and (kind != GAME_SOON or about in far_times)
    ]
    yield from differences("Notices", found, expected)


def posts_come_in_order(league):
    """A post can come again, as a worker can die before it has noted the answer. It then has the same id."""
    posts = {}
    for post, headers, body in whole(league.posts):
        signature = hmac.new(league.secret.encode(), body, "sha256").hexdigest()
        if headers["X-Yonder-Signature"] != f"sha256={signature}":
            yield f"Post {post['id']} has a wrong signature."
        if posts.setdefault(post["id"], post) != post:
            yield f"Two posts have the id {post['id']}, and differ."
    if [*posts] != sorted(posts):
        yield "The webhook's posts came out of order."

    expected = []
    for week in league.weeks:
        boards = week.boards.values()
        expected += [("season_started", week.season), ("season_closed", week.season)]
        expected += [("time_agreed", board.far_time) for board in boards if board.far_time]
        expected += [("game_started", board.match) for board in boards if board.match]
        expected += {("result", board.pairing) for board in boards}
    found = Counter((post["type"], subject(post)) for post in posts.values())
    # A time that was only seconds ahead is posted if the league's job sees it before it has come.
    near = [news for news in found.keys() - expected if news[0] == "time_agreed"]
    yield from differences("Posts", found, expected + near)


def subject(post):
    if post["type"] == "result":
        return post["pairing"]["id"]
    return post.get("match") or post.get("starts_at") or post["season"]
