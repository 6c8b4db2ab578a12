"""A Swiss of 300 members beside one of 30: the time to pair each round, and to draw the pages."""

import random
import tempfile
import time
from statistics import median

from tests.support.club import Club
from tests.support.events import Event, queries_for

FIELDS, ROUNDS, TRIES = (30, 300), 7, 15


def timed(work):
    began = time.perf_counter()
    return work(), 1000 * (time.perf_counter() - began)


def measure(club, boss, players):
    cup, rng, pairing_times = Event(boss, players, rounds=ROUNDS), random.Random(1), []
    for number in range(1, ROUNDS + 1):
        pairings, ms = timed(lambda number=number: cup.pair(number))
        pairing_times.append(ms)
        for pairing in pairings:
            cup.lose(pairing["matches"][0], rng.choice(pairing["players"]))
    time.sleep(5)  # for the jobs worker to catch up
    cells = [str(len(players)), f"{median(pairing_times) / 1000:.1f} s", f"{max(pairing_times) / 1000:.1f} s"]
    for page in f"/{cup.route}", f"/{cup.route}crosstable/":
        times = [timed(lambda page=page: boss.http.get(page).raise_for_status())[1] for _ in range(TRIES)]
        cells += [f"{median(times):.0f} ms", f"{max(times):.0f} ms", str(queries_for(club, page))]
    return cells


def main():
    with tempfile.TemporaryDirectory() as folder, Club(folder) as club:
        boss, *players = club.start().members("boss", *(f"player{n}" for n in range(max(FIELDS))))
        club.run("token", "boss", "--staff")
        boss.http.timeout = 300
        rows = [measure(club, boss, players[:count]) for count in FIELDS]
    print("| players | pairing | slowest | standings | slowest | queries | crosstable | slowest | queries |")
    print("|" + "---|" * 9, *(f"| {' | '.join(cells)} |" for cells in rows), sep="\n")


if __name__ == "__main__":
    main()
