"""Solves small games to the end. What it has proved is kept for later moves and matches."""

import random
import time
from collections.abc import Hashable, Sequence
from contextlib import suppress
from functools import partial
from statistics import fmean
from typing import Any

from games.bots.judgement import OutOfTime
from games.core.strategy import Solvable

MOST_KEPT = 200_000
SNARES_AHEAD = 4  # moves
UNSEEN_HOPE = 0.5

_proved: dict[tuple[str, Hashable], bool] = {}  # whether the mover wins


def winning_move(
    strategy: Solvable[Any, Any], state: Any, seat: int, deadline: float, rng: random.Random
) -> str | None:
    """Any move that wins by force, or None if the position is lost. Raises OutOfTime."""
    if len(_proved) > MOST_KEPT:
        _proved.clear()
    moves = list(strategy.candidates(state, seat))
    rng.shuffle(moves)
    return _first_win(strategy, state, seat, moves, deadline)


def by_snares(
    strategy: Solvable[Any, Any], state: Any, seat: int, deadline: float, rng: random.Random
) -> list[str]:
    """The moves of a lost position, those first after which the winner is likeliest to go wrong."""
    ranking = list(strategy.candidates(state, seat))
    rng.shuffle(ranking)
    with suppress(OutOfTime):
        for depth in range(SNARES_AHEAD):
            hope = partial(_hope, strategy, state, seat, depth, deadline)
            ranking = sorted(ranking, key=hope, reverse=True)
    return ranking


def _hope(
    strategy: Solvable[Any, Any], state: Any, seat: int, depth: int, deadline: float, move: str
) -> float:
    """The odds that the other, who is winning but picks blindly, errs in this answer or the next `depth`."""
    game, other = strategy.game, 1 - seat
    if not game.to_move(after := game.advance(state, seat, move)):
        return -1
    odds = []
    for reply in strategy.candidates(after, other):
        if outcome := game.outcome(answered := game.advance(after, other, reply)):
            if other in outcome.winners:
                return 0  # nobody overlooks that
            odds.append(1.0)
        elif not _first_win(strategy, after, other, [reply], deadline):
            odds.append(1.0)
        elif depth:
            onward = partial(_hope, strategy, answered, seat, depth - 1, deadline)
            odds.append(max(0, *map(onward, strategy.candidates(answered, seat))))
        else:
            odds.append(UNSEEN_HOPE)
    return fmean(odds)


def _first_win(
    strategy: Solvable[Any, Any], state: Any, seat: int, moves: Sequence[str], deadline: float
) -> str | None:
    """All moves get a look before any gets a search, as one that is known to win saves them all."""
    if time.monotonic() > deadline:
        raise OutOfTime
    game, unknown = strategy.game, []
    for move in moves:
        if outcome := game.outcome(after := game.advance(state, seat, move)):
            if seat in outcome.winners:
                return move
            continue
        key = game.slug, strategy.key(after)
        if (is_refuted := _proved.get(key)) is None and (is_refuted := strategy.mover_wins(after)) is None:
            unknown.append((move, after, key))
        elif not is_refuted:
            return move
    for move, after, key in unknown:
        if key not in _proved:
            replies = strategy.candidates(after, 1 - seat)
            _proved[key] = _first_win(strategy, after, 1 - seat, replies, deadline) is not None
        if not _proved[key]:
            return move
    return None
