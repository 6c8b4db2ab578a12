"""`python -m tests.games.pin SLUG` writes a new game's pinned record. It never replaces one."""

import random
import sys

from games import bots, catalog
from tests.support.playing import Sitting


def pin(slug):
    rng, sitting = (
        random.Random(1),
        Sitting(slug, seed=bytes(range(32)), clock={"initial": 7200, "increment": 5}),
    )
    while not sitting.match.over:
        movers = [s for s in sitting.match.seats_to_move if sitting.game.legal_moves(sitting.match.state, s)]
        seat = rng.choice(movers)
        sitting.wait(rng.uniform(0.5, 5))
        sitting.move(seat, bots.choose(sitting.game, sitting.match.state, seat, 1 + 2 * (seat % 2), 0.2, rng))
        if sitting.match.seq == 7 and "offer_takeback" in sitting.seen_by(seat)["actions"]:
            sitting.agree(seat, "takeback")
    with (catalog.kit(slug).folder / "pinned.json").open("xb") as file:
        file.write(sitting.export())


if __name__ == "__main__":
    pin(sys.argv[1])
