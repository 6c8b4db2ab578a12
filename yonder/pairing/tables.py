"""Tables for any number of seats, which spread opponents and seats evenly. Arenas use them too."""

import random
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import combinations, permutations

from yonder.pairing.crosstable import Competitor, Seating, Unpairable

FORBIDDEN, REPEAT = 1e9, 10.0  # costs, against a point of difference in score
SWAPS_A_PLAYER = 150


def sizes(players: int, wanted: int, possible: Collection[int]) -> list[int]:
    """Tables of the wanted size, and of one fewer if that leaves fewer people out."""
    smaller = wanted - 1 if wanted - 1 in possible and wanted > 2 else 0
    plans = [
        [wanted] * ((players - count * smaller) // wanted) + [smaller] * count
        for count in range(min(wanted, players // smaller + 1) if smaller else 1)
    ]
    best = max(plans, key=sum)
    fitting = [size for size in possible if 2 <= size <= min(players, wanted)]
    return best or [max(fitting)] if fitting else []


def spread(
    players: Sequence[Competitor], plan: Sequence[int], forbidden: Collection[Seating], by_score: bool
) -> list[Seating]:
    """Those left over get a bye: whoever has had fewest, from the bottom."""
    if not plan:
        raise Unpairable("There are too few players for a table.")
    ranked = sorted(players, key=lambda player: (-player.points * by_score, player.number))
    resting = sorted(ranked, key=Competitor.free_points, reverse=True)[::-1][: len(ranked) - sum(plan)]
    seated = iter(player for player in ranked if player not in resting)
    tables = [[next(seated) for _ in range(size)] for size in plan]
    met = Counter((player.number, other) for player in players for other in player.met())
    barred = {frozenset(table) for table in forbidden}
    points = {player.number: player.points * by_score for player in players}

    def cost(table: list[Competitor]) -> float:
        return sum(
            FORBIDDEN * (frozenset(pair) in barred)
            + REPEAT * met[pair] ** 2
            + abs(points[pair[0]] - points[pair[1]])
            for pair in combinations([player.number for player in table], 2)
        )

    rng = random.Random(len(players[0].cells))
    for _ in range(SWAPS_A_PLAYER * len(players) * (len(tables) > 1 and bool(met or barred))):
        one, other = rng.sample(tables, 2)
        here, there, before = rng.randrange(len(one)), rng.randrange(len(other)), cost(one) + cost(other)
        one[here], other[there] = other[there], one[here]
        if cost(one) + cost(other) > before:
            one[here], other[there] = other[there], one[here]
    if any(cost(table) >= FORBIDDEN for table in tables):
        raise Unpairable("No way was found to keep the forbidden pairs apart.")
    return [*map(seated_fairly, tables), *((player.number,) for player in resting)]


def seated_fairly(table: Sequence[Competitor]) -> Seating:
    """Each as far as possible in a seat that they have had least, and not in their last."""
    had = {player.number: player.seats() for player in table}
    costs = {
        (n, seat): seats.count(seat) + (seats[-1:] == [seat]) / 4
        for n, seats in had.items()
        for seat in range(len(had))
    }
    return min(permutations(had), key=lambda order: sum(costs[n, seat] for seat, n in enumerate(order)))


def snake(players: Sequence[Competitor], plan: Sequence[int]) -> list[Seating]:
    """For a knockout: the seeds are dealt to and fro, and the best get any byes."""
    resting = len(players) - sum(plan)
    tables: list[list[Competitor]] = [[] for _ in plan]
    turns = (
        n for lap in range(max(plan)) for n in range(len(plan))[:: -1 if lap % 2 else 1] if lap < plan[n]
    )
    for player, table in zip(players[resting:], turns, strict=True):
        tables[table].append(player)
    return [*map(seated_fairly, tables), *((player.number,) for player in players[:resting])]


def going_on(seats: int, tables: int) -> int:
    """How many go on from a table of a knockout's round: the better half, or the winner of the final."""
    return 1 if tables == 1 else -(-seats // 2)


def stages(players: int, wanted: int, possible: Collection[int]) -> list[int]:
    """How many tables, byes included, each round of a knockout has."""
    counts = []
    while players > 1:
        plan = sizes(players, wanted, possible) or [players]
        plan += [1] * (players - sum(plan))
        counts.append(len(plan))
        players = sum(going_on(seats, len(plan)) for seats in plan)
    return counts


def arena(
    idle: Sequence[Competitor], size: int, forbidden: Collection[Seating], may_repeat: bool
) -> list[Seating]:
    """Seats as many as it can near their scores. Who has played least is seated first."""
    waiting, tables = sorted(idle, key=lambda player: (len(player.cells), player.number)), []
    barred = {frozenset(table) for table in forbidden}
    while len(waiting) >= size:
        table = [first := waiting.pop(0)]
        last, met = first.cells[-1].against if first.cells else {}, Counter(first.met())
        for other in sorted(
            waiting, key=lambda one: (one.number in last, met[one.number] + abs(one.points - first.points))
        ):
            if len(table) < size and all(frozenset((other.number, p.number)) not in barred for p in table):
                table.append(other)
        is_repeat = all(other.number in last for other in table[1:])
        if len(table) == size and (may_repeat or not is_repeat):
            tables.append(seated_fairly(table))
            waiting = [player for player in waiting if player not in table]
    return tables
