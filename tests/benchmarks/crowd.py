"""Fifty matches among level 5 bots at once: how they keep moving, and what that does to a person's moves."""

import tempfile
import time
from datetime import datetime
from itertools import cycle, islice, pairwise
from statistics import median, quantiles

import psutil

from games.bots.kernels import cache
from tests.support.club import Club

MATCHES, SECONDS, A_MEMBER = 50, 45, 8
SLUGS = (
    "chess",
    "amazons",
    "tafl",
    "labyrinth",
    "crazyhouse",
    "chinese-checkers",
    "dots-and-boxes",
    "lexi-lane",
)
CLOCK = {"initial": 300, "increment": 0}
SHUFFLE = ("d1-e5", "n1-m5", "e5-d1", "m5-n1")


def move_times(person, seconds):
    match, times = person.create({"user": person.name}, game="chinese-checkers"), []
    moves, end = enumerate(cycle(SHUFFLE)), time.monotonic() + seconds
    while time.monotonic() < end:
        time.sleep(0.1)
        (turn, move), sent = next(moves), time.perf_counter()
        person.move(match, move, seat=turn % 2).raise_for_status()
        times.append(1000 * (time.perf_counter() - sent))
    return times


def gaps(client, match, end):
    """Seconds between its events, and since the last if it is still in play."""
    times = [datetime.fromisoformat(event["at"]).timestamp() for event in client.events(match)]
    times = [at for at in times if at < end] + [end] * (not client.state(match)["outcome"])
    return [later - earlier for earlier, later in pairwise(times) if later > earlier]


def main():
    cache.compile_missing()
    with tempfile.TemporaryDirectory() as folder, Club(folder) as club:
        person, *owners = club.start().members(*(f"member{n}" for n in range(MATCHES // A_MEMBER + 2)))
        quiet = move_times(person, 10)
        matches = [
            owner.post("matches/", game=slug, seats=[{"bot": 5}] * 2, clock=CLOCK).json()["id"]
            for owner, slug in islice(zip(cycle(owners), cycle(SLUGS)), MATCHES)
        ]
        busy, end = move_times(person, SECONDS), time.time()
        workers = [pid for pid, command in club.family().items() if "--queue=bots" in command]
        memory = max(psutil.Process(pid).memory_info().rss for pid in workers) / 1e6
        waits = [gap for match in matches for gap in gaps(person, match, end)]
    print(f"{len(waits)} moves by bots. The largest bot process has {memory:.0f} MB.\n")
    print("| | p50 | p95 | slowest |\n|---|---|---|---|")
    rows = ("a person's move, quiet", quiet), ("a person's move, in the crowd", busy)
    for name, times in *rows, ("between a bot match's moves", [1000 * wait for wait in waits]):
        print(
            f"| {name} | {median(times):.0f} ms | {quantiles(times, n=20)[-1]:.0f} ms | {max(times):.0f} ms |"
        )


if __name__ == "__main__":
    main()
