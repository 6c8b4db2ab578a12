"""Sets of squares, as the bits of three integers. They take the rows in turn, so a step up is one shift."""

from games.core.kernel import Row, compiled, count_bits
from games.tafl.kernel.board import CELLS, SLOTS, STRIDE

Squares = tuple[int, int, int]

# By cell. Each row has a spare bit, so that no step wraps round.
PLACES = [divmod(max(0, cell - CELLS - STRIDE - 1), STRIDE) for cell in range(SLOTS)]
WORD = [row % 3 for row, _ in PLACES]
BIT = [1 << row // 3 * STRIDE + col for row, col in PLACES]


@compiled
def stored(board: Row, slot: int) -> Squares:
    return board[slot], board[slot + 1], board[slot + 2]


@compiled
def toggle(board: Row, slot: int, square: int) -> None:
    board[slot + WORD[square]] ^= BIT[square]


@compiled
def holds(squares: Squares, square: int) -> bool:
    word = squares[0] if WORD[square] == 0 else squares[1] if WORD[square] == 1 else squares[2]
    return word & BIT[square] != 0


@compiled
def both(one: Squares, other: Squares) -> Squares:
    return one[0] & other[0], one[1] & other[1], one[2] & other[2]


@compiled
def either(one: Squares, other: Squares) -> Squares:
    return one[0] | other[0], one[1] | other[1], one[2] | other[2]


@compiled
def without(one: Squares, other: Squares) -> Squares:
    return one[0] & ~other[0], one[1] & ~other[1], one[2] & ~other[2]


@compiled
def meet(one: Squares, other: Squares) -> bool:
    return one[0] & other[0] | one[1] & other[1] | one[2] & other[2] != 0


@compiled
def size(squares: Squares) -> int:
    return count_bits(squares[0]) + count_bits(squares[1]) + count_bits(squares[2])


@compiled
def up(squares: Squares) -> Squares:
    """Like the other steps, it may give squares that are off the board."""
    return squares[2] << STRIDE, squares[0], squares[1]


@compiled
def down(squares: Squares) -> Squares:
    return squares[1], squares[2], squares[0] >> STRIDE


@compiled
def right(squares: Squares) -> Squares:
    return squares[0] << 1, squares[1] << 1, squares[2] << 1


@compiled
def left(squares: Squares) -> Squares:
    return squares[0] >> 1, squares[1] >> 1, squares[2] >> 1


@compiled
def in_row(squares: Squares) -> Squares:
    """Their neighbours on the left and on the right."""
    return either(left(squares), right(squares))


@compiled
def in_column(squares: Squares) -> Squares:
    return either(up(squares), down(squares))


@compiled
def beside(squares: Squares) -> Squares:
    return either(in_row(squares), in_column(squares))


@compiled
def around(squares: Squares) -> Squares:
    """They and their eight neighbours."""
    wide = either(squares, in_row(squares))
    return either(wide, in_column(wide))


@compiled
def seen_from(squares: Squares, clear: Squares) -> Squares:
    """Along rows and columns, up to and with the first square that is not clear."""
    north, south, east, west = up(squares), down(squares), right(squares), left(squares)
    seen = front = either(either(north, south), either(east, west))
    while meet(front, clear):
        north, south = up(both(north, clear)), down(both(south, clear))
        east, west = right(both(east, clear)), left(both(west, clear))
        front = either(either(north, south), either(east, west))
        seen = either(seen, front)
    return seen


@compiled
def slides(squares: Squares, clear: Squares) -> Squares:
    return both(seen_from(squares, clear), clear)


@compiled
def flood(squares: Squares, clear: Squares) -> Squares:
    """They and all that a walk over clear squares reaches."""
    while meet(beside(squares), without(clear, squares)):
        squares = either(squares, both(beside(squares), clear))
    return squares


@compiled
def strikes(victims: Squares, partners: Squares) -> Squares:
    """The squares across a victim from a partner."""
    in_rows = either(left(both(victims, left(partners))), right(both(victims, right(partners))))
    return either(in_rows, either(up(both(victims, up(partners))), down(both(victims, down(partners)))))
