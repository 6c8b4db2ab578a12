"""Who sits with whom in a lesson. It is pure."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import combinations
from random import Random

Seated = Sequence[int | None]  # a table's users by seat, with None for a bot

TRIES = 20  # of orders in which to fill the tables


def tables_for(
    pupils: Sequence[int],
    seats: int,
    earlier: Sequence[Seated],
    may_meet: Callable[[int, int], bool],
    lots: Random,
) -> list[Seated]:
    """Few bots, and few who have met before. Whoever has begun least often gets the first seat."""
    met = Counter(frozenset(pair) for table in earlier for pair in combinations(table, 2))
    begun = Counter(table[0] for table in earlier)

    def cost(tables: Sequence[Seated]) -> tuple[int, int]:
        return len(tables), sum(met[frozenset(pair)] for table in tables for pair in combinations(table, 2))

    def fill(order: list[int]) -> list[Seated]:
        tables: list[Seated] = []
        while order:
            table = [order.pop()]
            for _ in range(seats - 1):
                if free := [one for one in order if all(may_meet(one, other) for other in table)]:
                    table.append(min(free, key=lambda one: sum(met[frozenset((one, x))] for x in table)))
                    order.remove(table[-1])
            tables.append([*sorted(table, key=begun.__getitem__), *[None] * (seats - len(table))])
        return tables

    return min((fill(lots.sample(pupils, len(pupils))) for _ in range(TRIES)), key=cost)
