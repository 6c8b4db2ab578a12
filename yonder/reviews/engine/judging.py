"""Weighs a move against the best one, by what its player could know."""

import os
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

from games import REFEREE, Game, catalog, lines
from games.bots import Analysis, analyse
from games.core.claims import VALID
from yonder.reviews.engine import words

# The least loss of winning chances for each
FLAWS = {"blunder": 0.2, "mistake": 0.12, "inaccuracy": 0.06}
SUSPICIOUS = 0.04  # a loss that earns a second, longer look
MOST_STRETCH = 3
SEQUEL = 3  # moves shown after the best


class Look(NamedTuple):
    seconds: float  # for one search
    worlds: int  # guesses at what the seat cannot see

    def stretched(self) -> "Look":
        """A search stops by the clock, and a review is kept. So on a busy machine it gets longer."""
        crowding = os.getloadavg()[0] / (os.cpu_count() or 1)
        return self._replace(seconds=self.seconds * min(max(1, crowding), MOST_STRETCH))


GLANCE, STUDY = Look(0.2, 3), Look(0.6, 12)


def best_move(game: Game[Any], state: Any, seat: int) -> dict[str, Any]:
    state = game.redraw(state, seat, Random())  # a hint must not even be worded by what is hidden
    found = analyse(game, state, seat, 2 * STUDY.seconds)
    move = words.best_for(game, state, seat) if game.is_race else found.move
    best = move and lines.described(game, state, seat, move)
    return {"chances": round(found.chances, 3), "best": best, "engine": found.engine}


def judge(game: Game[Any], state: Any, seat: int, move: str) -> dict[str, Any]:
    """The seat's chances after the move, how much it lost, and a line that would not have."""
    gravity = catalog.kit(game.slug).strategy.gravity
    found, chances, loss = _compare(game, state, seat, move, GLANCE.stretched())
    if gravity * loss >= SUSPICIOUS:
        found, chances, loss = _compare(game, state, seat, move, STUDY.stretched())
    flaw = next((name for name, least in FLAWS.items() if gravity * loss >= least), None)
    better = _line_from(game, state, seat, found.move) if found.move and flaw else []
    verdict = {"chances": round(chances, 3), "loss": round(loss, 3), "flaw": flaw, "better": better}
    return verdict | {"engine": found.engine}


def _compare(game: Game[Any], state: Any, seat: int, move: str, look: Look) -> tuple[Analysis, float, float]:
    """Both moves are weighed in the same way, so that a search's bias for the side to move cancels out."""
    best, chances, _ = found = analyse(game, state, seat, look.seconds, Random(0))
    if best == move and not game.has_secrets:
        return found, chances, 0
    played = worth(game, state, seat, move, look)
    if best in (None, move) or (chances - played < SUSPICIOUS and not game.has_secrets):
        return found, played, 0
    return found, played, max(0, worth(game, state, seat, str(best), look) - played)


def worth(game: Game[Any], state: Any, seat: int, move: str, look: Look) -> float:
    """Secrets are redrawn before the move, so that the card which it turned up does not count."""
    worlds = [game.redraw(state, seat, Random(n)) for n in range(look.worlds if game.has_secrets else 1)]
    return fmean(
        analyse(game, _after(game, world, seat, move), seat, look.seconds / len(worlds), Random(n)).chances
        for n, world in enumerate(worlds)
    )


def _after(game: Game[Any], state: Any, seat: int, move: str) -> Any:
    state = game.play(state, seat, move)
    return game.play(state, REFEREE, VALID) if game.pending(state) else state


def _line_from(game: Game[Any], state: Any, seat: int, move: str) -> list[dict[str, Any]]:
    """It stops where chance or a secret would come into it."""
    line = [lines.described(game, state, seat, move)]
    state = game.play(state, seat, move)
    if game.pending(state):
        return [*line, lines.described(game, state, REFEREE, VALID)]
    while len(line) <= SEQUEL and not game.has_secrets and len(movers := game.to_move(state)) == 1:
        mover = movers[0]
        if not isinstance(mover, int) or not (reply := analyse(game, state, mover, GLANCE.seconds).move):
            break
        line.append(lines.described(game, state, mover, reply))
        state = game.play(state, mover, reply)
    return line
