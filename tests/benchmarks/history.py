"""Growing histories: the time to preview one, to import it as a job, to export it, and to undo it."""

import tempfile
from itertools import islice, product
from random import Random

from tests.benchmarks.tournament import timed
from tests.support.club import Club, eventually
from tests.support.events import upload
from tests.support.leagues import League
from yonder.pairing.schedules import berger

SIZES = (6250, 12_500, 25_000, 50_000)
DIVISIONS, PLACES = 15, 8


def rows(names):
    """Seasons of double round robins."""
    rng = Random(0)
    for season in range(1, 1000):
        field = rng.sample(names, DIVISIONS * PLACES)
        for level, number in product(range(DIVISIONS), range(1, 2 * PLACES - 1)):
            for first, second in berger(range(level * PLACES, (level + 1) * PLACES), number):
                result = rng.choice(["1-0", "½-½", "0-1"])
                yield f"{season},{level + 1},{number},{field[first]},{field[second]},{result}"


def measure(boss, names, size):
    table = "\n".join(["Season,Division,Round,First,Second,Result", *islice(rows(names), size)]).encode()
    league, steps = League(boss, []), set()
    route = f"{league.route}history/"

    def in_background():
        upload(boss, route, table, background="true").raise_for_status()
        eventually(
            lambda: steps.add((job := league.get("history/")["upload"])["done"]) or job["status"] == "done",
            900,
        )

    work = (
        lambda: upload(boss, route, table, preview="true").raise_for_status(),
        in_background,
        lambda: league.get("draft/"),
        lambda: boss.get(f"{route}export/").raise_for_status(),
        lambda: boss.delete(f"{route}{league.get('history/')['imports'][0]['id']}/").raise_for_status(),
    )
    return f"{size:,}", *(f"{timed(step)[1] / 1000:.2f} s" for step in work), len(steps)


def main():
    with tempfile.TemporaryDirectory() as folder, Club(folder) as club:
        boss, *members = club.start().members("boss", *(f"member-{n}" for n in range(100)))
        club.run("token", "boss", "--staff")
        boss.http.timeout = 600
        names = [member.name for member in members] + [f"Player {n}" for n in range(100)]
        print("| results | preview | import | the next draft | export | undo | steps of progress seen |")
        print("|" + "---|" * 7)
        measure(boss, names, 100)  # warms up
        for size in SIZES:
            print(f"| {' | '.join(map(str, measure(boss, names, size)))} |", flush=True)


if __name__ == "__main__":
    main()
