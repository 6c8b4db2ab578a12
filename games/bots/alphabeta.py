"""Alpha-beta with iterative deepening, for games that can judge a position.

With more than two seats it assumes that all the others play against it.
"""

import random
import time
from contextlib import suppress
from math import inf
from typing import Any

from games.bots.levels import Level
from games.core.game import CHANCE
from games.core.strategy import Evaluation

WIN = 1_000_000
CERTAIN = WIN / 2


class OutOfTime(Exception):
    pass


def rank(
    strategy: Evaluation[Any, Any], state: Any, seat: int, skill: Level, deadline: float, rng: random.Random
) -> list[str]:
    """The seat's moves, best first."""
    search = Search(strategy, seat, deadline, strategy.longest_exchange if skill.careful else 0)
    ranking = list(strategy.candidates(state, seat))
    whims = {move: rng.gauss(0, skill.blur) for move in ranking}
    with suppress(OutOfTime):
        for depth in range(rng.choice(skill.depths)):
            best, search.could_go_on = -inf, False
            for move in list(ranking):
                after = strategy.game.play(state, seat, move)
                # A whim must not put off a win that has been found.
                value = search.value(after, depth, min(best - whims[move], best), inf, 1)
                value += whims[move] if abs(value) < CERTAIN else 0
                if value > best + 1e-6:
                    best = value
                    # The last round's best is searched first, so a round that is cut short still counts.
                    ranking.remove(move)
                    ranking.insert(0, move)
            if abs(best) > CERTAIN or not search.could_go_on:
                break
    return ranking


class Search:
    def __init__(self, strategy: Evaluation[Any, Any], seat: int, deadline: float, exchange: int) -> None:
        self.strategy, self.game = strategy, strategy.game
        self.seat, self.team = seat, self.game.team(seat)
        self.deadline, self.exchange = deadline, exchange
        self.refutations: dict[int, str] = {}  # by ply, the move that last cut the search short
        self.could_go_on = False  # whether the depth stopped any line

    def value(self, state: Any, depth: int, alpha: float, beta: float, ply: int) -> float:
        """What the state is worth to the searching seat: exact within (alpha, beta), else a bound."""
        if time.monotonic() > self.deadline:
            raise OutOfTime
        if outcome := self.game.outcome(state):
            return 0 if not outcome.winners else WIN - ply if self.seat in outcome.winners else ply - WIN
        mover = self.game.to_move(state)[0]
        if mover == CHANCE:
            if not (odds := self.strategy.odds(state, depth)):
                self.could_go_on |= depth <= 0
                return self.strategy.evaluate(state, self.seat)
            return sum(
                probability * self.value(self.game.advance(state, mover, roll), depth, -inf, inf, ply)
                for roll, probability in odds.items()
            )
        ours = mover in self.team
        if depth > 0:
            best = -inf if ours else inf
            moves = self.strategy.candidates(state, mover)
            if (refutation := self.refutations.get(ply, "")) in moves:
                moves = [refutation, *(move for move in moves if move != refutation)]
        else:
            self.could_go_on = True
            best = self.strategy.evaluate(state, self.seat)
            settled = depth <= -self.exchange or (best >= beta if ours else best <= alpha)
            moves = () if settled else self.strategy.forcing(state, mover)

        for move in moves:
            alpha, beta = (max(alpha, best), beta) if ours else (alpha, min(beta, best))
            value = self.value(self.game.advance(state, mover, move), depth - 1, alpha, beta, ply + 1)
            best = max(best, value) if ours else min(best, value)
            if best >= beta if ours else best <= alpha:
                self.refutations[ply] = move
                break
        return best
