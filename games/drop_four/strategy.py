from itertools import product
from operator import itemgetter

from games.core.strategy import Evaluation
from games.drop_four.rules import AXES, DISCS, EMPTY, GRID, DropFour, State

CENTRE_FIRST = "dcebfag"
WORTH = (0, 4, 16, 60)  # of a line of four that holds this many discs, all of one colour
WINDOWS = [
    itemgetter(square, *ray[:3])
    for square in GRID.squares
    for axis in AXES
    if len(ray := GRID.rays[square][axis]) >= 3
]


def _worth_to_red(window: tuple[str, ...]) -> int:
    red, yellow = (window.count(disc) for disc in DISCS)
    return 0 if (red and yellow) or 4 in (red, yellow) else WORTH[red] - WORTH[yellow]


VALUES = {window: _worth_to_red(window) for window in product(EMPTY + DISCS, repeat=4)}


class DropFourStrategy(Evaluation[DropFour, State]):
    def candidates(self, state: State, seat: int) -> list[str]:
        return sorted(self.game.moves(state, seat), key=CENTRE_FIRST.index)

    def evaluate(self, state: State, seat: int) -> float:
        for_red = sum([VALUES[window(state.cells)] for window in WINDOWS])
        return for_red if seat == 0 else -for_red
