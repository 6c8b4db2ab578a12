"""Tunes a kernel's evaluation by self-play, and rewrites the numbers in its `weights.py`.

Level 5 plays itself, and the weights are fitted so that the evaluation of a calm position foretells what
the search found there and later, and how the game ended. Run again with the same --log, it adds to those
games. Keep new weights only if they win a duel against the last commit (`make bench-earlier`).
"""

import argparse
import ast
import importlib
import json
import random
import subprocess
import sys
import time
from math import log
from pathlib import Path

import numpy

import games
from games import CHANCE, bots, catalog
from games.bots import analysis, thinking
from games.bots.kernels import cache, host
from games.core.kernel import MOVE_MASK, THREAT
from tests.benchmarks import cpu_clock
from tests.benchmarks.game_log import GameLog
from tests.benchmarks.slopes import Sloped, parts

OPENING_MOVES, OPENING_LEVEL, LONGEST_GAME = 6, 2, 240
SETTLED, SETTLED_MOVES = 0.98, 12  # one side's chances, for so long
ROUNDS = 60
HELD_OUT = 8  # one game in so many only measures the fit


def is_settled(line):
    """The rest of such a game would teach little."""
    return len(line) > OPENING_MOVES + SETTLED_MOVES and all(
        chances is not None and abs(chances - 0.5) > SETTLED - 0.5 for _, chances in line[-SETTLED_MOVES:]
    )


def self_play(strategy, seconds, rng):
    """The moves, each with its mover's chances by the search, and the winners."""
    game, state, line = strategy.game, strategy.game.start(), []
    while (movers := game.to_move(state)) and len(line) < LONGEST_GAME:
        if movers[0] == CHANCE:
            move, chances = game.roll(state, rng), None
        elif game.may_claim(state, movers[0]) or is_settled(line):
            break
        elif len(line) < OPENING_MOVES:
            move, chances = bots.choose(game, state, movers[0], OPENING_LEVEL, 60, rng), None
        else:
            deadline = time.monotonic() + seconds
            (move, *_), chances, *_ = thinking.judge(
                strategy, state, movers[0], analysis.SKILL, deadline, rng
            )
        line.append((move, chances))
        state = game.play(state, movers[0], move)
    outcome = game.outcome(state)
    return {"line": line, "winners": outcome.winners if outcome else ()}


def goals_of(record, foresight):
    """For each move, the mean of its mover's chances from then on, in which later ones count less."""
    line, winners, goals = record["line"], record["winners"], []
    # The seats take turns. Without a winner, the last search stands in for the result.
    goal = float((len(line) - 1) % 2 in winners) if winners else line[-1][1] or 0
    for _, chances in reversed(line):
        goals.append(goal if chances is None else foresight * goal + (1 - foresight) * chances)
        goal = 1 - goals[-1]
    return goals[::-1]


def lessons(strategy, record, foresight):
    """Each board without a threat or a capture to make, and the chances that it should foretell."""
    game, kernel, state = strategy.game, strategy.kernel, strategy.game.start()
    out = host.row(kernel.MOST_MOVES)
    for (move, chances), goal in zip(record["line"], goals_of(record, foresight), strict=True):
        if chances is not None and 0 < chances < 1 and not (board := strategy.pack(state))[THREAT]:
            forcing = {kernel.name(board, one & MOVE_MASK) for one in out[: kernel.moves(board, out, True)]}
            if move not in forcing:
                yield board, goal
        state = game.advance(state, game.to_move(state)[0], move)


