from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, repeat
from typing import TypeVar
from zlib import crc32

WIDTH = 16

Item = TypeVar("Item")
Bucket = tuple[tuple[bytes, int], ...]  # positions, with their counts


@dataclass(frozen=True, slots=True)
class Seen:
    """An immutable count of positions.

    It is part of the state, so a takeback restores it. Adding copies one small bucket and shares the rest,
    which keeps a move as cheap late in a long game as early, in time and in memory.
    """

    shelves: tuple[tuple[Bucket, ...], ...] = (((),) * WIDTH,) * WIDTH

    def add(self, position: bytes) -> "Seen":
        row, column = _place(position)
        shelf = self.shelves[row]
        others = (pair for pair in shelf[column] if pair[0] != position)
        bucket = (*others, (position, self.count(position) + 1))
        return Seen(_replaced(self.shelves, row, _replaced(shelf, column, bucket)))

    def count(self, position: bytes) -> int:
        row, column = _place(position)
        return dict(self.shelves[row][column]).get(position, 0)

    def __iter__(self) -> Iterator[bytes]:
        """Each position as often as it was seen, in no order."""
        return chain.from_iterable(repeat(*pair) for bucket in chain(*self.shelves) for pair in bucket)


def _place(position: bytes) -> tuple[int, int]:
    return divmod(crc32(position) % WIDTH**2, WIDTH)


def _replaced(items: tuple[Item, ...], index: int, item: Item) -> tuple[Item, ...]:
    return (*items[:index], item, *items[index + 1 :])
