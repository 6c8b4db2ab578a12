"""Lists moves. One that leaves its king in check is listed too, and refused when it is played."""

from games.chess.kernel.board import (
    CASTLING,
    CELLS,
    DROPS,
    FILLED,
    KIND,
    KING,
    KINGS,
    KNIGHT,
    NO_CHECK,
    PASSED,
    PAWN,
    PAWN_STRIKES,
    POCKETS,
    QUEEN,
    ROOKS,
    SETS,
    VARIANT,
    WORTH,
    army,
    attackers,
    exchange,
    is_attacked,
    reach,
)
from games.chess.kernel.playing import castled_king, castled_rook
from games.chess.kernel.squares import BIT, along, lowest
from games.core.kernel import PARRYING, TURN, Row, compiled, offer

MOST_MOVES = 64 * (16 + 5) + 8 * 9 + 2  # for each square, all ways in and all drops; promotions; castling
EVEN_TRADE = 20
SAFE_CHECK = 2  # what such a drop promises
PAWN_RANKS = sum(BIT[8:56])


@compiled
def promise_of_capture(board: Row, kind: int, origin: int, target: int) -> int:
    """The most valuable victim first, by the cheapest piece. 0 if the exchange loses more than it wins."""
    victim = board[CELLS + target] & KIND
    if victim != KING and WORTH[kind] > WORTH[victim] + EVEN_TRADE:
        loss = exchange(board, target, 1 - board[TURN], WORTH[kind], board[FILLED] ^ BIT[origin])
        if loss > WORTH[victim] + EVEN_TRADE:
            return 0
    return 10 * victim + KING - kind


@compiled
def promise_of_square(board: Row, kind: int, target: int) -> int:
    """Below 0 where a pawn would take an officer."""
    seat = board[TURN]
    return (
        -1 if kind != PAWN and PAWN_STRIKES[seat * 64 + target] & board[SETS + (PAWN | 8 - 8 * seat)] else 0
    )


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
def pushes(board: Row, out: Row, count: int, origin: int, forcing: bool) -> int:
    """A pawn's moves to empty squares."""
    seat, passed = board[TURN], board[PASSED]
    if passed and PAWN_STRIKES[seat * 64 + origin] & BIT[passed]:
        count = offer(out, count, origin | passed << 6, 10 * PAWN + KING - PAWN)
    ahead = 8 - 16 * seat
    if not board[CELLS + origin + ahead]:
        count = pawn_move(out, count, origin | (origin + ahead) << 6, 0, forcing)
        if origin >> 3 == 1 + 5 * seat and not forcing and not board[CELLS + origin + 2 * ahead]:
            count = offer(out, count, origin | (origin + 2 * ahead) << 6, 0)
    return count


@compiled
def piece_moves(board: Row, out: Row, count: int, origin: int, enemies: int, forcing: bool) -> int:
    kind = board[CELLS + origin] & KIND
    reached = reach(kind, board[TURN], origin, board[FILLED])
    targets = reached & enemies
    while targets:
        target = lowest(targets)
        targets ^= BIT[target]
        promise = promise_of_capture(board, kind, origin, target)
        if kind == PAWN:
            count = pawn_move(out, count, origin | target << 6, promise, forcing)
        elif promise or not forcing:
            count = offer(out, count, origin | target << 6, promise)
    if kind == PAWN:
        return pushes(board, out, count, origin, forcing)
    targets = 0 if forcing else reached & ~board[FILLED]
    while targets:
        target = lowest(targets)
        targets ^= BIT[target]
        count = offer(out, count, origin | target << 6, promise_of_square(board, kind, target))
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
def blocks(board: Row) -> int:
    """The squares between the mover's king and a piece that attacks it."""
    king, filled = board[KINGS + board[TURN]], board[FILLED]
    checker = lowest(attackers(board, king, 1 - board[TURN], filled))
    for line in range(4):
        if along(line, king, filled) & BIT[checker]:
            return along(line, king, filled) & along(line, checker, filled)
    return 0


@compiled
def drops(board: Row, out: Row, count: int) -> int:
    seat, filled = board[TURN], board[FILLED]
    room = ~filled & (blocks(board) if board[PARRYING] else -1)
    for kind in range(PAWN, KING):
        if not board[POCKETS + (kind | seat << 3)]:
            continue
        targets = room & PAWN_RANKS if kind == PAWN else room
        checks = reach(kind, 1 - seat, board[KINGS + 1 - seat], filled)
        while targets:
            target = lowest(targets)
            targets ^= BIT[target]
            is_safe_check = checks & BIT[target] != 0 and not exchange(
                board, target, 1 - seat, WORTH[kind], filled
            )
            promise = SAFE_CHECK if is_safe_check else promise_of_square(board, kind, target)
            count = offer(out, count, target | target << 6 | kind << 12, promise)
    return count


@compiled
def moves(board: Row, out: Row, forcing: bool) -> int:
    seat, count = board[TURN], 0
    origins = army(board, seat)
    enemies = board[FILLED] ^ origins
    while origins:
        origin = lowest(origins)
        origins ^= BIT[origin]
        count = piece_moves(board, out, count, origin, enemies, forcing)
    if forcing:
        return count
    king = board[KINGS + seat]
    for slot in range(ROOKS + 2 * seat, ROOKS + 2 * seat + 2):
        if board[slot] and may_castle(board, king, board[slot] - 1):
            count = offer(out, count, king | (board[slot] - 1) << 6 | CASTLING << 12, 0)
    return drops(board, out, count) if board[VARIANT] & DROPS else count
