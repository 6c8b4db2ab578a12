"""A league of 400 beside one of 40: the time to start a season, to settle it, and to draw its tables."""

import tempfile
from statistics import median

from tests.benchmarks.tournament import TRIES, timed
from tests.support.club import Club, eventually
from tests.support.events import queries_for
from tests.support.leagues import League

FIELDS = (40, 400)


def measure(club, boss, players):
    league = League(boss, players, division_size=8, promote=2, clock={"days": 3})
    _, starting = timed(lambda: league.start(1))
    with club.database() as database:
        eventually(
            lambda: not database.execute("SELECT FROM records_backlog WHERE due_at <= now()").rowcount, 600
        )
    pages = [timed(lambda: boss.http.get(f"/{league.route}").raise_for_status())[1] for _ in range(TRIES)]
    queries = queries_for(club, f"/{league.route}")
    _, closing = timed(lambda: league.post("seasons/1/close/").raise_for_status())
    return (
        len(players),
        f"{starting / 1000:.1f} s",
        f"{closing / 1000:.1f} s",
        f"{median(pages):.0f} ms",
        queries,
    )


def main():
    with tempfile.TemporaryDirectory() as folder, Club(folder) as club:
        boss, *players = club.start().members("boss", *(f"player{n}" for n in range(max(FIELDS))))
        club.run("token", "boss", "--staff")
        boss.http.timeout = 600
        rows = [measure(club, boss, players[:count]) for count in FIELDS]
    print("| members | start a season | settle it | tables | queries |")
    print("|" + "---|" * 5, *(f"| {' | '.join(map(str, cells))} |" for cells in rows), sep="\n")


if __name__ == "__main__":
    main()
