"""Alpha-beta with a transposition table, on a game's own rules.

It averages over chance's moves. With more than two seats it assumes that all the others play against it.
"""

import time
from collections.abc import Hashable, Sequence
from math import inf
from typing import Any, NamedTuple

from games.bots.judgement import CERTAIN, WIN, OutOfTime
from games.core.game import CHANCE
from games.core.strategy import Evaluation

MOST_ENTRIES = 100_000
DEEPEST = 200  # plies
GAMBLE = 2000  # what a win counts for where it hangs on a roll


class Entry(NamedTuple):
    depth: float  # infinite if no line was cut short
    least: float
    most: float
    move: str


class Search:
    """Values are for the searching seat."""

    def __init__(
        self, strategy: Evaluation[Any, Any], state: Any, seat: int, careful: bool, deadline: float
    ) -> None:
        self.strategy, self.game, self.root = strategy, strategy.game, state
        self.seat, self.team, self.deadline = seat, self.game.team(seat), deadline
        self.evaluate = strategy.evaluate if careful else strategy.glance
        self.exchange = strategy.longest_exchange if careful else 0
        # Against all the others together every line may lose, and yet each point is worth having.
        self.counts_points = (
            self.game.seats > 2 and not self.game.has_chance and bool(self.game.scores(state))
        )
        self.table: dict[Hashable, Entry] = {}
        self.killers: dict[int, str] = {}  # by ply, the move that last refuted another
        self.horizons = 0

    def value_after(self, move: str, depth: int, alpha: float) -> float:
        return self.value(self.game.advance(self.root, self.seat, move), depth, alpha, inf, 1)

    def value(self, state: Any, depth: int, alpha: float, beta: float, ply: int) -> float:
        """Exact within (alpha, beta), else a bound."""
        if time.monotonic() > self.deadline:
            raise OutOfTime
        if outcome := self.game.outcome(state):
            if self.counts_points and self.seat not in outcome.winners:
                self.horizons += 1
                return self.evaluate(state, self.seat)
            return 0 if not outcome.winners else WIN - ply if self.seat in outcome.winners else ply - WIN
        mover = self.game.to_move(state)[0]
        if mover == CHANCE:
            return self.expected(state, depth, ply)
        assert isinstance(mover, int)
        if depth <= 0 or ply >= DEEPEST:
            return self.settled(state, mover, depth, alpha, beta, ply)

        key, horizons = (mover, self.strategy.key(state)), self.horizons
        if (entry := self.table.get(key)) and entry.depth >= depth:
            least, most = shifted(entry.least, -ply), shifted(entry.most, -ply)
            if least >= beta or most <= alpha or least == most:
                self.horizons += entry.depth < inf
                return least if least >= beta else most

        moves = self.strategy.candidates(state, mover)
        if depth > 1 and self.strategy.breadth:
            moves = moves[: self.strategy.breadth]
        if favourites := [m for m in (entry and entry.move, self.killers.get(ply)) if m and m in moves]:
            moves = list(dict.fromkeys([*favourites, *moves]))
        # A move that is the only one costs no depth, unless a roll brought it.
        onward = depth - (len(moves) > 1 or self.game.has_chance)
        best, move = self.best_of(state, mover, moves, onward, alpha, beta, ply)
        if len(self.table) < MOST_ENTRIES:
            known, searched = shifted(best, ply), inf if self.horizons == horizons else depth
            self.table[key] = Entry(
                searched, known if best > alpha else -inf, known if best < beta else inf, move
            )
        return best

    def best_of(
        self, state: Any, mover: int, moves: Sequence[str], depth: int, alpha: float, beta: float, ply: int
    ) -> tuple[float, str]:
        ours = mover in self.team
        best, chosen = -inf if ours else inf, ""
        for move in moves:
            found = self.value(self.game.advance(state, mover, move), depth, alpha, beta, ply + 1)
            if found > best if ours else found < best:
                best, chosen = found, move
                alpha, beta = (max(alpha, best), beta) if ours else (alpha, min(beta, best))
            if alpha >= beta:
                self.killers[ply] = move
                break
        return best, chosen

    def settled(self, state: Any, mover: int, depth: int, alpha: float, beta: float, ply: int) -> float:
        """Beyond the depth, the mover may stand still or play on with a forcing move."""
        self.horizons += 1
        ours, standing = mover in self.team, self.evaluate(state, self.seat)
        alpha, beta = (max(alpha, standing), beta) if ours else (alpha, min(beta, standing))
        if depth <= -self.exchange or alpha >= beta or not (moves := self.strategy.forcing(state, mover)):
            return standing
        found = self.best_of(state, mover, moves, min(depth, 0) - 1, alpha, beta, ply)[0]
        return max(found, standing) if ours else min(found, standing)

    def expected(self, state: Any, depth: int, ply: int) -> float:
        if not (odds := self.strategy.odds(state, depth)):
            self.horizons += depth <= 0  # else more depth would not help
            return self.evaluate(state, self.seat)
        values = [self.value(self.game.advance(state, CHANCE, roll), depth, -inf, inf, ply) for roll in odds]
        if min(values) < CERTAIN and max(values) > -CERTAIN:
            values = [max(-GAMBLE, min(GAMBLE, value)) for value in values]
        return sum(weight * value for weight, value in zip(odds.values(), values, strict=True))


def shifted(value: float, plies: int) -> float:
    """The table counts the distance to a win from the position, and the search from the root."""
    return value + plies if value > CERTAIN else value - plies if value < -CERTAIN else value
