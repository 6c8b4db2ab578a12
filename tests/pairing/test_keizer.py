import random

import pytest

from yonder.pairing import few_boards, keizer, swiss
from yonder.pairing.crosstable import ABSENT, Cell, Competitor, Unpairable, played_cells

RULES = keizer.KeizerRules()


def field(count, *rounds):
    """Each round has tables of winners and losers. A third number makes it a draw, and one alone a bye."""
    players = {number: Competitor(number, f"P{number}") for number in range(1, count + 1)}
    for tables in rounds:
        cells = {}
        for table in tables:
            ranks = (1, 1) if table[2:] else (1, 2)
            cells |= zip(
                table, played_cells(table[:2], ranks) if table[1:] else [Cell("bye", 1)], strict=False
            )
        for number, player in players.items():
            player.cells.append(cells.get(number, ABSENT))
    return list(players.values())


def scores(players, excused=()):
    return [(one.number, one.total) for one in keizer.ranking(players, excused, RULES)]


def test_the_example_of_the_rules():
    players = field(4, [(2, 1), (3, 4, 0)])
    assert scores(players) == [(2, 11), (1, 6), (3, 5.5), (4, 5)]
    assert keizer.pair([players[n - 1] for n in (2, 1, 3, 4)], 3) == [(2, 3), (1, 4)]


def test_earlier_rounds_are_valued_afresh_and_an_excuse_gives_less_than_a_bye():
    first = [(2, 1), (3, 4), (5,)]
    assert [number for number, _ in scores(field(5, first))] == [2, 3, 1, 5, 4]
    assert dict(scores(field(5, first, [(2, 3)]), {(1, 2)})) == pytest.approx(
        {2: 8 + 6 + 7, 3: 7 + 4, 1: 6 + 2, 5: 5 + 10 / 3, 4: 4}
    )


def test_the_oldest_meetings_give_way_first():
    players = field(4, [(1, 2), (3, 4)], [(1, 3), (2, 4)], [(1, 4), (2, 3)])
    assert set(map(frozenset, keizer.pair(players, 3))) == {frozenset((1, 2)), frozenset((3, 4))}
    with pytest.raises(Unpairable, match="forbidden"):
        keizer.pair(players[:2], 3, [(1, 2)])


@pytest.mark.parametrize("seed", range(3))
def test_in_a_long_season_all_who_come_play_and_nobody_meets_again_too_soon(seed):
    chance, rounds = random.Random(seed), []
    for _ in range(20):
        players = field(30, *rounds)
        present = [players[number - 1] for number, _ in scores(players) if chance.random() < 0.7]
        tables = keizer.pair(present, 3)
        assert sorted(one for table in tables for one in table) == sorted(one.number for one in present)
        lately = {frozenset(table) for earlier in rounds[-3:] for table in earlier if table[1:]}
        assert (lately & set(map(frozenset, tables)), sum(len(one) == 1 for one in tables)) == (
            set(),
            len(present) % 2,
        )
        rounds.append([tuple(chance.sample(table, len(table))) for table in tables])


def test_a_few_boards_are_paired_another_way_without_a_second_meeting():
    players = field(4, [(1, 3), (2, 4)])
    by_number = {one.number: one for one in players}
    tables = few_boards.pair_again(players, [(1, 2), (3, 4)], lambda table: swiss.faults(table, by_number))
    assert tables == [(4, 1), (3, 2)]
