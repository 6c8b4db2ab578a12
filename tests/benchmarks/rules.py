"""For each game at its largest: the time to list a position's moves, and to replay a long match."""

import random
import time
from functools import partial
from statistics import mean, quantiles

import games
from games import CHANCE, catalog
from games.core.options import Number
from records.log import Log
from tests.support.playing import Sitting, has_words, random_line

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
    """Each position is timed before anything else has listed its moves."""
    times = []
    while len(times) < POSITIONS:
        for state, actor, move in random_line(game, rng):
            after = game.play(state, actor, move)
            for seat in (mover for mover in game.to_move(after) if isinstance(mover, int)):
                times.append(best_ms(partial(game.legal_moves, after, seat), tries=1))
    return times


def long_match(slug, rng):
    """Random moves. One that would end the game is not played; a few are taken back instead."""
    sitting = Sitting(slug, largest(slug), clock={"initial": 3600, "increment": 5})
    game = sitting.game
    if has_words(game):  # the letters run out
        list(sitting.play_at_random(rng, LONG))
    while sitting.match.seq < LONG and not sitting.match.over and not has_words(game):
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
    print("| game | list moves: mean | p99 | slowest | events | replay | growth |")
    print("|---|---|---|---|---|---|---|")
    for slug in games.slugs():
        rng, game = random.Random(1), games.load(slug, largest(slug))
        times = listing_times(game, rng)
        events = long_match(slug, rng)[:LONG]
        short, long = (best_ms(lambda part=part: Log(part), tries=5) for part in (events[:SHORT], events))
        growth = f"{(long / len(events)) / (short / SHORT):.2f}" if len(events) == LONG else ""
        listing = [f"{ms:.2f} ms" for ms in (mean(times), quantiles(times, n=100)[-1], max(times))]
        cells = [game.name, *listing, f"{len(events):,}", f"{long:.0f} ms", growth]
        print("|", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
