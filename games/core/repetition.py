from dataclasses import dataclass
from zlib import crc32

BUCKETS = 32


@dataclass(frozen=True, slots=True)
class Seen:
    """An immutable count of positions.

    It is part of the state, so a takeback restores it. Adding copies one bucket, not the whole history,
    which keeps a move as cheap late in a long game as early.
    """

    buckets: tuple[tuple[bytes, ...], ...] = ((),) * BUCKETS

    def add(self, position: bytes) -> "Seen":
        index = crc32(position) % BUCKETS
        return Seen((*self.buckets[:index], (*self.buckets[index], position), *self.buckets[index + 1 :]))

    def count(self, position: bytes) -> int:
        return self.buckets[crc32(position) % BUCKETS].count(position)
