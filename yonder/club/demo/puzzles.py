"""Exercises that take no search to make, for the demo."""

from random import Random

from games import catalog, lines
from games.lines import Step
from records.exercises.exercise import Branch, Exercise
from records.exercises.judging import wins

TRIES, LONGEST = 20, 200  # random games, and moves of each


def win_at_once(slug: str, rng: Random) -> Exercise | None:
    """A position from random play in which one of several moves wins, and no other does."""
    game = catalog.load(slug)
    for _ in range(TRIES):
        state, line = game.start(), list[Step]()
        while len(line) < LONGEST and (movers := game.to_move(state)):
            if isinstance(seat := movers[0], int):
                moves = game.legal_moves(state, seat)
                winning = [move for move in moves if wins(game, game.play(state, seat, move), seat)]
                if len(winning) == 1 and len(moves) > 2:
                    answer = [Branch(None, seat, winning[0])]
                    return Exercise(
                        slug, game.options, game.rules_version, line, seat, answer, "Win at once."
                    )
            step, state = lines.take(
                game, state, rng.choice(moves) if isinstance(seat, int) else lines.DRAW, seat
            )
            line.append(step)
    return None
