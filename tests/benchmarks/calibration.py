"""Fits each game's winning chances to how its games of self-play ended, and measures their error.

Copy each fitted lead to the game's `strategy.py`, under the name that the table gives.
Run again with the same --log, it adds to those games.
"""

import argparse
import random
import time
from collections import defaultdict
from pathlib import Path

import numpy

import games
from games import bots, catalog
from games.bots import analysis, thinking
from games.bots.kernels import cache
from games.core.strategy import Solvable
from tests.benchmarks import cpu_clock
from tests.benchmarks.game_log import GameLog
from tests.benchmarks.players import Bot, race, take_turns

OPENING_MOVES, OPENING_LEVEL = 4, 2
LONGEST_WITHOUT_CHANCE = 400  # moves, after which a game is a draw
MOST_SEATS = 4
ANALYSES = 12  # in each game
FOLDS, BINS = 5, 10
STRETCHES = 2 ** numpy.linspace(-4, 4, 129)  # of the present lead
OTHER_OPTIONS = {"crazyhouse": [{"check": True}]}


class Witness(Bot):
    """Plays all seats, and keeps the positions. It opens weakly, so that the games differ."""

    def __init__(self, seconds):
        super().__init__(5, seconds)
        self.states = []

    def choose(self, game, state, seat, rng):
        self.states.append(state)
        level = self.level if len(self.states) > OPENING_MOVES else OPENING_LEVEL
        return bots.choose(game, state, seat, level, self.seconds, rng)


def families(slugs):
    """The variants that share a fitted number, by a name for them."""
    found = defaultdict(list)
    for slug in slugs:
        kit = catalog.kit(slug)
        name = next(one.rules.name for one in catalog.kits().values() if one.strategy is kit.strategy)
        variants = [{}, *(preset.options for preset in kit.rules.presets), *OTHER_OPTIONS.get(slug, [])]
        variants += [{"players": count} for count in kit.rules.seat_counts()[1:] if count <= MOST_SEATS]
        for game in (games.load(slug, options) for options in variants):
            found[f"{name}, 3 or 4 seats" if thinking.sides(game) > 2 else name].append(game)
    return found


def lead_of(game, constant):
    strategy = catalog.kit(game.slug).strategy(game)
    if game.teams:
        strategy = strategy.focus(game.start(), 0)[0]
    return getattr(strategy, constant)


def forecasts(game, state, seconds, rng):
    """Each side's chances, by the constant that scales them. Of two sides, only one is asked."""
    strategy, sides = catalog.kit(game.slug).strategy(game), thinking.sides(game)

    def own(seat):
        return analysis.assess(strategy, state, seat, time.monotonic() + seconds, rng).chances

    if sides > 2:
        return {"good_lead_among_many": [own(seat) for seat in range(sides)]}
    found = {"good_lead": own(seat := rng.randrange(game.seats))}
    if strategy.consult(state, 0):
        found["good_outside_lead"] = bots.analyse(game, state, seat, seconds, rng).chances
    return {name: [one, 1 - one] if seat in game.team(0) else [1 - one, one] for name, one in found.items()}


