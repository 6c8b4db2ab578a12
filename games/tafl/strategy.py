from functools import cache, lru_cache

from games.core.kernel import KEY, THREAT, TURN, Row, assign
from games.core.strategy import Kernelled
from games.tafl import kernel
from games.tafl.field import ATTACKER, ATTACKERS, EMPTY, KING, SOLDIERS, VIKING, Field
from games.tafl.rules import State, Tafl

PIECES = {ATTACKER: kernel.ATTACKER, VIKING: kernel.VIKING, KING: kernel.KING}


@cache
def bare_board(field: Field) -> tuple[int, ...]:
    board = [0] * kernel.CELLS + [kernel.WALL] * (kernel.SLOTS - kernel.CELLS)
    board[kernel.SIZE], board[kernel.LONGEST_WALL] = field.rule_set.size, field.rule_set.longest_wall
    for square in field.grid.squares:
        board[kernel.cell_at(*field.grid.place(square))] = kernel.REFUGE * (square in field.refuges)
    return tuple(board)


def packed(field: Field, cells: str, turn: int) -> Row:
    board = list(bare_board(field))
    assign(board, TURN, turn)
    for square, piece in enumerate(cells):
        if piece != EMPTY:
            assign(board, kernel.cell_at(*field.grid.place(square)), PIECES[piece])
    board[kernel.THRONE] = kernel.cell_at(*field.grid.place(cells.index(KING)))
    board[kernel.SOLDIERS : kernel.CELLS] = map(cells.count, SOLDIERS)
    board[THREAT] = turn == ATTACKERS and kernel.escapes(board, board[kernel.THRONE]) > 0
    return board


@lru_cache(maxsize=16_384)
def key_of(field: Field, position: bytes) -> int:
    """Kept, as each move of a match asks for the same positions again."""
    return packed(field, position[1:].decode(), int(position[:1]))[KEY]


class TaflStrategy(Kernelled[Tafl, State]):
    kernel = kernel
    haze = 3
    depths = {1: (1,), 2: (2,), 3: (2, 3), 4: (4,)}

    def pack(self, state: State) -> Row:
        return packed(self.game.field, state.cells, state.turn)

    def history(self, state: State) -> list[int]:
        return [key_of(self.game.field, position) for position in state.seen]

    def variety(self, state: State) -> float:
        field = self.game.field
        return 8 * (sum(now != then for now, then in zip(state.cells, field.setup(), strict=True)) <= 4)
