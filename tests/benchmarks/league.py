"""Starting a season, and closing it with all its games open, beside release 0.1.0."""

import argparse
import time
from operator import truediv
from statistics import median
from typing import NamedTuple

from tests.benchmarks.releases import club_of, cpu_seconds_of, waiting_work
from tests.support.club import eventually
from tests.support.leagues import League
from yonder.cli import between

EARLIER, WARMING_UP = "0.1.0", 8
STEPS = {"start": "seasons/", "close": "seasons/1/close/"}


class Cost(NamedTuple):
    """In seconds."""

    reply: float
    settled: float
    cpu: float


def cost_of(club, waiting, league, step):
    with club.database() as database:

        def settle():
            eventually(lambda: not database.execute(waiting).rowcount, 1800)

        settle()
        cpu, began = cpu_seconds_of(club), time.perf_counter()
        league.post(STEPS[step], **{"number": 1} if step == "start" else {}).raise_for_status()
        reply = time.perf_counter() - began
        settle()
        return Cost(reply, time.perf_counter() - began, cpu_seconds_of(club) - cpu)


def season(release, size):
    """The cost of each step in a new club, after a small season has made it load its code."""
    with club_of(release) as club:
        boss, *players = club.start().members("boss", *(f"player{n}" for n in range(size)))
        club.run("token", "boss", "--staff")
        boss.http.timeout, waiting = 1800, waiting_work(club)
        for field in players[:WARMING_UP], players:
            league = League(boss, field, division_size=8, promote=2, clock={"days": 3})
            costs = {step: cost_of(club, waiting, league, step) for step in STEPS}
    return costs


def medians(costs):
    return Cost(*map(median, zip(*costs, strict=True)))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--members", type=between(WARMING_UP, 2000), nargs="+", default=[100, 200, 400])
    parser.add_argument("--rounds", type=between(1, 9), default=1)
    parser.add_argument("--alone", action="store_true", help=f"leave out {EARLIER}, which takes minutes")
    asked = parser.parse_args()
    most = max(asked.members)
    cases = [(None, size) for size in asked.members] + ([] if asked.alone else [(EARLIER, most)])
    runs = [{case: season(*case) for case in cases} for _ in range(asked.rounds)]
    print("| step | members | reply | all settled | CPU time | CPU time a member |\n" + "|---" * 6 + "|")
    for step in STEPS:
        costs = {case: medians([run[case][step] for run in runs]) for case in cases}
        for (release, size), cost in costs.items():
            cells = [f"{size}, in {release}" if release else str(size), *(f"{one:.1f} s" for one in cost)]
            print(f"| {step} | {' | '.join(cells)} | {1000 * cost.cpu / size:.0f} ms |")
        if not asked.alone:
            ratios = map(truediv, costs[None, most], costs[EARLIER, most])
            print(f"| {step} | ratio at {most} | {' | '.join(f'{one:.3f}' for one in ratios)} | |")


if __name__ == "__main__":
    main()
