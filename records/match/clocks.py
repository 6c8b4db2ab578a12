from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Self

SECOND = 1000
DAY = 24 * 60 * 60 * SECOND

Remaining = tuple[int, ...]  # milliseconds by seat; empty without a clock


@dataclass(frozen=True, slots=True)
class TimeControl:
    """Fischer, or a fresh allowance for each move."""

    initial: int
    increment: int = 0
    resets: bool = False

    @classmethod
    def of(cls, clock: Mapping[str, int]) -> Self:
        if "days" in clock:
            return cls(clock["days"] * DAY, resets=True)
        return cls(clock["initial"] * SECOND, clock["increment"] * SECOND)

    def after_turn(self, remaining: Remaining, seat: int) -> Remaining:
        left = self.initial if self.resets else remaining[seat] + self.increment
        return (*remaining[:seat], left, *remaining[seat + 1 :])


def charge(remaining: Remaining, seats: Iterable[int], elapsed: int) -> Remaining:
    charged = list(remaining)
    for seat in seats:
        charged[seat] -= elapsed
    return tuple(charged)
