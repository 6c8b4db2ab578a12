"""Answers each line of JSON with level 5's move. `earlier.py` runs it on an earlier commit's `games`."""

import json
import sys

import cpu_clock  # beside this file, as that commit may lack it

import games
from games import bots
from games.bots.kernels import cache


def main(slug, options, seconds):
    cache.compile_missing()
    cpu_clock.install()
    game = games.load(slug, json.loads(options))
    for line in sys.stdin:
        is_new, moves = json.loads(line)
        if is_new:
            state = game.start()
        for move in moves:
            state = game.play(state, game.to_move(state)[0], move)
        print(bots.choose(game, state, game.to_move(state)[0], 5, float(seconds)), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
