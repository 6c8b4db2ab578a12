"""Lists moves. One that leaves its king in check is listed too, and refused when it is played."""

from games.chess.kernel.board import (
    BISHOP,
    CASTLING,
    CELLS,
    COLOURED,
    DROPS,
    END_WAY,
    FIRST_WAY,
    KIND,
    KING,
    KINGS,
    KNIGHT,
    NEXT,
    NO_CHECK,
    PASSED,
    PAWN,
    PAWN_WAYS,
    POCKETS,
    QUEEN,
    ROOKS,
    VARIANT,
    WORTH,
    is_attacked,
)
from games.chess.kernel.playing import castled_king, castled_rook
from games.core.kernel import TURN, Row, compiled, offer

MOST_MOVES = 64 * (16 + 5) + 8 * 9 + 2  # for each square, all ways in and all drops; promotions; castling
EVEN_TRADE = 20


@compiled
def promise_of_capture(board: Row, kind: int, target: int) -> int:
    """The most valuable victim first, by the cheapest piece. 0 if it seems to lose more than it wins."""
    victim = board[CELLS + target] & KIND
    if (
        victim != KING
        and WORTH[kind] > WORTH[victim] + EVEN_TRADE
        and is_attacked(board, target, 1 - board[TURN])
    ):
        return 0
    return 10 * victim + KING - kind


@compiled
def pawn_move(out: Row, count: int, move: int, promise: int, forcing: bool) -> int:
    if 8 <= move >> 6 < 56:
        return offer(out, count, move, promise) if promise or not forcing else count
    for kind in range(QUEEN if forcing else KNIGHT, KING):
        count = offer(
            out, count, move | kind << 12, promise + 45 if kind == QUEEN or promise > 10 * KING else 0
        )
    return count


@compiled
def pawn_moves(board: Row, out: Row, count: int, origin: int, forcing: bool) -> int:
    seat = board[TURN]
    for way in range(PAWN_WAYS + 2 * seat, PAWN_WAYS + 2 * seat + 2):
        target = NEXT[origin * 16 + way]
        if target >= 0 and board[CELLS + target] and board[CELLS + target] >> 3 & 1 != seat:
            count = pawn_move(
                out, count, origin | target << 6, promise_of_capture(board, PAWN, target), forcing
            )
        elif target > 0 and target == board[PASSED]:
            count = offer(out, count, origin | target << 6, 10 * PAWN + KING - PAWN)
    ahead = 8 - 16 * seat
    if not board[CELLS + origin + ahead]:
        count = pawn_move(out, count, origin | (origin + ahead) << 6, 0, forcing)
        if origin >> 3 == 1 + 5 * seat and not forcing and not board[CELLS + origin + 2 * ahead]:
            count = offer(out, count, origin | (origin + 2 * ahead) << 6, 0)
    return count


@compiled
def piece_moves(board: Row, out: Row, count: int, origin: int, forcing: bool) -> int:
    kind = board[CELLS + origin] & KIND
    for way in range(FIRST_WAY[kind], END_WAY[kind]):
        target = NEXT[origin * 16 + way]
        while target >= 0 and not board[CELLS + target]:
            if not forcing:
                count = offer(out, count, origin | target << 6, 0)
            target = NEXT[target * 16 + way] if BISHOP <= kind <= QUEEN else -1
        if target >= 0 and board[CELLS + target] >> 3 & 1 != board[TURN]:
            promise = promise_of_capture(board, kind, target)
            if promise or not forcing:
                count = offer(out, count, origin | target << 6, promise)
    return count


@compiled
def may_castle(board: Row, king: int, rook: int) -> bool:
    king_to, rook_to = castled_king(king, rook), castled_rook(king, rook)
    for square in range(min(king, rook, king_to, rook_to), max(king, rook, king_to, rook_to) + 1):
        if board[CELLS + square] and square not in (king, rook):
            return False
        is_crossed = min(king, king_to) <= square <= max(king, king_to)
        if is_crossed and not board[VARIANT] & NO_CHECK and is_attacked(board, square, 1 - board[TURN]):
            return False
    return True


@compiled
def drops(board: Row, out: Row, count: int) -> int:
    for kind in range(PAWN, KING):
        if board[POCKETS + (kind | board[TURN] << 3)]:
            for square in range(8 * (kind == PAWN), 64 - 8 * (kind == PAWN)):
                if not board[CELLS + square]:
                    count = offer(out, count, square | square << 6 | kind << 12, 0)
    return count


@compiled
def moves(board: Row, out: Row, forcing: bool) -> int:
    seat, count = board[TURN], 0
    for origin in range(64):
        kind = board[CELLS + origin] & COLOURED ^ seat << 3
        if kind == PAWN:
            count = pawn_moves(board, out, count, origin, forcing)
        elif PAWN < kind <= KING:
            count = piece_moves(board, out, count, origin, forcing)
    if forcing:
        return count
    king = board[KINGS + seat]
    for slot in range(ROOKS + 2 * seat, ROOKS + 2 * seat + 2):
        if board[slot] and may_castle(board, king, board[slot] - 1):
            count = offer(out, count, king | (board[slot] - 1) << 6 | CASTLING << 12, 0)
    return drops(board, out, count) if board[VARIANT] & DROPS else count
