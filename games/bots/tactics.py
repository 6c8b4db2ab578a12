"""One-move checks that hold however little time the search had."""

from collections.abc import Sequence
from typing import Any

from games.core.game import Game


def winning_move(game: Game[Any], state: Any, seat: int) -> str | None:
    for move in game.legal_moves(state, seat):
        outcome = game.outcome(game.play(state, seat, move))
        if outcome and seat in outcome.winners:
            return move
    return None


def first_safe(game: Game[Any], state: Any, seat: int, ranking: Sequence[str]) -> str:
    """The best move that neither loses nor lets an opponent win at once; else one that they might miss."""
    # An opponent who can win already, on another board, cannot be stopped from this one.
    opponents = [
        s for s in range(game.seats) if s not in game.team(seat) and not winning_move(game, state, s)
    ]
    risky = []
    for move in ranking:
        after = game.play(state, seat, move)
        outcome = game.outcome(after)
        if outcome and outcome.winners and seat not in outcome.winners:
            continue
        if not any(winning_move(game, after, opponent) for opponent in opponents):
            return move
        risky.append(move)
    return (risky or ranking)[0]
