"""Pairing the players of a few boards again, after their round has been published."""

from collections.abc import Callable, Collection, Iterator, Sequence

from yonder.pairing.crosstable import Competitor, Seating, Unpairable, seated

MOST_PLAYERS = 10


def _ways(players: Sequence[Competitor]) -> Iterator[list[list[Competitor]]]:
    """With an odd number, the last has a bye first."""
    if len(players) % 2:
        for alone in reversed(players):
            yield from ([*way, [alone]] for way in _ways([one for one in players if one is not alone]))
    elif not players:
        yield []
    for other in () if len(players) % 2 else players[1:]:
        rest = [one for one in players[1:] if one is not other]
        yield from ([[players[0], other], *way] for way in _ways(rest))


def pair_again(
    players: Sequence[Competitor], before: Collection[Seating], faults: Callable[[Seating], list[str]]
) -> list[Seating]:
    """The way that breaks the fewest rules, and then keeps scores closest. It differs from `before`."""
    points, old = {one.number: one.points for one in players}, set(map(frozenset, before))
    lowest = min(points.values(), default=0)

    def cost(tables: list[Seating]) -> tuple[int, float]:
        gaps = (points[table[0]] - (points[table[1]] if table[1:] else lowest) for table in tables)
        return sum(len(faults(table)) for table in tables), sum(gap**2 for gap in gaps)

    ways = (
        list(map(seated, way)) for way in _ways(sorted(players, key=lambda one: (-one.points, one.number)))
    )
    if not (others := [way for way in ways if set(map(frozenset, way)) != old]):
        raise Unpairable("There is no other way to pair those players.")
    return min(others, key=cost)
