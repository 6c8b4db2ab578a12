"""One-move checks that hold however little time the search had."""

from collections.abc import Iterator, Sequence
from typing import Any

from games.bots.kernels import host
from games.core.strategy import Kernelled, Strategy


def finishers(strategy: Strategy[Any, Any], state: Any, seat: int) -> Sequence[str]:
    """The kernel knows them, unless the game is searched as another."""
    if isinstance(strategy, Kernelled) and strategy.focus(state, seat)[0] is strategy:
        return host.finishers(strategy, state, seat)
    return strategy.finishers(state, seat)


def winning_move(strategy: Strategy[Any, Any], state: Any, seat: int) -> str | None:
    game = strategy.game
    if seat not in game.to_move(state):
        return None
    for move in finishers(strategy, state, seat):
        outcome = game.outcome(game.advance(state, seat, move))
        if outcome and seat in outcome.winners:
            return move
    return None


def first_safe(strategy: Strategy[Any, Any], state: Any, seat: int, ranking: Sequence[str]) -> str:
    """The best move that neither loses nor lets an opponent win at once; else one that they might miss."""
    game = strategy.game

    def every_move() -> Iterator[str]:
        yield from ranking
        ranked = set(ranking)
        yield from (move for move in game.legal_moves(state, seat) if move not in ranked)

    # An opponent who can win already, on another board, cannot be stopped from this one.
    opponents = [
        s for s in range(game.seats) if s not in game.team(seat) and not winning_move(strategy, state, s)
    ]
    risky = []
    for move in every_move():
        after = game.advance(state, seat, move)
        outcome = game.outcome(after)
        if outcome and outcome.winners and seat not in outcome.winners:
            continue
        if not any(winning_move(strategy, after, opponent) for opponent in opponents):
            return move
        risky.append(move)
    return (risky or ranking)[0]
