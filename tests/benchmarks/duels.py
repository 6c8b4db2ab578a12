"""The bots' strength: duels with sides alternating, each score with its 95% confidence interval."""

import argparse
import random
from math import sqrt
from pathlib import Path
from statistics import fmean

import games
from games import bots
from games.bots.kernels import cache
from games.chess import stockfish
from tests.benchmarks.game_log import GameLog
from tests.benchmarks.players import AtRandom, Bot, Child, OpenSpiel, Stockfish, score
from tests.support.playing import has_words

Z = 1.96
AGAINST_OPEN_SPIEL = {"amazons": 85, "dots-and-boxes": 85, "labyrinth": 85, "drop-four": 75}
# The program, its Elo, and the options that make our rules its own
AGAINST_STOCKFISH = {
    "chess": (stockfish.STOCKFISH, 2300, {}),
    "crazyhouse": (stockfish.FAIRY, 2000, {"check": True}),
}


def summary(scores):
    """Wilson's interval, which is on the wide side where there are draws."""
    count, mean = len(scores), fmean(scores)
    middle, scale = mean + Z**2 / (2 * count), 1 + Z**2 / count
    spread = Z * sqrt(mean * (1 - mean) / count + Z**2 / (4 * count**2))
    return f"{100 * mean:.0f}% ({100 * (middle - spread) / scale:.0f}–{100 * (middle + spread) / scale:.0f})"


def duel(game, player, rival, asked):
    players = [[type(one).__name__, one.level, one.seconds] for one in (player, rival)]
    log = GameLog(asked.log, game=game.variant, players=players)
    for number in range(len(log.games), asked.games):
        result = score(game, player, rival, number % 2, random.Random(number))
        log.add(score=result, moves=" ".join(player.heard))
    return [one["score"] for one in log.games[: asked.games]]


def has_luck(game):
    """Fischer Random's draw is the same for both sides."""
    return game.has_chance and game.slug != "chess960"


def timing(player):
    """The mean and the 99th percentile, in ms, of the moves that were played in this run."""
    if not (times := sorted(player.times)):
        return ""
    return f"{1000 * fmean(times):.0f}, {1000 * times[len(times) * 99 // 100]:.0f}"


def peers(game, asked):
    """| game | against | seconds | games | won, drawn, lost | score | target | ms: mean, p99 | theirs |"""
    if game.slug in AGAINST_OPEN_SPIEL:
        name, rival, target = "OpenSpiel", OpenSpiel(asked.seconds or 0.1), AGAINST_OPEN_SPIEL[game.slug]
    elif game.slug in AGAINST_STOCKFISH:
        name, elo, options = AGAINST_STOCKFISH[game.slug]
        if not (program := stockfish.find(name)):
            return [f"{name.title()} is not installed"]
        name, rival, target = f"{name.title()} at {elo}", Stockfish(program, elo, asked.seconds or 0.5), 50
        game = games.load(game.slug, options)
    else:
        return None
    scores = duel(game, player := Bot(5, rival.seconds), rival, asked)
    results = ", ".join(str(scores.count(result)) for result in (1, 0.5, 0))
    return (
        name,
        rival.seconds,
        asked.games,
        results,
        summary(scores),
        f"{target}%",
        timing(player),
        timing(rival),
    )


def solved(game, asked):
    """| game | positions | solved in time | of those, won | won against level 5 |"""
    if game.slug not in ("black-path", "chomp"):
        return None
    rng, player, verdicts, scores = random.Random(1), Bot(5, asked.seconds or 0.1), [], []
    for _ in range(asked.games):
        state, seat, _ = rng.choice(list(careful_line(game, rng)))
        verdicts.append(analysis := bots.analyse(game, state, seat, player.seconds, rng))
        if analysis.is_decided and analysis.chances:
            scores.append(score(game, player, Bot(5, player.seconds / 10), seat, rng, state))
    return asked.games, sum(verdict.is_decided for verdict in verdicts), len(scores), scores.count(1)


def careful_line(game, rng):
    """Random moves that do not lose at once, as a wholly random game ends too soon."""
    state = game.start()
    while movers := game.to_move(state):
        yield state, movers[0], None
        afters = [game.play(state, movers[0], move) for move in game.legal_moves(state, movers[0])]
        state = rng.choice([after for after in afters if game.to_move(after)] or afters)


def floor(game, asked):
    """| game | games | score | target | ms: mean, p99 |"""
    player = Bot(5, asked.seconds or 0.1)
    scores = duel(game, player, Bot(1, player.seconds) if has_words(game) else AtRandom(), asked)
    return (
        asked.games,
        summary(scores),
        "80%" if has_luck(game) and not has_words(game) else "98%",
        timing(player),
    )


def ladder(game, asked, levels=(2, 3, 4, 5)):
    """| game | games a pair | 2 v 1 | 3 v 2 | 4 v 3 | 5 v 4 | target |"""
    pairs = ((Bot(level, asked.seconds or 0.1), Bot(level - 1, asked.seconds or 0.1)) for level in levels)
    scores = [summary(duel(game, *pair, asked)) for pair in pairs]
    return asked.games, *scores, "55%" if has_luck(game) and not has_words(game) else "65%"


def child(game, asked):
    """| game | games | the child won, drew, lost | its score | target |"""
    if has_words(game):
        return None
    scores = duel(game, Child(), Bot(1, asked.seconds or 0.1), asked)
    return asked.games, ", ".join(str(scores.count(result)) for result in (1, 0.5, 0)), summary(scores), "20%"


TABLES = {table.__name__: table for table in (peers, solved, floor, ladder, child)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("slugs", nargs="*", metavar="GAME", help="all, if none is named")
    parser.add_argument("--table", choices=TABLES, action="append", help="all, if none is named")
    parser.add_argument("--games", type=int, default=40, help="in each duel")
    parser.add_argument("--seconds", type=float, help="for a move: 0.1, or 0.5 against Stockfish")
    parser.add_argument("--log", type=Path, help="a file that keeps the games, so that a run can be resumed")
    asked = parser.parse_args()
    cache.compile_missing()
    for table in (TABLES[name] for name in asked.table or TABLES):
        print(f"\n{table.__doc__}\n{'|---' * (table.__doc__.count('|') - 1)}|")
        for game in map(games.load, asked.slugs or games.slugs()):
            if row := table(game, asked):
                print("|", " | ".join(map(str, [game.name, *row])), "|", flush=True)


if __name__ == "__main__":
    main()
