"""As `games.tafl.enclosures`. A walk marks cells, and the marks are wiped before anything else reads them."""

from games.core.kernel import TURN, Row, compiled
from games.tafl.kernel.board import (
    ATTACKER,
    CELLS,
    EDGE,
    EMPTY,
    ENCIRCLES,
    FLANKS,
    FORTS,
    INSIDE,
    KING,
    KING_AT,
    MARK,
    PASSES,
    PIECE,
    SETS,
    SLOTS,
    STOPS,
    VIKING,
    VIKINGS,
    WALL,
    WAYS,
    belongs,
    is_in,
    is_on_edge,
)
from games.tafl.kernel.squares import either, flood, meet, stored, without

WEAK = 2 * MARK  # on a viking that is struck from a fort's wall
ON_PATH = 4 * MARK  # on a cell of the way by which a walk got there


@compiled
def wipe(board: Row, marks: int) -> None:
    for square in range(CELLS, SLOTS):
        board[square] &= ~marks


@compiled
def walks_to_edge(board: Row, square: int) -> bool:
    if board[square] == WALL:
        return True
    if board[square] & MARK or board[square] & PIECE == ATTACKER:
        return False
    board[square] |= MARK
    index = 0
    while index < 4 and not walks_to_edge(board, square + WAYS[index]):
        index += 1
    board[square] |= ON_PATH * (index < 4)
    return index < 4


@compiled
def is_encircled(board: Row) -> bool:
    vikings = either(stored(board, SETS + 3 * VIKING), stored(board, SETS + 3 * KING))
    clear = without(stored(board, INSIDE), stored(board, SETS + 3 * ATTACKER))
    return not meet(flood(vikings, clear), stored(board, EDGE))


@compiled
def is_of_wall(cell: int) -> bool:
    return cell & (PIECE | WEAK) == VIKING


@compiled
def walks_to_attacker(board: Row, square: int) -> bool:
    if board[square] & (WALL | MARK) or is_of_wall(board[square]):
        return False
    if board[square] & PIECE == ATTACKER:
        return True
    board[square] |= MARK
    index = 0
    while index < 4 and not walks_to_attacker(board, square + WAYS[index]):
        index += 1
    board[square] |= ON_PATH * (index < 4)
    return index < 4


@compiled
def is_exposed(board: Row, square: int) -> bool:
    cell = board[square]
    if cell == WALL or is_of_wall(cell):
        return False
    return cell & MARK == 0 or (cell & PIECE == EMPTY and is_in(board, FLANKS + VIKING, square))


@compiled
def strike_weak(board: Row) -> bool:
    """Gives whether any was."""
    found = False
    for square in range(CELLS, SLOTS):
        for index in range(2 * is_of_wall(board[square])):
            if is_exposed(board, square + WAYS[index]) and is_exposed(board, square - WAYS[index]):
                board[square] |= WEAK
                found = True
    return found


@compiled
def can_king_move(board: Row) -> bool:
    for index in range(4):
        square = board[KING_AT] + WAYS[index]
        while is_in(board, PASSES + KING, square) and not is_in(board, STOPS + KING, square):
            square += WAYS[index]
        if is_in(board, STOPS + KING, square):
            return True
    return False


@compiled
def has_exit_fort(board: Row) -> bool:
    if not is_on_edge(board, board[KING_AT]) or not can_king_move(board):
        return False
    for index in range(4):  # nearly always a straight line shows that there is none
        square = board[KING_AT] + WAYS[index]
        while board[square] != WALL and board[square] & PIECE == EMPTY:
            square += WAYS[index]
        if board[square] & PIECE == ATTACKER:
            return False
    is_breached = walks_to_attacker(board, board[KING_AT])
    while not is_breached and strike_weak(board):
        wipe(board, MARK)
        is_breached = walks_to_attacker(board, board[KING_AT])
    wipe(board, MARK | WEAK | ON_PATH)
    return not is_breached


@compiled
def mark_gap(board: Row) -> bool:
    """Marks a path that the mover must block to close a ring or a fort. False if there is none to block."""
    if board[TURN] == VIKINGS:
        return (
            board[FORTS] == 0
            or not is_on_edge(board, board[KING_AT])
            or walks_to_attacker(board, board[KING_AT])
        )
    for square in range(CELLS, SLOTS * board[ENCIRCLES]):
        if belongs(board[square], VIKINGS) and walks_to_edge(board, square):
            return True
    return board[ENCIRCLES] == 0
