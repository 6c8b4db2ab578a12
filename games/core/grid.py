"""Rectangular boards. A square is an index, counted row by row from the bottom left."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from string import ascii_lowercase

Square = int
Direction = tuple[int, int]

STRAIGHT: tuple[Direction, ...] = ((1, 0), (0, 1), (-1, 0), (0, -1))
DIAGONAL: tuple[Direction, ...] = ((1, 1), (-1, 1), (-1, -1), (1, -1))


class Grid:
    def __init__(self, cols: int, rows: int) -> None:
        self.cols, self.rows = cols, rows
        self.squares = range(cols * rows)
        self.files = ascii_lowercase[:cols]
        self.names = tuple(f"{file}{rank + 1}" for rank in range(rows) for file in self.files)
        self.by_name = {name: square for square, name in enumerate(self.names)}
        # rays[square][direction]: the squares passed on the way to the edge, nearest first
        self.rays = tuple(
            {direction: tuple(self._walk(square, direction)) for direction in STRAIGHT + DIAGONAL}
            for square in self.squares
        )

    def place(self, square: Square) -> tuple[int, int]:
        """The square's column and row, from 0."""
        return square % self.cols, square // self.cols

    def neighbours(self, square: Square, directions: tuple[Direction, ...] = STRAIGHT) -> list[Square]:
        return [ray[0] for direction in directions if (ray := self.rays[square][direction])]

    def to_rows(self, cells: str) -> list[str]:
        """One character a square, as people draw a board: the top row first."""
        return [cells[start : start + self.cols] for start in self.squares[:: self.cols]][::-1]

    @property
    def names_in_rows(self) -> list[tuple[str, ...]]:
        """The top row first."""
        return [self.names[start : start + self.cols] for start in self.squares[:: self.cols]][::-1]

    @staticmethod
    def from_rows(rows: list[str]) -> str:
        return "".join(reversed(rows))

    def _walk(self, square: Square, direction: Direction) -> Iterator[Square]:
        col, row = self.place(square)
        while 0 <= (col := col + direction[0]) < self.cols and 0 <= (row := row + direction[1]) < self.rows:
            yield row * self.cols + col


@cache
def grid_of(cols: int, rows: int) -> Grid:
    return Grid(cols, rows)


def slides(cells: str, rays: Iterable[Sequence[Square]], empty: str = ".") -> Iterator[Square]:
    """The squares along the rays, up to the first piece on each."""
    for ray in rays:
        for square in ray:
            if cells[square] != empty:
                break
            yield square


def put(cells: str, square: Square, piece: str) -> str:
    return cells[:square] + piece + cells[square + 1 :]
