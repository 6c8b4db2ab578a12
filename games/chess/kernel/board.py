"""The board's slots, its geometry, and who attacks what. Squares count from a1, and seat 0 is White.

A piece is `kind | seat << 3`, perhaps with PROMOTED. A move is `origin | target << 6 | extra << 12`, where
extra is what a pawn becomes, what is dropped (then origin and target are the same), or CASTLING (then the
target is the rook).
"""

from games.chess.kernel.squares import BIT, around, diagonal, lowest, straight
from games.core.kernel import OWN, Row, assign, compiled

PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING, CASTLING = range(1, 8)
KIND, COLOURED, PROMOTED = 7, 15, 16
WORTH = [0, 100, 320, 335, 510, 960, 2000]

# The bits of VARIANT
WILD_CASTLING = 1  # written as the king taking its rook
DROPS = 2
NO_CHECK = 4
GIVES_AWAY = 8  # what is captured goes to another board

VARIANT = OWN
PASSED = OWN + 1  # the square where a pawn may be taken en passant, or 0
QUIET = OWN + 2  # plies since a capture or a pawn move
CREDIT = OWN + 3  # what White has given to another board, less what Black has
KINGS = OWN + 4  # by seat
ROOKS = KINGS + 2  # by seat and wing: the square of a rook that may castle, plus 1
POCKETS = ROOKS + 4  # by piece
GIFTS = POCKETS + 16  # by the piece that its captor would pocket: its worth on the other board
SETS = GIFTS + 16  # by piece: its squares
FILLED = SETS  # all pieces' squares
REACHES = SETS + 16  # by piece: the squares that it attacks. Only the evaluation fills these in.
CELLS = REACHES + 16
SLOTS = CELLS + 64

NEAR = [(x, y) for x in range(-2, 3) for y in range(-2, 3)]
# By square, and for pawns by seat * 64 + square
KNIGHT_LEAPS = [around(s, ((x, y) for x, y in NEAR if abs(x * y) == 2)) for s in range(64)]
KING_STEPS = [around(s, ((x, y) for x, y in NEAR if max(abs(x), abs(y)) == 1)) for s in range(64)]
PAWN_STRIKES = [around(s, ((-1, ahead), (1, ahead))) for ahead in (1, -1) for s in range(64)]


@compiled
def put(board: Row, square: int, piece: int) -> None:
    """0 empties the square."""
    board[SETS + (board[CELLS + square] & COLOURED)] ^= BIT[square]
    board[SETS + (piece & COLOURED)] ^= BIT[square]
    assign(board, CELLS + square, piece)


@compiled
def officers(board: Row, seat: int) -> int:
    sets = SETS + (seat << 3)
    return board[sets + KNIGHT] | board[sets + BISHOP] | board[sets + ROOK] | board[sets + QUEEN]


@compiled
def army(board: Row, seat: int) -> int:
    return officers(board, seat) | board[SETS + (seat << 3) + PAWN] | board[SETS + (seat << 3) + KING]


@compiled
def reach(kind: int, seat: int, square: int, filled: int) -> int:
    """What such a piece attacks from there."""
    if kind == PAWN:
        return PAWN_STRIKES[seat * 64 + square]
    if kind == KNIGHT:
        return KNIGHT_LEAPS[square]
    if kind == KING:
        return KING_STEPS[square]
    return (diagonal(square, filled) if kind != ROOK else 0) | (
        straight(square, filled) if kind != BISHOP else 0
    )


@compiled
def attackers(board: Row, square: int, seat: int, filled: int) -> int:
    """That seat's, if only the filled squares held their pieces."""
    sets = SETS + (seat << 3)
    found = PAWN_STRIKES[(1 - seat) * 64 + square] & board[sets + PAWN]
    found |= KNIGHT_LEAPS[square] & board[sets + KNIGHT] | KING_STEPS[square] & board[sets + KING]
    found |= diagonal(square, filled) & (board[sets + BISHOP] | board[sets + QUEEN])
    found |= straight(square, filled) & (board[sets + ROOK] | board[sets + QUEEN])
    return found & filled


@compiled
def is_attacked(board: Row, square: int, seat: int) -> bool:
    """By that seat."""
    return attackers(board, square, seat, board[FILLED]) != 0


@compiled
def exchange(board: Row, square: int, seat: int, stake: int, filled: int) -> int:
    """What the seat can win by taking a piece worth `stake` there, if both take with their cheapest."""
    found, kind = attackers(board, square, seat, filled), PAWN
    if not found:
        return 0
    while not found & board[SETS + (kind | seat << 3)]:
        kind += 1
    filled ^= BIT[lowest(found & board[SETS + (kind | seat << 3)])]
    return max(0, stake - exchange(board, square, 1 - seat, WORTH[kind], filled))
