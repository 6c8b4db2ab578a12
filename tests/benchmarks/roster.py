"""Growing rosters: the time to preview one, to import it at once and as a job, and to send it again."""

import tempfile

from tests.benchmarks.tournament import timed
from tests.support.club import Club, eventually
from tests.support.events import upload
from tests.support.leagues import League

SIZES = (250, 500, 1000, 2000)


def measure(boss, size):
    rows = (f"Player {n},player{n}@example.org,{1000 + n % 997}" for n in range(size))
    table, direct, job = "\n".join(["Name,Email,Rating", *rows]).encode(), League(boss, []), League(boss, [])

    def send(league, **fields):
        upload(boss, f"{league.route}roster/", table, **fields).raise_for_status()

    def in_background():
        send(job, background="true")
        eventually(lambda: job.get("roster/")["upload"]["status"] == "done", 120)

    steps = (
        lambda: send(direct, preview="true"),
        lambda: send(direct),
        lambda: send(direct),
        in_background,
        lambda: direct.get("draft/"),
    )
    return size, *(f"{timed(step)[1]:.0f} ms" for step in steps)


def main():
    with tempfile.TemporaryDirectory() as folder, Club(folder) as club:
        [boss] = club.start().members("boss")
        club.run("token", "boss", "--staff")
        rows = [measure(boss, size) for size in (10, *SIZES)][1:]  # the first warms up
    print("| rows | preview | import | the same again | import as a job | the season's draft |")
    print("|" + "---|" * 6, *(f"| {' | '.join(map(str, cells))} |" for cells in rows), sep="\n")


if __name__ == "__main__":
    main()