class Weights:
    """The numbers in a kernel's `weights.py`, in their order there, but for lines marked as not tuned."""

    def __init__(self, kernel):
        self.module, self.evaluation = (
            sys.modules[f"{kernel.__name__}.{n}"] for n in ("weights", "evaluation")
        )
        self.path = Path(self.module.__file__)
        self.source = self.path.read_text()
        lines, nodes = self.source.split("\n"), self.numbers_in(ast.parse(self.source))
        self.nodes = [node for node in nodes if not lines[node.lineno - 1].endswith("# not tuned")]
        self.values = numpy.array([ast.literal_eval(node) for node in self.nodes], float)

    def numbers_in(self, node):
        if isinstance(node, ast.UnaryOp) or (isinstance(node, ast.Constant) and isinstance(node.value, int)):
            yield node
        else:
            for child in ast.iter_child_nodes(node):
                yield from self.numbers_in(child)

    def source_with(self, texts):
        lines = self.source.split("\n")
        for node, text in reversed(list(zip(self.nodes, texts, strict=True))):
            line = lines[node.lineno - 1]
            lines[node.lineno - 1] = line[: node.col_offset] + text + line[node.end_col_offset :]
        return "\n".join(lines)

    def evaluator(self, values):
        """The kernel's evaluation with these weights. It gives its slopes too."""
        units = numpy.eye(len(values), dtype=numpy.float32)
        vars(self.module)["SLOPED"] = [
            Sloped(float(one), unit) for one, unit in zip(values, units, strict=True)
        ]
        exec(self.source_with(f"SLOPED[{n}]" for n in range(len(values))), vars(self.module))
        return importlib.reload(self.evaluation).evaluate

    def write(self, values):
        self.path.write_text(self.source_with(str(round(value)) for value in values))
        subprocess.run([sys.executable, "-m", "ruff", "format", "--quiet", self.path], check=True)


def linearised(evaluate, taught, count):
    """The evaluations, their slopes and their goals."""
    leads, slopes = numpy.zeros(len(taught)), numpy.zeros((len(taught), count), numpy.float32)
    for index, (board, _) in enumerate(taught):
        leads[index], slopes[index] = parts(evaluate(board))
    return leads, slopes, numpy.array([goal for _, goal in taught])


def fitted(leads, slopes, goals, scale, caution):
    """The change of the weights, by logistic regression. Caution holds back those seldom seen in play."""
    change = numpy.zeros(slopes.shape[1], numpy.float32)
    # With the curve's steepest slope in place of its own, Newton's method cannot overshoot.
    inverse = numpy.linalg.inv(slopes.T @ slopes / 4 + caution * numpy.eye(len(change)))
    for _ in range(ROUNDS):
        misses = goals - (1 + numpy.tanh(scale * (leads + slopes @ change) / 2)) / 2
        change += inverse @ (slopes.T @ misses.astype(numpy.float32) / scale - caution * change)
    return change


def error(leads, goals, scale):
    return 100 * numpy.sqrt(numpy.mean(((1 + numpy.tanh(scale * leads / 2)) / 2 - goals) ** 2))


def arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("slug", metavar="GAME")
    parser.add_argument("--options", default="{}", help="as JSON")
    parser.add_argument("--games", type=int, default=2000, help="in all, with those in the log")
    parser.add_argument("--seconds", type=float, default=0.02, help="for a move")
    parser.add_argument("--caution", type=float, default=100, help="more keeps the weights nearer to the old")
    parser.add_argument("--foresight", type=float, default=0.8, help="0 fits to the search, 1 to the result")
    parser.add_argument("--log", type=Path, required=True, help="a file that keeps the games")
    parser.add_argument("--write", action="store_true", help="else the fit is only measured")
    return parser.parse_args()


def main():
    asked = arguments()
    game = games.load(asked.slug, json.loads(asked.options))
    strategy = catalog.kit(game.slug).strategy(game)
    played = GameLog(asked.log, game=[game.slug, asked.options])
    cache.compile_missing()
    cpu_clock.install()
    for number in range(len(played.games), asked.games):
        played.add(**self_play(strategy, asked.seconds, random.Random(number)))

    taught, held = [], []
    for number, record in enumerate(played.games):
        (taught if number % HELD_OUT else held).extend(lessons(strategy, record, asked.foresight))
    weights, scale = Weights(strategy.kernel), log(3) / strategy.good_lead
    evaluate, count = weights.evaluator(weights.values), len(weights.values)
    change = fitted(*linearised(evaluate, taught, count), scale, asked.caution)
    leads, slopes, goals = linearised(evaluate, held, count)
    print(f"{len(taught)} positions. The error in {len(held)} others, in points of 100:", end=" ")
    print(
        f"{error(leads, goals, scale):.2f} before, {error(leads + slopes @ change, goals, scale):.2f} after."
    )
    if asked.write:
        weights.write(weights.values + change)


if __name__ == "__main__":
    main()
