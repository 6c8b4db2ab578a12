"""Level 5 against itself as an earlier commit had it, at equal CPU time, in a game of two seats in turn.

Each opening is played from both sides. Run again with the same --log, it goes on where it stopped.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

import games
from games import CHANCE, bots
from games.bots.kernels import cache
from tests.benchmarks import cpu_clock
from tests.benchmarks.duels import summary
from tests.benchmarks.game_log import GameLog
from tests.benchmarks.players import Bot, Player, score

OPENING_MOVES, OPENING_LEVEL = 4, 3


class Earlier(Player):
    def __init__(self, process):
        super().__init__()
        self.process, self.opening = process, []

    def begin(self, game):
        self.is_new, self.unheard = True, [*self.opening]

    def hear(self, move):
        self.unheard.append(move)

    def choose(self, game, state, seat, rng):
        print(json.dumps([self.is_new, self.unheard]), file=self.process.stdin, flush=True)
        self.is_new, self.unheard = False, []
        return self.process.stdout.readline().strip() or sys.exit("The earlier bot has failed.")


def opening(game, rng):
    """A few moves by a weaker level, so that the games differ, and the state after them."""
    state, moves = game.start(), []
    for _ in range(OPENING_MOVES):
        actor = game.to_move(state)[0]
        is_chance = actor == CHANCE
        moves.append(
            game.roll(state, rng) if is_chance else bots.choose(game, state, actor, OPENING_LEVEL, 60, rng)
        )
        state = game.play(state, actor, moves[-1])
    return moves, state


def arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit")
    parser.add_argument("slug", metavar="GAME")
    parser.add_argument("--options", default="{}", help="as JSON")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seconds", type=float, default=0.1, help="for a move")
    parser.add_argument("--longest", type=int, default=400, help="moves, after which a game is a draw")
    parser.add_argument("--log", type=Path, required=True, help="a file that keeps the results")
    return parser.parse_args()


def main():
    asked = arguments()
    game = games.load(asked.slug, json.loads(asked.options))
    duel = [asked.commit, asked.slug, asked.options, asked.seconds]
    log = GameLog(asked.log, duel=duel)
    cache.compile_missing()
    cpu_clock.install()
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", asked.commit, "games"])
        subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
        command = [sys.executable, Path(__file__).with_name("earlier_bot.py"), *map(str, duel[1:])]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        with subprocess.Popen(
            command, cwd=folder, env=os.environ | {"PYTHONPATH": folder}, **pipes
        ) as process:
            player, rival = Bot(5, asked.seconds), Earlier(process)
            for number in range(len(log.games), asked.games):
                rival.opening, state = opening(game, random.Random(number // 2))
                rng = random.Random(number)
                result = score(game, player, rival, number % 2, rng, state, longest=asked.longest)
                log.add(score=result, moves=" ".join(rival.opening + player.heard))
    scores = [one["score"] for one in log.games]
    results = ", ".join(str(scores.count(result)) for result in (1, 0.5, 0))
    print(f"{game.name}: won, drawn, lost {results}; {summary(scores)}")
    print(f"As {game.sides[0]}: {summary(scores[::2])}")


if __name__ == "__main__":
    main()
