from games.chess.kernel.board import (
    CASTLING,
    CELLS,
    CREDIT,
    DROPS,
    GIFTS,
    GIVES_AWAY,
    KIND,
    KING,
    KINGS,
    NO_CHECK,
    PASSED,
    PAWN,
    POCKETS,
    PROMOTED,
    QUIET,
    ROOK,
    ROOKS,
    VARIANT,
    is_attacked,
    officers,
    put,
)
from games.core.kernel import LOST, NULL_MOVE, THREAT, TURN, Row, assign, compiled


@compiled
def castled_king(king: int, rook: int) -> int:
    return (king & 56) + (6 if rook > king else 2)


@compiled
def castled_rook(king: int, rook: int) -> int:
    return (king & 56) + (5 if rook > king else 3)


@compiled
def capture(board: Row, square: int) -> None:
    victim, seat = board[CELLS + square], board[TURN]
    prize = (PAWN if victim & PROMOTED else victim & KIND) | seat << 3
    put(board, square, 0)
    board[QUIET] = 0
    if victim & KIND == KING:
        board[LOST] = 1
    elif board[VARIANT] & GIVES_AWAY:
        board[CREDIT] += board[GIFTS + prize] * (1 - 2 * seat)
    elif board[VARIANT] & DROPS:
        assign(board, POCKETS + prize, board[POCKETS + prize] + 1)


@compiled
def shift(board: Row, origin: int, target: int, extra: int, passed: int) -> None:
    """Any move of a piece on the board."""
    seat, piece = board[TURN], board[CELLS + origin]
    for slot in range(ROOKS, ROOKS + 4):
        if board[slot] - 1 in (origin, target) or (piece & KIND == KING and (slot - ROOKS) >> 1 == seat):
            assign(board, slot, 0)
    put(board, origin, 0)
    if extra == CASTLING:
        put(board, target, 0)
        put(board, castled_rook(origin, target), ROOK | seat << 3)
        target = castled_king(origin, target)
    elif board[CELLS + target]:
        capture(board, target)

    if piece & KIND == KING:
        board[KINGS + seat] = target
    elif piece & KIND == PAWN:
        board[QUIET], rival = 0, piece ^ 8
        if extra:
            piece = extra | seat << 3 | (PROMOTED if board[VARIANT] & DROPS else 0)
        elif target == passed:
            capture(board, target ^ 8)
        elif abs(target - origin) == 16 and (
            (target & 7 > 0 and board[CELLS + target - 1] == rival)
            or (target & 7 < 7 and board[CELLS + target + 1] == rival)
        ):
            assign(board, PASSED, target ^ 8)
    put(board, target, piece)


@compiled
def play(board: Row, move: int) -> bool:
    seat, passed, origin, target, extra = board[TURN], board[PASSED], move & 63, move >> 6 & 63, move >> 12
    assign(board, PASSED, 0)
    board[QUIET] += 1
    if move == NULL_MOVE:
        if not officers(board, seat):
            return False
    elif origin == target:
        piece = extra | seat << 3
        assign(board, POCKETS + piece, board[POCKETS + piece] - 1)
        put(board, target, piece)
    else:
        shift(board, origin, target, extra, passed)
    if board[VARIANT] & DROPS:
        board[QUIET] = 0
    assign(board, TURN, 1 - seat)
    if not board[VARIANT] & NO_CHECK and is_attacked(board, board[KINGS + seat], 1 - seat):
        return False
    board[THREAT] = is_attacked(board, board[KINGS + 1 - seat], seat)
    return True


@compiled
def loses_if_stuck(board: Row) -> bool:
    return board[THREAT] != 0 and not board[VARIANT] & NO_CHECK
