"""`python -m tests.games.pin SLUG` writes a new game's pinned record. It never replaces one."""

import random
import sys

import games
from games import bots, catalog
from tests.support.playing import Sitting


def pin(slug):
    clock = None if games.load(slug).is_race else {"initial": 7200, "increment": 5}
    rng, sitting = random.Random(1), Sitting(slug, seed=bytes(range(32)), clock=clock)
    while not sitting.match.over:
        seat = rng.choice(sitting.match.seats_to_move)
        if move := bots.choose(sitting.game, sitting.match.state, seat, 1 + 2 * (seat % 2), 0.2, rng):
            sitting.move(seat, move)
            sitting.judge()
            if sitting.match.seq in (7, 8) and "offer_takeback" in sitting.seen_by(seat)["actions"]:
                sitting.agree(seat, "takeback")
        sitting.wait(rng.uniform(0.5, 5))
    with (catalog.kit(slug).folder / "pinned.json").open("xb") as file:
        file.write(sitting.export())


if __name__ == "__main__":
    pin(sys.argv[1])
