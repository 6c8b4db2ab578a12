"""Plays games and matches without any service."""

from yonder.conformance import sitting
from yonder.conformance.playing import has_words, random_line, routes
from yonder.conformance.sitting import NEW_YEAR

__all__ = ["NEW_YEAR", "Sitting", "has_words", "perft", "play", "random_line", "routes"]


def play(game, moves, state=None):
    """The state after some moves, each made by the first who is to move."""
    state = game.start() if state is None else state
    for move in moves.split():
        state = game.play(state, game.to_move(game.reopened(state))[0], move)
    return state


def perft(game, state, depth):
    if not (movers := game.to_move(state)):
        return 0
    moves = game.legal_moves(state, movers[0])
    return (
        len(moves)
        if depth == 1
        else sum(perft(game, game.play(state, movers[0], m), depth - 1) for m in moves)
    )


class Sitting(sitting.Sitting):
    """Of Drop Four, where the game does not matter."""

    def __init__(self, slug="drop-four", *arguments, **terms):
        super().__init__(slug, *arguments, **terms)
