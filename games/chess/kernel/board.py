"""The board's slots, its geometry, and who attacks what. Squares count from a1, and seat 0 is White.

A piece is `kind | seat << 3`, perhaps with PROMOTED. A move is `origin | target << 6 | extra << 12`, where
extra is what a pawn becomes, what is dropped (then origin and target are the same), or CASTLING (then the
target is the rook).
"""

from games.core.kernel import OWN, Row, compiled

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
CELLS = GIFTS + 16
SLOTS = CELLS + 64

# The rook's ways, the bishop's and the knight's
WAYS = ((1, 0), (0, 1), (-1, 0), (0, -1), (-1, 1), (1, 1), (-1, -1), (1, -1))
WAYS_AND_LEAPS = (*WAYS, *((x, y) for x in (-2, -1, 1, 2) for y in (-2, -1, 1, 2) if abs(x) != abs(y)))
PAWN_WAYS = 4  # White captures along this way and the next, and Black along the two after
FIRST_WAY, END_WAY = [0, 0, 8, 4, 0, 0, 0], [0, 0, 16, 8, 4, 8, 8]  # by kind
# By square * 16 + way: the next square, or -1
NEXT = [
    (rank + y) * 8 + file + x if 0 <= file + x < 8 and 0 <= rank + y < 8 else -1
    for rank in range(8)
    for file in range(8)
    for x, y in WAYS_AND_LEAPS
]


@compiled
def is_attacked(board: Row, square: int, seat: int) -> bool:
    """By that seat."""
    colour = seat << 3
    for way in range(16):
        near = other = NEXT[square * 16 + way]
        while way < 8 and other >= 0 and not board[CELLS + other]:
            other = NEXT[other * 16 + way]
        if other < 0:
            continue
        kind = board[CELLS + other] & COLOURED ^ colour
        if kind == PAWN:
            if other == near and way >> 1 == 3 - seat:
                return True
        elif (
            PAWN < kind <= KING and FIRST_WAY[kind] <= way < END_WAY[kind] and (kind != KING or other == near)
        ):
            return True
    return False


@compiled
def distance(one: int, other: int) -> int:
    """In king's moves."""
    return max(abs((one & 7) - (other & 7)), abs((one >> 3) - (other >> 3)))
