from collections.abc import Hashable
from functools import cache

from games.core import dice
from games.core.strategy import Evaluation
from games.drunkards_walk.garden import GARDEN, Flower, home, targets
from games.drunkards_walk.rules import DrunkardsWalk, State

TURN = 25
SWEEPS = 40
ROLLS = {dice.write(faces): odds for faces, odds in dice.ODDS_OF_TWO.items()}


@cache
def turns_to_go(flower: Flower, hard: bool) -> list[float]:
    """From each cell, the turns that a pawn needs on average if it moves only on the rolls that help it."""
    ways = {
        cell: [
            (odds, ends)
            for faces, odds in dice.ODDS_OF_TWO.items()
            if (ends := targets(cell, faces, flower.nudges(cell), hard))
        ]
        for cell in GARDEN.cells
        if cell not in home(hard)
    }
    turns = [100.0 * (cell in ways) for cell in GARDEN.cells]
    for _ in range(SWEEPS):
        for cell, rolls in ways.items():
            best = [(odds, min(map(turns.__getitem__, ends))) for odds, ends in rolls]
            if helpful := [(odds, left) for odds, left in best if left < turns[cell]]:
                turns[cell] = (1 + sum(odds * left for odds, left in helpful)) / sum(
                    odds for odds, _ in helpful
                )
    return turns


class DrunkardsWalkStrategy(Evaluation[DrunkardsWalk, State]):
    lapses = 0.1
    pace = 1.1
    haze = 2.5
    good_lead = 550
    good_lead_among_many = 180
    depths = {1: (1,), 2: (1,), 3: (1,), 4: (1,)}  # each move ahead means 21 rolls

    def key(self, state: State) -> Hashable:
        return state.pawns, state.turn, state.dice

    def odds(self, state: State, depth: int) -> dict[str, float]:
        return ROLLS if depth > 0 else {}

    def evaluate(self, state: State, seat: int) -> float:
        lags = [
            sum(map(turns_to_go(flower, self.game.hard).__getitem__, pawns))
            for flower, pawns in zip(self.game.flowers, state.pawns, strict=True)
        ]
        own = lags.pop(seat)
        return TURN * (sum(lags) / len(lags) - own)
