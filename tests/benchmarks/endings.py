"""Whether level 5, in a second of CPU time, finds each short forced win in the endings of real tafl games."""

import csv
import time
from random import Random

from games import bots, catalog
from games.bots.judgement import WIN
from games.bots.kernels import cache, host
from games.tafl.strategy import TaflStrategy
from tests.benchmarks import cpu_clock
from tests.support.shared import sample

LONGEST = 5  # plies, which are three moves of the winner's


def endings(rules):
    """The winner's last three positions in each game that ended on the board."""
    game = catalog.load_lenient("tafl", {"rules": rules})
    for number, (moves, *_) in enumerate(csv.reader(sample(f"tafl/{rules}.csv").decode().splitlines()), 1):
        states = [game.start()]
        for written in moves.removesuffix("timeout").split():
            states.append(game.play(states[-1], states[-1].turn, written.split("x")[0]))
        if states[-1].outcome and states[-1].outcome.reason != "third repetition":
            yield from (
                (game, number, state) for state in states[-2 : -2 - LONGEST : -2] if not state.outcome
            )


def wins(game, state, moves):
    """By a search that leaves out no move. Its last ply shows whether the loser can move at all."""
    search = host.Search(TaflStrategy(game), state, state.turn, careful=False, deadline=float("inf"))
    enough = WIN - LONGEST - 1
    return any(
        search.value_after(move, depth, enough) > enough for depth in (1, 3, LONGEST) for move in moves
    )


def main():
    cache.compile_missing()
    cpu_clock.install()
    print("| rules | positions | forced wins | found | slowest, s |\n|---|---|---|---|---|")
    for rules in "copenhagen", "brandubh":
        count, found, missed, slowest = 0, 0, [], 0
        for game, number, state in endings(rules):
            began = time.process_time()
            move = bots.choose(game, state, state.turn, 5, 1, Random(number))
            count, slowest = count + 1, max(slowest, time.process_time() - began)
            if wins(game, state, [move]):
                found += 1
            elif wins(game, state, game.legal_moves(state, state.turn)):
                missed.append(f"Game {number}: {move} in {game.write_position(state)}")
        print(
            f"| {rules} | {count} | {found + len(missed)} | {found} | {slowest:.2f} |",
            *missed,
            sep="\n",
            flush=True,
        )


if __name__ == "__main__":
    main()
