"""The board's letters are one string, and so are its colours: a character a square, "." where it is empty."""

import re
from collections import deque
from typing import NamedTuple

from games.core.game import IllegalMove
from games.core.grid import DIAGONAL, STRAIGHT, Square, grid_of

GRID = grid_of(11, 11)
EMPTY = "."
CENTRE = GRID.by_name["f6"]
ACROSS = {"h": "v", "v": "h"}
WAYS = {"h": ((-1, 0), (1, 0)), "v": ((0, 1), (0, -1))}  # backwards, and forwards
SIDES = [GRID.neighbours(square) for square in GRID.squares]
AROUND = [GRID.neighbours(square, STRAIGHT + DIAGONAL) for square in GRID.squares]
ROWS = [tuple(GRID.squares[start : start + GRID.cols]) for start in GRID.squares[:: GRID.cols]]
LINES = {"h": ROWS, "v": [column[::-1] for column in zip(*ROWS, strict=True)]}
EDGES = [(lines[0], frozenset(lines[-1])) for lines in LINES.values()]  # the pairs to join
PLAY = re.compile(r"([a-k](?:1[01]|[1-9]))([hv]):\s*([a-z]+)", re.ASCII | re.IGNORECASE)

Run = tuple[Square, ...]


class Play(NamedTuple):
    start: Square
    way: str
    word: str

    def __str__(self) -> str:
        return f"{GRID.names[self.start]}{self.way}:{self.word}"

    @property
    def squares(self) -> Run:
        return (self.start, *GRID.rays[self.start][WAYS[self.way][1]])[: len(self.word)]

    def placed(self, letters: str) -> dict[Square, str]:
        """The tiles that come from the rack. The other squares show their letter already."""
        return {
            square: new for square, new in zip(self.squares, self.word, strict=True) if letters[square] != new
        }

    def laid_on(self, letters: str) -> tuple[str, list[Run]]:
        """The letters afterwards, and the words made: its own, then those that cross its new tiles."""
        placed = self.placed(letters)
        after = "".join(placed.get(square, letter) for square, letter in enumerate(letters))
        crossing = (run_through(after, square, ACROSS[self.way]) for square in placed)
        return after, [self.squares, *(run for run in crossing if len(run) > 1)]


def read(move: str) -> Play:
    if not (written := PLAY.fullmatch(move.strip())):
        raise IllegalMove("A play is its first square, h or v, and the word, like d6h:stare.")
    square, way, word = (part.lower() for part in written.groups())
    return Play(GRID.by_name[square], way, word)


def tiles_along(letters: str, square: Square, direction: tuple[int, int]) -> list[Square]:
    ray = GRID.rays[square][direction]
    return list(ray[: next((n for n, other in enumerate(ray) if letters[other] == EMPTY), len(ray))])


def run_through(letters: str, square: Square, way: str) -> Run:
    """The square, with the unbroken tiles before and after it."""
    before, after = (tiles_along(letters, square, direction) for direction in WAYS[way])
    return (*before[::-1], square, *after)


def fault(letters: str, play: Play) -> str | None:
    """Why the board does not take the play, whatever the rack holds."""
    squares, (backwards, forwards) = play.squares, WAYS[play.way]
    if len(play.word) < 2:
        return "That is too short: a word needs 2 letters."
    if len(squares) < len(play.word):
        return "That word runs off the board."
    if tiles_along(letters, squares[0], backwards) or tiles_along(letters, squares[-1], forwards):
        return "No tile may lie directly before or after the word. Name the whole word, as it will read."
    if all(letters[square] != EMPTY for square in squares):
        return "At least one tile must go on an empty square."
    if not letters.strip(EMPTY):
        return None if CENTRE in squares else "The first word must cover the centre, f6."
    if all(letters[other] == EMPTY for square in squares for other in (square, *SIDES[square])):
        return "A word must use or touch a tile on the board."
    placed = play.placed(letters)
    for run in (run_through(letters, square, play.way) for square in placed if letters[square] != EMPTY):
        if len(run) > 1 and all(square in placed for square in run):
            return (
                f"You may not replace every letter of {''.join(letters[square] for square in run).upper()}."
            )
    return None


def lane(colours: str, seat: int) -> Run:
    """A shortest path of the seat's colour between two opposite edges, if there is one."""
    mark = str(seat)
    for near, far in EDGES:
        paths: dict[Square, Run] = {square: (square,) for square in near if colours[square] == mark}
        queue = deque(paths)
        while queue:
            if (square := queue.popleft()) in far:
                return paths[square]
            for other in AROUND[square]:
                if colours[other] == mark and other not in paths:
                    paths[other] = (*paths[square], other)
                    queue.append(other)
    return ()
