"""A deeper look at a mistake: whether it was one, and which moves an exercise on it must accept."""

from random import Random
from typing import Any

from games import Game, catalog
from games.bots import analyse
from records.exercises.judging import wins
from yonder.reviews.engine.judging import FLAWS, GLANCE, STUDY, Look, worth

DEEP = Look(1.5, 36)
MOST_ANSWERS = 3
MOST_MOVES = 300  # of a position, each of which gets a share of SCREENING
SCREENING = 3  # seconds
LEAST_RIVALS, MOST_RIVALS = 3, 10  # the moves that get a second look


def examine(game: Game[Any], state: Any, seat: int, mistake: str) -> dict[str, Any]:
    """`answers` has the best move first, and is empty if the position makes no fair exercise."""
    gravity, deep = catalog.kit(game.slug).strategy.gravity, DEEP.stretched()
    best = analyse(game, state, seat, deep.seconds, Random(0)).move
    if best is None or best == mistake:
        return {"answers": []}
    chances, left = (worth(game, state, seat, move, deep) for move in (best, mistake))
    if gravity * (chances - left) < FLAWS["mistake"]:
        return {"answers": []}
    others = [move for move in game.legal_moves(state, seat) if move not in (best, mistake)]
    if len(others) < MOST_MOVES and best in game.legal_moves(state, seat):
        answers = _about_as_good(game, state, seat, best, others, chances)
    else:  # too many to weigh, or words, which are not listed. Any win at once solves an exercise.
        answers = [best] if wins(game, game.play(state, seat, best), seat) else []
    reply = _reply(game, game.play(state, seat, mistake), seat) if answers else None
    return {"answers": answers, "chances": round(chances, 3), "left": round(left, 3), "reply": reply}


def _about_as_good(
    game: Game[Any], state: Any, seat: int, best: str, others: list[str], chances: float
) -> list[str]:
    """Nothing if they are many, or if too many moves look good at first for each to be searched."""
    gravity = catalog.kit(game.slug).strategy.gravity

    def loss(move: str, look: Look) -> float:
        return gravity * (chances - worth(game, state, seat, move, look.stretched()))

    quick = GLANCE._replace(seconds=min(GLANCE.seconds, SCREENING / max(1, len(others))))
    answers = [best]
    for place, (first_loss, move) in enumerate(sorted((loss(move, quick), move) for move in others)):
        if place >= LEAST_RIVALS and first_loss >= FLAWS["mistake"]:
            break
        if place == MOST_RIVALS:
            return []
        if loss(move, STUDY._replace(worlds=DEEP.worlds)) < FLAWS["inaccuracy"]:
            answers.append(move)
        if len(answers) > MOST_ANSWERS:
            return []
    return answers


def _reply(game: Game[Any], state: Any, seat: int) -> str | None:
    """What an opponent can answer, unless that would tell a secret."""
    movers = game.to_move(state)
    if game.has_secrets or len(movers) != 1 or not isinstance(movers[0], int) or movers[0] in game.team(seat):
        return None
    move = analyse(game, state, movers[0], STUDY.seconds).move
    return move and game.describe(state, movers[0], move)
