"""The next round of a round robin for two seats, whatever table its earlier rounds came from."""

import random
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from itertools import chain, combinations, count

from yonder.pairing import schedules
from yonder.pairing.crosstable import Competitor, Seating, Unpairable

MOST_OFF_THE_TABLE = 200  # players
STEPS_A_PAIR, FEWEST_STEPS = 40, 20_000  # of the search for a plan

History = Sequence[Sequence[Seating]]  # the tables of each round so far
Pair = tuple[int, int]  # the lower start number first


def history_of(players: Sequence[Competitor]) -> list[list[Seating]]:
    rounds: list[list[Seating]] = [[] for _ in players[0].cells]
    for player in players:
        for tables, cell in zip(rounds, player.cells, strict=True):
            if cell.against and player.number < min(cell.against):
                table = (player.number, min(cell.against))
                tables.append(table[::-1] if cell.seat == 1 else table)
    return rounds


def _pair(table: Seating) -> Pair:
    return min(table), max(table)


def _games(tables: Sequence[Seating]) -> list[Seating]:
    return [table for table in tables if len(table) == 2]


def have_all_met(players: Collection[int], history: History, times: int) -> bool:
    met = Counter(_pair(table) for tables in history for table in _games(tables))
    return all(met[pair] >= times for pair in combinations(sorted(players), 2))


def next_round(
    seeds: Sequence[int], history: History, is_double: bool = False, gone: Collection[int] = ()
) -> list[Seating]:
    """Nobody meets again before all have met. Those who are `gone` are paired only if that costs no round."""
    length, staying = schedules.round_robin_rounds(len(seeds), 2), set(seeds) - set(gone)
    cycle = min(len(history) // max(length, 1), 2)
    while cycle and not have_all_met(staying, history, cycle):
        cycle -= 1
    if cycle == 2 or len(seeds) < 2:
        raise Unpairable(f"That is too many rounds for the field: a double round robin has {2 * length}.")
    played = [table for tables in history for table in _games(tables)]
    met = Counter(map(_pair, played))
    due = {pair for pair in combinations(sorted(seeds), 2) if met[pair] <= cycle}
    sides = _Sides(played)
    if choices := _berger_rounds(seeds, due, swaps_last_two=is_double and not cycle):
        seated = ([sides.returned(table) or table for table in tables] for tables in choices)
        games = min(seated, key=sides.third_in_a_row)
    else:
        if len(seeds) > MOST_OFF_THE_TABLE:
            raise Unpairable(f"A round robin of more than {MOST_OFF_THE_TABLE} must keep to Berger's tables.")
        plan = _shortest_plan(due, staying, (cycle + 1) * length - len(history))
        seated = ([sides.returned(pair) or sides.fairest(pair) for pair in sorted(pairs)] for pairs in plan)
        games = min(seated, key=lambda tables: (-len(tables), sides.third_in_a_row(tables)))
    playing = set(chain(*games))
    return [*games, *((seed,) for seed in seeds if seed not in playing)]


class _Sides:
    """Who has had which seat."""

    def __init__(self, played: Sequence[Seating]) -> None:
        self.last = {_pair(table): table for table in played}
        self.seats: dict[int, list[int]] = defaultdict(list)
        for table in played:
            for seat, player in enumerate(table):
                self.seats[player].append(seat)

    def returned(self, table: Seating) -> Seating:
        """The last game between the two with the sides swapped, if they have met."""
        return self.last.get(_pair(table), ())[::-1]

    def third_in_a_row(self, tables: Sequence[Seating]) -> int:
        """How many would get one side for the third time running."""
        return sum(self.seats[one][-2:] == [seat] * 2 for table in tables for seat, one in enumerate(table))

    def fairest(self, pair: Pair) -> Seating:
        def cost(table: Seating) -> tuple[int, int, int]:
            had = [self.seats[player] for player in table]
            surplus = sum(2 * seats.count(seat) - len(seats) for seat, seats in enumerate(had))
            repeats = sum(seats[-1:] == [seat] for seat, seats in enumerate(had))
            return self.third_in_a_row([table]), surplus, repeats

        return min(pair, pair[::-1], key=cost)


def _berger_rounds(seeds: Sequence[int], due: set[Pair], swaps_last_two: bool) -> list[list[Seating]]:
    """Those still to be played, in order, or none if they are not exactly what is due.

    FIDE swaps the first cycle's last two rounds, or one player would get a side three times running.
    """
    numbers = list(range(1, schedules.round_robin_rounds(len(seeds), 2) + 1))
    if swaps_last_two:
        numbers[-2:] = reversed(numbers[-2:])
    rounds = (_games(schedules.berger(seeds, number)) for number in numbers)
    ahead = [tables for tables in rounds if due.issuperset(map(_pair, tables))]
    return ahead if sum(map(len, ahead)) == len(due) else []


def _shortest_plan(due: set[Pair], staying: set[int], rounds_left: int) -> list[list[Pair]]:
    """Some beginnings leave games that do not fit into the rounds left. Then the plan has more."""
    if plan := _plan(due, rounds_left):
        return plan
    needed = {pair for pair in due if staying.issuperset(pair)} or due
    return next(plan for rounds in count(max(1, rounds_left)) if (plan := _plan(needed, rounds)))


def _plan(pairs: set[Pair], rounds: int) -> list[list[Pair]]:
    """Each pair in a round, and nobody twice in one; or nothing. A seeded search for an edge colouring."""
    loads = Counter(chain(*pairs))
    if max(loads.values()) > rounds or len(pairs) > rounds * (len(loads) // 2):
        return []
    opponents: list[dict[int, int]] = [{} for _ in range(rounds)]
    waiting, rng = sorted(pairs), random.Random(0)
    for _ in range(FEWEST_STEPS + STEPS_A_PAIR * len(pairs)):
        one, other = rng.sample(waiting.pop(), 2)
        if not any(one not in games and other not in games for games in opponents):
            # Gives `one` another free round, or the search could circle between the same two.
            _exchange(rng.choice(opponents), _free_round(opponents, one, rng), one)
        chosen = next((games for games in opponents if one not in games and other not in games), None)
        if chosen is None:
            chosen = _free_round(opponents, one, rng)
            _exchange(chosen, _free_round(opponents, other, rng), other)
        if (displaced := chosen.pop(one, None)) is not None:  # the exchange reached them: that game waits
            del chosen[displaced]
            waiting.append((one, displaced))
        chosen |= {one: other, other: one}
        if not waiting:
            return [[pair for pair in games.items() if pair[0] < pair[1]] for games in opponents]
    return []


def _free_round(opponents: list[dict[int, int]], player: int, rng: random.Random) -> dict[int, int]:
    return rng.choice([games for games in opponents if player not in games])


def _exchange(first: dict[int, int], second: dict[int, int], start: int) -> None:
    """Frees `start` in the first round: the chain of games that leads from them changes rounds."""
    linked, here, there = [start], first, second
    while linked[-1] in here:
        linked.append(here[linked[-1]])
        here, there = there, here
    from_first, from_second = ({p: games.pop(p) for p in linked if p in games} for games in (first, second))
    first |= from_second
    second |= from_first
