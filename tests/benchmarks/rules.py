"""For each game at its largest: the time to list a position's moves, and to replay a long match."""

import random
import time
from statistics import mean

import games
from games import CHANCE, catalog
from games.core.options import Number
from records.log import Log
from tests.support.playing import Sitting, random_line

POSITIONS, SHORT, LONG = 1000, 500, 4000


def largest(slug):
    declared = catalog.kit(slug).rules.declared_options
    return {o.name: o.values[-1] for o in declared if isinstance(o, Number) and o.default is not None}


def best_ms(work, tries=3):
    """The least of a few tries, which leaves out the machine's other work."""
    times = []
    for _ in range(tries):
        began = time.perf_counter()
        work()
        times.append(1000 * (time.perf_counter() - began))
    return min(times)


def listing_times(game, rng):
    times = []
    while len(times) < POSITIONS:
        for state, actor, _ in random_line(game, rng):
            if actor != CHANCE:
                times.append(best_ms(lambda state=state, actor=actor: game.legal_moves(state, actor)))
    return times


def long_match(slug, rng):
    """Random moves. One that would end the game is not played; a few are taken back instead."""
    sitting = Sitting(slug, largest(slug), clock={"initial": 3600, "increment": 5})
    game = sitting.game
    while sitting.match.seq < LONG:
        state, seat = sitting.match.state, rng.choice(sitting.match.seats_to_move)
        moves = list(game.legal_moves(state, seat))
        rng.shuffle(moves)
        if move := next((move for move in moves if goes_on(game, game.play(state, seat, move))), None):
            sitting.move(seat, move)
            continue
        for _ in range(10):
            if "offer_takeback" in sitting.seen_by(seat)["actions"]:
                sitting.agree(seat, "takeback")
    return sitting.events


def goes_on(game, state):
    if CHANCE in game.to_move(state):
        return all(
            goes_on(game, game.play(state, CHANCE, game.roll(state, random.Random(n)))) for n in range(30)
        )
    return not game.outcome(state)


def main():
    growth_title = f"an event, against one of the first {SHORT}"
    print(f"| game | list moves: mean | slowest | replay {LONG:,} events | {growth_title} |")
    print("|---|---|---|---|---|")
    for slug in games.slugs():
        rng, game = random.Random(1), games.load(slug, largest(slug))
        times, events = listing_times(game, rng), long_match(slug, rng)
        short, long = (best_ms(lambda part=events[:count]: Log(part), tries=5) for count in (SHORT, LONG))
        growth = (long / LONG) / (short / SHORT)
        print(
            f"| {game.name} | {mean(times):.3f} ms | {max(times):.3f} ms | {long:.0f} ms | {growth:.2f} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
