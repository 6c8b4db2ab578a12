"""Solves small games to the end. What it has proved is kept for later moves and matches."""

import random
import time
from collections.abc import Hashable, Sequence
from contextlib import suppress
from typing import Any

from games.bots.judgement import OutOfTime
from games.core.strategy import Solvable

MOST_KEPT = 200_000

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
    """The moves of a lost position, those first to which the largest share of answers is wrong."""
    game, other, snares = strategy.game, 1 - seat, dict.fromkeys(strategy.candidates(state, seat), -1.0)
    with suppress(OutOfTime):
        for move in snares:
            after = game.advance(state, seat, move)
            replies = strategy.candidates(after, other) if game.to_move(after) else ()
            if plausible := [reply for reply in replies if game.to_move(game.advance(after, other, reply))]:
                wrong = sum(not _first_win(strategy, after, other, [reply], deadline) for reply in plausible)
                snares[move] = wrong / len(plausible) + rng.random() / 100
    return sorted(snares, key=snares.__getitem__, reverse=True)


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
