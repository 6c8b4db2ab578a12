"""Computer players for every game, at levels 1 to 5."""

import random
import time
from typing import Any

from games import catalog
from games.bots import alphabeta, playouts, tactics
from games.bots.levels import LEVELS
from games.core.game import Game
from games.core.strategy import Evaluation, Instinct

__all__ = ["LEVELS", "choose", "wants_draw"]

BEHIND = -120


def choose(
    game: Game[Any],
    state: Any,
    seat: int,
    level: int = 5,
    seconds: float = 1.0,
    rng: random.Random | None = None,
) -> str | None:
    """A move for the seat, or None if it has none to make."""
    if level not in LEVELS:
        raise ValueError(f"A bot's level is {min(LEVELS)} to {max(LEVELS)}, not {level!r}.")
    skill, rng = LEVELS[level], rng or random.Random()
    deadline = time.monotonic() + seconds * skill.patience
    if seat not in game.to_move(state):
        return None
    state = game.redraw(state, seat, rng)
    strategy = catalog.kit(game.slug).strategy(game)
    if isinstance(strategy, Instinct):
        return strategy.choose(state, seat, level, deadline, rng)
    moves = game.legal_moves(state, seat)
    if len(moves) <= 1:
        return next(iter(moves), None)

    careful = skill.careful and not game.has_secrets
    if careful and (win := tactics.winning_move(game, state, seat)):
        return win
    strategy, simpler, side = strategy.focus(state, seat)
    if isinstance(strategy, Evaluation):
        ranking = alphabeta.rank(strategy, simpler, side, skill, deadline, rng)
    else:
        ranking = playouts.rank(strategy, simpler, side, skill, deadline, rng)
    if careful:
        return tactics.first_safe(game, state, seat, list(dict.fromkeys([*ranking, *moves])))
    return ranking[0]


def wants_draw(game: Game[Any], state: Any, seat: int) -> bool:
    """A bot takes a draw when it can tell that it stands worse."""
    strategy, state, seat = catalog.kit(game.slug).strategy(game).focus(state, seat)
    return isinstance(strategy, Evaluation) and strategy.evaluate(state, seat) < BEHIND
