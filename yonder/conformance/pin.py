"""A pinned record is a finished match that is kept with its game, so that a change to its replay shows."""

import random
from pathlib import Path

import games
from games import bots, catalog
from yonder.conformance.sitting import Sitting

MOST_TRIES = 20_000


def path_of(slug: str, version: int) -> Path:
    return catalog.kit(slug).folder / ("pinned.json" if version == 1 else f"pinned-{version}.json")


def record(slug: str) -> bytes:
    """Of a match between bots, with a takeback if the game allows one."""
    clock = None if games.load(slug).is_race else {"initial": 7200, "increment": 5}
    rng, sitting = random.Random(1), Sitting(slug, seed=bytes(range(32)), clock=clock)
    for _ in range(MOST_TRIES):
        if sitting.match.over:
            return sitting.export()
        seat = rng.choice(sitting.match.seats_to_move)
        if move := bots.choose(sitting.game, sitting.match.state, seat, 1 + 2 * (seat % 2), 0.2, rng):
            sitting.move(seat, move)
            sitting.judge()
            if sitting.match.seq in (7, 8) and "offer_takeback" in sitting.seen_by(seat)["actions"]:
                sitting.agree(seat, "takeback")
        sitting.wait(rng.uniform(0.5, 5))
    raise AssertionError(f"A match between bots did not end in {MOST_TRIES:,} moves.")
