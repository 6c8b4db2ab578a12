"""A league of 400 beside one of 40: the time to start a season, and to close it with all its games open."""

import tempfile
import time

from tests.support.club import Club, eventually
from tests.support.leagues import League

FIELDS = (40, 400)
WAITING = """SELECT FROM records_backlog WHERE due_at <= now()
UNION ALL SELECT FROM tournaments_tournament WHERE due_at <= now() OR news_at IS NOT NULL
UNION ALL SELECT FROM leagues_league WHERE due_at <= now()"""


def settled(club, request):
    """The seconds until it is answered, and until the jobs have done all that follows from it."""
    began = time.perf_counter()
    request().raise_for_status()
    answered = time.perf_counter() - began
    with club.database() as database:
        eventually(lambda: not database.execute(WAITING).rowcount, 900)
    return f"{answered:.1f} s", f"{time.perf_counter() - began:.1f} s"


def measure(club, boss, players):
    league = League(boss, players, division_size=8, promote=2, clock={"days": 3})
    starting = settled(club, lambda: league.post("seasons/", number=1))
    return str(len(players)), *starting, *settled(club, lambda: league.post("seasons/1/close/"))


def main():
    with tempfile.TemporaryDirectory() as folder, Club(folder) as club:
        boss, *players = club.start().members("boss", *(f"player{n}" for n in range(max(FIELDS))))
        club.run("token", "boss", "--staff")
        boss.http.timeout = 600
        rows = [measure(club, boss, players[:count]) for count in FIELDS]
    print("| members | start a season | with its jobs | close it | with its jobs |")
    print("|" + "---|" * 5, *(f"| {' | '.join(map(str, cells))} |" for cells in rows), sep="\n")


if __name__ == "__main__":
    main()
