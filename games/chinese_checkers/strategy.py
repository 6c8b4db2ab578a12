from games.chinese_checkers.rules import EMPTY, ChineseCheckers, State, marbles
from games.chinese_checkers.star import BY_NAME, RAYS, STEPS_TO_TIP, opposite, steps_between
from games.core.game import PASS
from games.core.strategy import Evaluation

STEP = 100
STRAGGLING = 3  # on the square of a marble's distance: one left behind has nothing to jump
FILLING = 45  # for each step from the nearest marble outside the goal to a hole in it
FEW_HOLES = 3


class ChineseCheckersStrategy(Evaluation[ChineseCheckers, State]):
    lapses = 0.95
    good_lead = 575
    good_lead_among_many = 1900
    haze = 3

    def key(self, state: State) -> tuple[str, int]:
        return state.cells, state.turns

    def candidates(self, state: State, seat: int) -> list[str]:
        """The moves that lose no ground, the longest first."""
        moves, steps = self.game.moves(state, seat), STEPS_TO_TIP[opposite(self.game.homes[seat])]
        if moves == [PASS]:
            return moves
        gains = {move: steps[BY_NAME[a]] - steps[BY_NAME[b]] for move in moves for a, b in [move.split("-")]}
        return sorted((move for move in moves if gains[move] >= 0), key=lambda move: -gains[move]) or moves

    def offhand(self, state: State, seat: int) -> list[str]:
        return self.candidates(state, seat)

    def lag(self, cells: str, seat: int) -> float:
        goal = opposite(self.game.homes[seat])
        steps, own = STEPS_TO_TIP[goal], marbles(cells, seat)
        lag = sum(STEP * steps[hole] + STRAGGLING * steps[hole] ** 2 for hole in own)
        # The last marbles may have to walk sideways to their holes.
        outside = [hole for hole in own if hole not in RAYS[goal]]
        free = [hole for hole in RAYS[goal] if cells[hole] == EMPTY]
        if free and len(outside) <= FEW_HOLES:
            lag += FILLING * sum(min(steps_between(marble, hole) for hole in free) - 1 for marble in outside)
        return lag

    def evaluate(self, state: State, seat: int) -> float:
        lags = [self.lag(state.cells, other) for other in range(self.game.seats)]
        own = lags.pop(seat)
        return sum(lags) / len(lags) - own
