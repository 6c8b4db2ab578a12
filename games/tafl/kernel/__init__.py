from games.tafl.kernel.board import LARGEST, SLOTS
from games.tafl.kernel.evaluation import evaluate
from games.tafl.kernel.moving import loses_if_stuck, moves, name, play

__all__ = ["MOST_MOVES", "REPEATS", "SLOTS", "evaluate", "loses_if_stuck", "moves", "name", "play"]

MOST_MOVES = 4 * LARGEST**2  # each square can be reached from four sides
REPEATS = 2
