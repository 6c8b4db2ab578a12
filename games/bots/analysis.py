"""The best move and the winning chances in any position, as one seat can know them."""

import time
from contextlib import suppress
from dataclasses import replace
from math import inf
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

from games import catalog
from games.bots import alphabeta, playouts, tactics, thinking
from games.bots.judgement import CERTAIN, OutOfTime, chances_of
from games.bots.levels import LEVELS, STRONGEST
from games.core.game import CHANCE, Game
from games.core.strategy import Evaluation, Instinct, Strategy

SKILL = replace(LEVELS[STRONGEST], blur=0)
REDRAWS, ROLLS = 24, 12
OWN_ENGINE = "Yonder's strongest bot"


class Analysis(NamedTuple):
    move: str | None  # None unless the seat is to move, and has a move
    chances: float  # of a win for the seat's side, from 0 to 1; a draw is an equal share of one
    is_decided: bool = False  # whether the search saw to the end of the game

    @property
    def engine(self) -> str:
        return OWN_ENGINE


class OutsideAnalysis(Analysis):
    """The engine's name is no field, so that every analysis unpacks into three."""

    name: str

    @property
    def engine(self) -> str:
        return self.name


def analyse(
    game: Game[Any], state: Any, seat: int, seconds: float = 1.0, rng: Random | None = None
) -> Analysis:
    """Whoever is to move. Nothing that the seat cannot see changes the answer."""
    if seat not in range(game.seats):
        raise ValueError(f"This game's seats are 0 to {game.seats - 1}, not {seat!r}.")
    strategy, deadline = catalog.kit(game.slug).strategy(game), time.monotonic() + seconds * SKILL.patience
    movers = [mover for mover in game.to_move(state) if isinstance(mover, int)]
    if movers and (opinion := strategy.consult(state, seconds * SKILL.patience)):
        move, lead = (opinion.move, opinion.lead) if seat in movers else (None, -opinion.lead)
        analysis = OutsideAnalysis(move, chances_of(lead, strategy.good_lead, 2), abs(lead) > CERTAIN)
        analysis.name = opinion.engine
        return analysis
    return assess(strategy, state, seat, deadline, rng or Random())


def assess(strategy: Strategy[Any, Any], state: Any, seat: int, deadline: float, rng: Random) -> Analysis:
    """By the bots' own searches."""
    game, sides = strategy.game, thinking.sides(strategy.game)
    if outcome := game.outcome(state):
        return Analysis(None, float(seat in outcome.winners) if outcome.winners else 1 / sides, True)
    state, movers = game.redraw(state, seat, rng), game.to_move(state)
    if isinstance(strategy, Instinct):
        worlds = [game.redraw(state, seat, rng) for _ in range(REDRAWS)]
        chances = fmean(chances_of(strategy.evaluate(one, seat), strategy.good_lead, sides) for one in worlds)
        move = strategy.choose(state, seat, STRONGEST, deadline, rng) if seat in movers else None
        return Analysis(move, chances)
    if game.legal_moves(state, seat):
        return _own_turn(strategy, state, seat, deadline, rng)

    strategy, state, seat = strategy.focus(state, seat)
    game, movers = strategy.game, strategy.game.to_move(state)
    if game.seats == 2 and not game.has_secrets and game.legal_moves(state, 1 - seat):
        theirs = _own_turn(strategy, state, 1 - seat, deadline, rng)
        return Analysis(None, 1 - theirs.chances, theirs.is_decided)
    if isinstance(strategy, Evaluation):
        return Analysis(
            None, chances_of(_awaited_value(strategy, state, seat, deadline), strategy.good_lead, sides)
        )
    if movers == (CHANCE,) and not game.has_secrets:
        return Analysis(None, _after_rolls(strategy, state, seat, deadline, rng))
    return Analysis(None, playouts.judge(strategy, state, seat, SKILL.playouts, deadline, rng).chances)


def _own_turn(strategy: Strategy[Any, Any], state: Any, seat: int, deadline: float, rng: Random) -> Analysis:
    is_open = not strategy.game.has_secrets
    if is_open and (win := tactics.winning_move(strategy, state, seat)):
        return Analysis(win, 1, is_decided=True)
    focused, simpler, side = strategy.focus(state, seat)
    ranking, chances, is_decided = thinking.judge(focused, simpler, side, SKILL, deadline, rng)
    move = tactics.first_safe(strategy, state, seat, ranking) if is_open else ranking[0]
    return Analysis(move, chances, is_decided and focused is strategy)


def _awaited_value(strategy: Evaluation[Any, Any], state: Any, seat: int, deadline: float) -> float:
    """While others move, or before a roll."""
    search, value = alphabeta.Search(strategy, state, seat, True, deadline), strategy.evaluate(state, seat)
    with suppress(OutOfTime):
        for depth in range(1, max(SKILL.depths)):
            horizons, value = search.horizons, search.value(state, depth, -inf, inf, 0)
            if search.horizons == horizons:
                break
    return value


def _after_rolls(strategy: Strategy[Any, Any], state: Any, seat: int, deadline: float, rng: Random) -> float:
    game, chances = strategy.game, []
    for left in range(ROLLS, 0, -1):
        now, rolled = time.monotonic(), game.advance(state, CHANCE, game.roll(state, rng))
        chances.append(assess(strategy, rolled, seat, now + (deadline - now) / left, rng).chances)
        if time.monotonic() > deadline:
            break
    return fmean(chances)
