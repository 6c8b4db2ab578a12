"""Sets of squares, each an integer's bits from a1 on. h8 is the sign, as it is in machine code."""

from collections.abc import Iterable

from games.core.kernel import compiled, highest_bit, lowest_bit

BIT = [1 << square for square in range(63)] + [-1 << 63]
BUT_H8 = (1 << 63) - 1


def around(square: int, offsets: Iterable[tuple[int, int]]) -> int:
    places = {(square % 8 + x, square // 8 + y) for x, y in offsets}
    return sum(BIT[8 * rank + file] for file, rank in places if 0 <= file < 8 and 0 <= rank < 8)


# By line * 64 + square: the squares above it and below it on its rank, its file and its two diagonals
LINES = ((1, 0), (0, 1), (-1, 1), (1, 1))
ABOVE = [around(s, ((x * n, y * n) for n in range(1, 8))) for x, y in LINES for s in range(64)]
BELOW = [around(s, ((-x * n, -y * n) for n in range(1, 8))) for x, y in LINES for s in range(64)]


@compiled
def lowest(squares: int) -> int:
    """h8 if there is none."""
    return lowest_bit(squares | ~BUT_H8)


@compiled
def along(line: int, square: int, filled: int) -> int:
    """Both ways, up to and with the first filled square."""
    above, below = ABOVE[line * 64 + square], BELOW[line * 64 + square]
    ahead = above & filled & BUT_H8
    return above & (ahead ^ ahead - 1) | below & -1 << highest_bit(below & filled | 1)


@compiled
def straight(square: int, filled: int) -> int:
    return along(0, square, filled) | along(1, square, filled)


@compiled
def diagonal(square: int, filled: int) -> int:
    return along(2, square, filled) | along(3, square, filled)


@compiled
def distance(one: int, other: int) -> int:
    """In king's moves."""
    return max(abs((one & 7) - (other & 7)), abs((one >> 3) - (other >> 3)))