def self_play(game, asked, rng):
    began, player, sides = time.process_time(), Witness(asked.seconds), thinking.sides(game)
    limits = {} if game.has_chance else {"longest": LONGEST_WITHOUT_CHANCE}
    end = (race if game.is_race else take_turns)(game, game.start(), [player] * game.seats, rng, **limits)
    winners = outcome.winners if (outcome := game.outcome(end)) else ()
    wins = [not winners or team[0] in winners for team in game.teams or [(s,) for s in range(sides)]]
    states, told = player.states[OPENING_MOVES:], defaultdict(list)
    for state in rng.sample(states, min(len(states), ANALYSES // (sides if sides > 2 else 1))):
        for constant, chances in forecasts(game, state, asked.look, rng).items():
            told[constant].append(chances)
    return {
        "result": [win / sum(wins) for win in wins],
        "forecasts": told,
        "leads": {constant: lead_of(game, constant) for constant in told},
        "cost": time.process_time() - began,
    }


def rescaled(record, constant, lead):
    """The chances that another lead would have given, by position and side."""
    weights = (numpy.array(record["forecasts"][constant]) + 1e-12) ** (record["leads"][constant] / lead)
    return weights / weights.sum(axis=1, keepdims=True)


def misses(record, constant, lead):
    return ((rescaled(record, constant, lead) - record["result"]) ** 2).mean()


def held_out(records, constant, leads):
    """The lead with the least Brier score, and each game's chances by a lead fitted without its fold."""
    errors = numpy.array([[misses(record, constant, lead) for lead in leads] for record in records])
    folds = numpy.arange(len(records)) % FOLDS
    fits = [leads[errors[folds != fold].sum(axis=0).argmin()] for fold in range(FOLDS)]
    chances = [rescaled(record, constant, fits[fold]) for record, fold in zip(records, folds, strict=True)]
    return leads[errors.sum(axis=0).argmin()], chances


def paired(records, chances):
    """A row for each side in each position: its chances, an equal share, and its result."""
    return numpy.array(
        [
            (one, 1 / len(sides), result)
            for record, positions in zip(records, chances, strict=True)
            for sides in positions
            for one, result in zip(sides, record["result"], strict=True)
        ]
    )


def errors_of(pairs):
    """The expected calibration error in points of 100, the Brier score, and that of equal shares."""
    chances, shares, results = pairs.T
    bins = numpy.minimum(chances * BINS, BINS - 1).astype(int)
    gap = numpy.abs(numpy.bincount(bins, chances - results)).sum() / len(pairs)
    return f"{100 * gap:.1f}", *(f"{((one - results) ** 2).mean():.3f}" for one in (chances, shares))


def report(name, game, records):
    """Prints a row for each constant, and gives the held-out pairs."""
    for constant in sorted({constant for record in records for constant in record["forecasts"]}):
        told, now = [one for one in records if constant in one["forecasts"]], lead_of(game, constant)
        is_solved = issubclass(catalog.kit(game.slug).strategy, Solvable)  # so no lead comes into it
        lead, chances = held_out(told, constant, [now] if is_solved else now * STRETCHES)
        before = errors_of(paired(told, [rescaled(one, constant, now) for one in told]))[0]
        off = numpy.mean([abs(sum(sides) - 1) for one in told for sides in one["forecasts"][constant]])
        row = name, constant, len(told), f"{now:.0f}", before, f"{lead:.0f}"
        print("|", " | ".join(map(str, [*row, *errors_of(pairs := paired(told, chances))])), end=" ")
        print(f"| {100 * off:.1f} |", flush=True)
        yield pairs


def arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("slugs", nargs="*", metavar="GAME", help="all, if none is named")
    parser.add_argument("--games", type=int, default=400, help="the most for a row, with those in the log")
    parser.add_argument("--budget", type=float, default=120, help="seconds of CPU time for a row, likewise")
    parser.add_argument("--seconds", type=float, default=0.005, help="for a move; tafl needs 0.015")
    parser.add_argument("--look", type=float, default=0.02, help="seconds for an analysis")
    parser.add_argument("--log", type=Path, required=True, help="a file that keeps the games")
    return parser.parse_args()


def main():
    asked, pairs = arguments(), []
    cache.compile_missing()
    cpu_clock.install()
    print("| game | constant | games | now | its error | fitted | its error | Brier |", end="")
    print(f" by equal shares | sum's distance from 100 |\n{'|---' * 10}|")
    for name, variants in families(asked.slugs or games.slugs()).items():
        log = GameLog(asked.log, name=name)
        for count in range(len(log.games), asked.games):
            if sum(one["cost"] for one in log.games) >= asked.budget:
                break
            log.add(**self_play(variants[count % len(variants)], asked, random.Random(count)))
        pairs += report(name, variants[0], log.games)
    print("All together: error {}, Brier {}, by equal shares {}".format(*errors_of(numpy.vstack(pairs))))


if __name__ == "__main__":
    main()
