"""Computer players for every game, at levels 1 to 5, and analysis by the best of them."""

import random
import time
from dataclasses import replace
from typing import Any

from games import catalog
from games.bots import tactics, thinking
from games.bots.analysis import Analysis, analyse, assess
from games.bots.kernels.cache import prepare
from games.bots.levels import LEVELS
from games.core.game import Game
from games.core.strategy import Instinct

__all__ = ["LEVELS", "Analysis", "analyse", "choose", "prepare", "wants_draw"]

# Against the equal share that a draw gives each side
WORSE, LEVEL = 0.8, 1.08
WINDING_DOWN = 0.0025  # seconds that a search may take to stop
LONG_GAME = 30  # moves of the bot's own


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
    skill, rng, began = LEVELS[level], rng or random.Random(), time.monotonic()
    deadline = began + min(seconds * skill.patience, seconds - min(WINDING_DOWN, seconds / 4))
    if seat not in game.to_move(state):
        return None
    state = game.redraw(state, seat, rng)
    strategy = catalog.kit(game.slug).strategy(game)
    if skill.lapses and strategy.lapses and rng.random() < strategy.lapses:
        offhand = strategy.offhand(state, seat)
        return tactics.winning_move(strategy, state, seat) or (rng.choice(offhand) if offhand else None)
    if isinstance(strategy, Instinct):
        return strategy.choose(state, seat, level, deadline, rng)
    moves = game.legal_moves(state, seat)
    if len(moves) <= 1:
        return next(iter(moves), None)

    careful, checking = skill.careful and not game.has_secrets, time.monotonic()
    if careful and (win := tactics.winning_move(strategy, state, seat)):
        return win
    deadline -= time.monotonic() - checking  # the check at the end takes about as long
    focused, simpler, side = strategy.focus(state, seat)
    blur = max(skill.blur * focused.haze, focused.variety(simpler))
    skill = replace(skill, blur=blur, depths=focused.depths.get(level, skill.depths))
    found = thinking.judge(focused, simpler, side, skill, deadline, rng)
    if not careful or (found.is_hopeless and focused is strategy):
        return found.ranking[0]
    return tactics.first_safe(strategy, state, seat, found.ranking)


def wants_draw(game: Game[Any], state: Any, seat: int, moves_made: int = 0, seconds: float = 0.2) -> bool:
    """A bot takes a draw when it stands worse, or no better in a game that is played out."""
    strategy = catalog.kit(game.slug).strategy(game)
    analysis = assess(strategy, state, seat, time.monotonic() + seconds, random.Random())
    is_played_out = analysis.is_decided or moves_made >= LONG_GAME or game.may_claim(state, seat)
    return analysis.chances * thinking.sides(game) < (LEVEL if is_played_out else WORSE)
