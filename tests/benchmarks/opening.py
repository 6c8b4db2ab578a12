"""The first opening of a long match beside release 0.1.0's, and seeking in it."""

import random
import time
from contextlib import ExitStack
from statistics import median

from records.formats import json_record
from records.formats.record import Record
from records.log import Log
from tests.benchmarks.releases import club_of
from tests.benchmarks.rules import long_match

EVENTS, OPENINGS, SEEKS = 2000, 7, 300
GAMES = "chess", "bughouse", "amazons", "rummy", "vortex"


def ms(request, *route, **body):
    began = time.perf_counter()
    request(*route, **body).raise_for_status()
    return 1000 * (time.perf_counter() - began)


def imported(member, log, number):
    """Other names make it another match, which no process has opened."""
    names = [f"Seat {seat} of game {number}" for seat in range(log.match.game.seats)]
    [match] = member.imported(json_record.write(Record.of(log, None, names)))["matches"]
    return match


def opening(member, match):
    """Until the tree of moves has come, and until the first position has too."""
    tree = ms(member.get, f"matches/{match}/tree/")
    return tree, tree + ms(member.post, f"matches/{match}/position/", at=EVENTS // 2)


def row(slug, members):
    log = Log(long_match(slug, rng := random.Random(1))[:EVENTS])
    pairs = [[imported(member, log, number) for member in members] for number in range(OPENINGS)]
    times = [list(map(opening, members, pair)) for pair in pairs]
    cells = [log.match.game.name]
    for step in 0, 1:
        ours, earlier = (median(one[release][step] for one in times) for release in (0, 1))
        cells += [f"{ours:.0f} ms", f"{earlier:.0f} ms", f"{ours / earlier:.2f}"]
    route = f"matches/{pairs[0][0]}/position/"
    seeks = sorted(ms(members[0].post, route, at=at) for at in rng.sample(range(1, EVENTS + 1), SEEKS))
    return [*cells, f"{median(seeks):.0f} ms", f"{seeks[SEEKS * 99 // 100 - 1]:.0f} ms"]


def main():
    with ExitStack() as stack:
        clubs = [stack.enter_context(club_of(release)).start() for release in (None, "0.1.0")]
        members = [club.members("member")[0] for club in clubs]
        rows = [row(slug, members) for slug in GAMES]
    print("| game | tree | in 0.1.0 | ratio | with a position | in 0.1.0 | ratio | seek: p50 | p99 |")
    print("|---" * 9 + "|", *(f"| {' | '.join(cells)} |" for cells in rows), sep="\n")


if __name__ == "__main__":
    main()
