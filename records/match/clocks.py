from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import timedelta
from typing import Self

SECOND = 1000
DAY = 24 * 60 * 60 * SECOND

Remaining = tuple[int, ...]  # milliseconds by seat; empty without a clock


def is_correspondence(clock: Mapping[str, int] | None) -> bool:
    """Days for each move, or a Fischer clock of a day or more."""
    return clock is not None and ("days" in clock or clock.get("initial", 0) * SECOND >= DAY)


def is_live(clock: Mapping[str, int] | None) -> bool:
    return bool(clock) and not is_correspondence(clock)


def first_turn(clock: Mapping[str, int] | None) -> timedelta:
    """How long a seat's first move can take before its flag falls. Without a clock, it is zero."""
    return timedelta(milliseconds=TimeControl.of(clock).at_start(1)[0][0] if clock else 0)


@dataclass(frozen=True, slots=True)
class TimeControl:
    """Fischer, or a fresh allowance for each move, with perhaps a bank for what moves take beyond it.

    A seat's remaining time includes its bank, so that its flag falls at zero on every kind of clock.
    """

    initial: int
    increment: int = 0
    resets: bool = False
    bank: int = 0

    @classmethod
    def of(cls, clock: Mapping[str, int]) -> Self:
        if "days" in clock:
            return cls(clock["days"] * DAY, resets=True, bank=clock.get("bank", 0) * DAY)
        return cls(clock["initial"] * SECOND, clock["increment"] * SECOND)

    def at_start(self, seats: int) -> tuple[Remaining, Remaining]:
        """The remaining times, and the banks."""
        return (self.initial + self.bank,) * seats, (self.bank,) * seats if self.bank else ()

    def after_turn(self, remaining: Remaining, banks: Remaining, seat: int) -> tuple[Remaining, Remaining]:
        if not self.resets:
            return _with(remaining, seat, remaining[seat] + self.increment), banks
        bank = min(banks[seat], remaining[seat]) if banks else 0
        return _with(remaining, seat, self.initial + bank), banks and _with(banks, seat, bank)


def _with(times: Remaining, seat: int, time: int) -> Remaining:
    return (*times[:seat], time, *times[seat + 1 :])


def charge(remaining: Remaining, seats: Iterable[int], elapsed: int) -> Remaining:
    charged = list(remaining)
    for seat in seats:
        charged[seat] -= elapsed
    return tuple(charged)
