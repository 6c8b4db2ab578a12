import random
from collections import Counter
from itertools import combinations

import pytest

from yonder.pairing import round_robin, schedules


def carry_on(seeds, history, cycles):
    while not round_robin.have_all_met(seeds, history, cycles):
        history.append(round_robin.next_round(seeds, history, is_double=cycles == 2))
        assert sorted(one for table in history[-1] for one in table) == seeds
    return [table for tables in history for table in tables if len(table) == 2]


@pytest.mark.parametrize("count", range(2, 15))
def test_in_a_double_round_robin_nobody_gets_one_side_three_times_running(count):
    seeds, history = list(range(1, count + 1)), []
    games = carry_on(seeds, history, 2)
    assert len(history) == 2 * schedules.round_robin_rounds(count, 2)
    assert len(set(games)) == len(games) == count * (count - 1)
    for seed in seeds:
        sides = "".join("WB"[table.index(seed)] for table in games if seed in table)
        assert "WWW" not in sides
        assert "BBB" not in sides


@pytest.mark.parametrize("seed", range(25))
def test_all_meet_once_whatever_table_the_earlier_rounds_came_from(seed):
    rng = random.Random(seed)
    seeds = list(range(1, rng.randint(4, 12) + 1))
    length, others = schedules.round_robin_rounds(len(seeds), 2), rng.sample(seeds, len(seeds))
    history = [schedules.berger(others, n) for n in rng.sample(range(1, length + 1), rng.randint(1, length))]
    games = carry_on(seeds, history, 1)
    assert Counter(tuple(sorted(table)) for table in games) == Counter(combinations(seeds, 2))
    assert len(history) == length
