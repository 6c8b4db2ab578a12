"""The best words that were there for the taking, in a race."""

from contextlib import suppress
from heapq import nlargest
from typing import Any

from games import REFEREE, Game, IllegalMove, catalog, lines
from games.core.claims import VALID

MOST = 40  # for each seat, in one position


def on_offer(game: Game[Any], state: Any) -> dict[str, Any]:
    while game.pending(state) and game.to_move(state):
        state = lines.take(game, state, lines.DRAW, REFEREE)[1]
    finder, words = catalog.kit(game.slug).word_finder, []
    moves = list(finder(game, state)) if finder else []
    for seat in range(game.seats):
        offered = []
        for move in moves:
            with suppress(IllegalMove):
                offered.append(_weighed(game, state, seat, move))
        words += nlargest(MOST, offered, key=lambda word: word["points"])
    return {"words": words}


def best_for(game: Game[Any], state: Any, seat: int) -> str | None:
    """Claims that wait may yet fail, so the word must be legal before their verdicts too."""
    for word in on_offer(game, state)["words"]:
        with suppress(IllegalMove):
            if word["seat"] == seat and game.play(state, seat, word["move"]):
                return str(word["move"])
    return None


def _weighed(game: Game[Any], state: Any, seat: int, move: str) -> dict[str, Any]:
    claimed = game.play(state, seat, move)
    return {
        "seat": seat,
        "move": move,
        "word": game.pending(claimed)[0].words[0],
        "text": game.describe(state, seat, move),
        "points": _lead(game, game.play(claimed, REFEREE, VALID), seat) - _lead(game, state, seat),
    }


def _lead(game: Game[Any], state: Any, seat: int) -> int:
    scores = game.scores(state) or [0] * game.seats
    return 2 * scores[seat] - sum(scores)
