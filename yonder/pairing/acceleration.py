"""Accelerated pairing: the better half is paired as if it had more points, so that it meets itself sooner."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

# By start number, what is added to a score for pairing each round. It never counts in the standings.
VirtualPoints = Mapping[int, Sequence[float]]


class VirtualSpan(NamedTuple):
    points: float
    rounds: range
    players: range


def baku(numbers: Collection[int], starters: Collection[int], rounds: int, win: float) -> VirtualPoints:
    """FIDE's C.04.7. The `starters` are those who are paired in round 1, and they fix the group's end."""
    last = max(sorted(starters)[: 2 * _half(_half(len(starters)))], default=0)
    accelerated = _half(rounds)
    points = [win if number < _half(accelerated) else win / 2 for number in range(accelerated)]
    return {number: points for number in numbers if number <= last}


def _half(count: int) -> int:
    return (count + 1) // 2


def spans(virtual: VirtualPoints) -> Iterator[VirtualSpan]:
    """The same, with neighbouring players and rounds taken together."""
    everyone = range(1, max(virtual, default=0) + 1)
    for by_round, alike in groupby(everyone, lambda number: virtual.get(number, ())):
        players, start = list(alike), 1
        for points, run in groupby(by_round):
            rounds = range(start, start := start + len(list(run)))
            if points:
                yield VirtualSpan(points, rounds, range(players[0], players[-1] + 1))
