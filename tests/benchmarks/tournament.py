"""A Swiss of 300 members beside one of 30: pairing each round as the desk does, and drawing the pages."""

import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from statistics import median
from typing import NamedTuple

from tests.benchmarks.releases import club_of, waiting_work
from tests.support.club import eventually
from tests.support.events import Event, queries_for

FIELDS, ROUNDS, TRIES = (30, 300), 7, 15
TAKE_ROW = "SELECT FROM tournaments_tournament WHERE id = %s FOR NO KEY UPDATE"


class RoundCost(NamedTuple):
    """The times are in milliseconds."""

    published: float
    request: float
    lock: float
    steps: int  # how many different states of progress were shown


def timed(work):
    began = time.perf_counter()
    return work(), 1000 * (time.perf_counter() - began)


def longest_lock(club, cup, done):
    """Asks for the tournament's row every 20 ms, as any change to it would."""
    waits = [0]
    with club.database() as database:
        while not done.wait(0.02):
            waits.append(timed(lambda: database.execute(TAKE_ROW, [cup.id]))[1])
    return max(waits)


def pair(club, cup, number):
    done, steps = threading.Event(), set()

    def ask_and_follow():
        reply, request = timed(lambda: cup.post("rounds/", number=number, background=True))
        reply.raise_for_status()
        while progress := cup.get().json()["pairing_progress"]:
            steps.add((progress["stage"], progress["paired"]))
            time.sleep(0.5)
        return request

    with ThreadPoolExecutor(1) as thread:
        lock = thread.submit(longest_lock, club, cup, done)
        try:
            request, published = timed(ask_and_follow)
        finally:
            done.set()
    return RoundCost(published, request, lock.result(), len(steps))


def measure(club, boss, players):
    cup, rng, costs, waiting = Event(boss, players, rounds=ROUNDS), random.Random(1), [], waiting_work(club)
    for number in range(1, ROUNDS + 1):
        costs.append(pair(club, cup, number))
        for pairing in cup.round(number):
            cup.lose(pairing["matches"][0], rng.choice(pairing["players"]))
        with club.database() as database:
            eventually(lambda: not database.execute(waiting).rowcount, 300)
    published, requests, locks, _ = zip(*costs, strict=True)
    cells = [f"{median(ms) / 1000:.2f} s ({max(ms) / 1000:.2f})" for ms in (published, requests, locks)]
    cells.append(str(max(costs).steps))
    for page in f"/{cup.route}", f"/{cup.route}crosstable/":
        times = [timed(lambda page=page: boss.http.get(page).raise_for_status())[1] for _ in range(TRIES)]
        cells.append(f"{median(times):.0f} ms ({max(times):.0f}), {queries_for(club, page)} queries")
    return [str(len(players)), *cells]


def main():
    with club_of() as club:
        boss, *players = club.start().members("boss", *(f"player{n}" for n in range(max(FIELDS))))
        club.run("token", "boss", "--staff")
        boss.http.timeout = 300
        rows = [measure(club, boss, players[:count]) for count in FIELDS]
    print("| players | until published | the request | longest lock | steps shown | standings | crosstable |")
    print("|" + "---|" * 7, *(f"| {' | '.join(cells)} |" for cells in rows), sep="\n")


if __name__ == "__main__":
    main()
