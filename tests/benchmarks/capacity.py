"""What a move costs each part of a club: from that follows where one Postgres runs out."""

import argparse
import tempfile
import time
from collections import Counter

from tests.benchmarks.releases import cpu_seconds
from tests.benchmarks.throughput import install_peer, let_jobs_end, load
from tests.support.club import Club
from yonder.cli import between

PARTS = {"Postgres": "postgres", "Redis": "redis-server", "web": "yonder web", "workers": "yonder worker"}
IDLE_SECONDS = 10
STORED = """
SELECT (SELECT count(*) FROM records_event WHERE kind = 'move') AS moves,
    (SELECT count(*) FROM records_match) AS matches,
    (pg_current_wal_lsn() - '0/0')::bigint AS wal,
    pg_total_relation_size('records_event') AS events_size,
    pg_database_size(current_database()) AS size"""


def reading(club, bystander):
    totals = Counter({"seconds": time.monotonic(), "another web": cpu_seconds(bystander.process.pid)})
    with club.database() as database:
        found = database.execute(STORED)
        totals.update(dict(zip((column.name for column in found.description), found.fetchone(), strict=True)))
    for pid, command in club.family().items():
        for part, sign in PARTS.items():
            totals[part] += cpu_seconds(pid) if sign in command else 0
    return totals


def cost_of(work, *clubs):
    before = reading(*clubs)
    work()
    after = reading(*clubs)
    after.subtract(before)
    return after


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=between(1, 1000), nargs="+", default=[1, 50])
    parser.add_argument("--seconds", type=between(1, 300), default=30)
    asked = parser.parse_args()
    install_peer()
    with tempfile.TemporaryDirectory() as folder, Club(folder) as club, Club(folder) as bystander:
        tokens = ",".join(member.token for member in club.start().members("p0", "p1"))
        bystander.start("web")

        def play(matches, seconds):
            load("--url", club.url, "--tokens", tokens, "--matches", matches, "--seconds", seconds)
            let_jobs_end(club)

        play(10, IDLE_SECONDS)  # until all has started
        idle = cost_of(lambda: time.sleep(IDLE_SECONDS), club, bystander)
        for matches in asked.matches:
            cost = cost_of(lambda matches=matches: play(matches, asked.seconds), club, bystander)
            print(f"\n{matches} at once: {cost['moves']:,} moves in {cost['matches']:,} matches")
            for part in *PARTS, "another web":
                share = idle[part] / idle["seconds"]
                each = 1000 * (cost[part] - share * cost["seconds"]) / cost["moves"]
                print(f"{part:12}{each:6.3f} ms of CPU a move, beyond {share:.1%} of a core when idle")
            print(f"{cost['wal'] / cost['moves']:.0f} bytes of write-ahead log a move")
            print(f"{cost['events_size'] / cost['moves']:.0f} bytes of events and their indexes a move")
            print(f"{cost['size'] / cost['matches'] / 1000:.1f} KB of database a match")


if __name__ == "__main__":
    main()
