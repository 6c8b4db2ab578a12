from games.core.kernel import TURN, Row, compiled
from games.tafl.kernel.board import (
    ATTACKER,
    ATTACKERS,
    EDGE_WINS,
    HEAD_START,
    KING,
    KING_AT,
    PASSES,
    PIECE,
    REFUGE,
    SIZE,
    SOLDIERS,
    STRIDE,
    VIKINGS,
    WALL,
    WAYS,
    cell_at,
    is_in,
)
from games.tafl.kernel.moving import besiegers, escapes
from games.tafl.kernel.weights import (
    CORDON,
    FAR_ESCAPE,
    FIRST_MET,
    GUARDS,
    NEAR_ESCAPE,
    OPEN_EDGE,
    SIEGE,
    SOLDIER,
    STEP,
    TEMPO,
    WAY_TO_EDGE,
)


@compiled
def escapes_from_edge(board: Row, origin: int, way: int) -> int:
    """How many refuges the king would see after going all the way to the edge, if he can."""
    square = origin + way
    while is_in(board, PASSES + KING, square) and board[square] & REFUGE == 0:
        square += way
    return escapes(board, square - way) if board[square] == WALL else 0


@compiled
def freedom(board: Row) -> int:
    """The king's moves, and his ways to a refuge in two moves and in three."""
    worth = 0
    for index in range(4):
        way, across = WAYS[index], WAYS[(index + 1) % 4]
        worth += NEAR_ESCAPE * escapes_from_edge(board, board[KING_AT], way)
        square = board[KING_AT] + way
        while is_in(board, PASSES + KING, square) and board[square] & REFUGE == 0:
            if board[EDGE_WINS]:
                worth += WAY_TO_EDGE * escapes(board, square)
            else:
                worth += FAR_ESCAPE * (
                    escapes_from_edge(board, square, across) + escapes_from_edge(board, square, -across)
                )
            worth, square = worth + STEP, square + way
        worth += OPEN_EDGE * (board[square] == WALL)
    return worth


@compiled
def guards(board: Row) -> int:
    """Three attackers on a diagonal across a corner shut the king out of it."""
    worth, last = 0, board[SIZE] - 1
    for corner in range(4):
        refuge = cell_at(last * (corner & 1), last * (corner >> 1))
        across, up, posted = 1 - 2 * (corner & 1), STRIDE * (1 - 2 * (corner >> 1)), 0
        for steps in range(3):
            posted += board[refuge + steps * across + (2 - steps) * up] == ATTACKER
        worth += GUARDS[posted] * (board[refuge] & REFUGE != 0)
    return 0 if board[EDGE_WINS] else worth


@compiled
def cordon(board: Row) -> int:
    """How well the attackers shut the vikings off from the edges, and how tightly."""
    worth, last = 0, board[SIZE] - 1
    for line in range(1, last):
        for index in range(4):
            start = last * (index >> 1)
            square, depth = cell_at(line, start) if index & 1 else cell_at(start, line), 0
            while not board[square] & (PIECE | WALL):
                square, depth = square + WAYS[index], depth + 1
            met = board[square] & PIECE
            worth += FIRST_MET[met] + CORDON * depth * (met == ATTACKER)
    return worth


@compiled
def evaluate(board: Row) -> int:
    worth = SOLDIER[VIKINGS] * board[SOLDIERS + VIKINGS] + SOLDIER[ATTACKERS] * board[SOLDIERS + ATTACKERS]
    worth += freedom(board) + guards(board) + cordon(board) + SIEGE[besiegers(board)] - board[HEAD_START]
    return TEMPO + (worth if board[TURN] == VIKINGS else -worth)
