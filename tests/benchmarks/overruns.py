"""The longest that a bot thinks, in CPU time and as a share of what it was given. The target is 120%."""

import argparse
import random
import time

import games
from games import bots
from games.bots.kernels import cache
from tests.benchmarks import cpu_clock
from yonder.conformance.playing import random_line

LONGEST_LINE, WARM_UPS = 150, 12


def positions(game, count, rng):
    """Spread over random games, from their first move to their last."""
    found = []
    while len(found) < count:
        line = random_line(game, rng, longest=LONGEST_LINE)
        found += [(state, actor) for state, actor, _ in line if isinstance(actor, int)]
    return [found[n * (len(found) - 1) // max(count - 1, 1)] for n in range(count)]


def longest(game, level, seconds, count):
    rng, times = random.Random(1), []
    chosen = positions(game, count, rng)
    for state, seat in positions(game, WARM_UPS, rng):  # a worker loads code, words and tables only once
        bots.choose(game, state, seat, level, seconds, rng)
    for state, seat in chosen:
        began = time.process_time()
        bots.choose(game, state, seat, level, seconds, rng)
        times.append(time.process_time() - began)
    return max(times)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("slugs", nargs="*", metavar="GAME", help="all, if none is named")
    parser.add_argument("--seconds", type=float, default=0.1, help="for a move")
    parser.add_argument("--positions", type=int, default=40, help="for each game and level")
    parser.add_argument(
        "--level", type=int, choices=bots.LEVELS, action="append", help="all, if none is named"
    )
    asked = parser.parse_args()
    cache.compile_missing()
    cpu_clock.install()
    levels = asked.level or list(bots.LEVELS)
    print("| game |", " | ".join(f"level {level}" for level in levels), f"|\n{'|---' * (len(levels) + 1)}|")
    for game in map(games.load, asked.slugs or games.slugs()):
        shares = (longest(game, level, asked.seconds, asked.positions) / asked.seconds for level in levels)
        print(f"| {game.name} |", " | ".join(f"{share:.0%}" for share in shares), "|", flush=True)


if __name__ == "__main__":
    main()
