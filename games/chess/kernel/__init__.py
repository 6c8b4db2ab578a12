"""The kernel of chess, and of the variants on its board."""

from games.chess.kernel.board import CASTLING, SLOTS, VARIANT, WILD_CASTLING
from games.chess.kernel.evaluation import evaluate
from games.chess.kernel.generation import MOST_MOVES, moves
from games.chess.kernel.playing import castled_king, loses_if_stuck, play
from games.core.kernel import Row

__all__ = [
    "MOST_MOVES",
    "REPEATS",
    "SLOTS",
    "evaluate",
    "loses_if_stuck",
    "moves",
    "name",
    "play",
]

REPEATS = 1
SQUARES = [file + rank for rank in "12345678" for file in "abcdefgh"]
LETTERS = ("", *"pnbrqk")


def name(board: Row, move: int) -> str:
    origin, target, extra = move & 63, move >> 6 & 63, move >> 12
    if extra == CASTLING:
        return (
            SQUARES[origin]
            + SQUARES[target if board[VARIANT] & WILD_CASTLING else castled_king(origin, target)]
        )
    if origin == target:
        return f"{LETTERS[extra].upper()}@{SQUARES[target]}"
    return SQUARES[origin] + SQUARES[target] + LETTERS[extra]
