"""A kernel is a second statement of a game's rules, made for speed: functions that change a row of integers.

It is plain Python and runs as such. Its `@compiled` functions can also become machine code, so they keep to
64-bit integers, triples of them, rows, flat lists as tables, and each other. Machine code checks no index.
"""

from collections.abc import Callable, Hashable, MutableSequence
from random import Random
from typing import Any, Protocol, TypeVar

Row = MutableSequence[int]
Function = TypeVar("Function", bound=Callable[..., Any])

# The first slots of every board. The rest, from OWN on, are the game's.
TURN = 0  # the seat to move, of two
KEY = 1  # a hash of the position, kept by `assign`
LOST = 2  # whether the last move won the game
THREAT = 3  # whether the seat to move loses unless it parries at once
REPEATED = 4  # what a repeated position is to the seat to move: 1 a win, -1 a loss, 0 a draw
FINISHING = 5  # set while `moves` may leave out any that cannot win at once
PARRYING = 6  # set while `moves` may leave out all but one of those that do not parry the threat
OWN = 7

NULL_MOVE = 0
MOVE_BITS = 16
MOVE_MASK = (1 << MOVE_BITS) - 1
SALTS = Random(0).sample(range(1 << 48), 256)  # by slot

COMPILED: list[Callable[..., Any]] = []  # each after those that it calls


def compiled(function: Function) -> Function:
    COMPILED.append(function)
    return function


# Each of these three becomes one instruction. They take 64 bits, of which the highest is the sign.


def lowest_bit(bits: int) -> int:
    """Its place. There must be one."""
    return (bits & -bits).bit_length() - 1


def highest_bit(bits: int) -> int:
    """Its place. There must be one."""
    return (bits % 2**64).bit_length() - 1


def count_bits(bits: int) -> int:
    return (bits % 2**64).bit_count()


@compiled
def assign(board: Row, slot: int, value: int) -> None:
    """Sets a slot that tells positions apart."""
    board[KEY] += (value - board[slot]) * SALTS[slot]
    board[slot] = value


@compiled
def offer(out: Row, count: int, move: int, promise: int) -> int:
    """Adds a move to a list, and gives its new length. A move with promise above 0 is never skimped on."""
    out[count] = promise << MOVE_BITS | move
    return count + 1


class Kernel(Hashable, Protocol):
    """What a kernel's module provides."""

    __name__: str
    SLOTS: int
    MOST_MOVES: int
    REPEATS: int  # a line ends at a position that has occurred so often before

    def moves(self, board: Row, out: Row, forcing: bool) -> int:
        """Lists all moves, or only those that upset the evaluation, and gives their number."""

    def play(self, board: Row, move: int) -> bool:
        """False if the move proves illegal, or is NULL_MOVE where passing might be better than moving."""

    def loses_if_stuck(self, board: Row) -> bool: ...

    def evaluate(self, board: Row) -> int:
        """For the seat to move, with 100 for a pawn's worth."""

    def name(self, board: Row, move: int) -> str: ...
