from games.core.kernel import Row
from games.core.strategy import Kernelled
from games.drop_four import kernel
from games.drop_four.rules import DISCS, EMPTY, GRID, DropFour, State

BITS = [1 << 7 * col + row for col, row in map(GRID.place, GRID.squares)]
OPENING_DISCS = 3


class DropFourStrategy(Kernelled[DropFour, State]):
    kernel = kernel
    good_lead = 125

    def pack(self, state: State) -> Row:
        board, squares = [0] * kernel.SLOTS, list(zip(BITS, state.cells, strict=True))
        mine = sum(bit for bit, cell in squares if cell == DISCS[state.turn])
        kernel.set_up(board, state.turn, mine, sum(bit for bit, cell in squares if cell != EMPTY))
        return board

    def variety(self, state: State) -> float:
        return 15 * (len(state.cells) - state.cells.count(EMPTY) < OPENING_DISCS)
