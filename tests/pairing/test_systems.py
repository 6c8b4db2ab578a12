import random
from collections import Counter
from itertools import combinations

import pytest
from gacrux.tiebreak import tiebreak
from gacrux.trf2json import trf2json
from hypothesis import given, settings
from hypothesis import strategies as st

from yonder.pairing import schedules, swiss, tables, trf
from yonder.pairing.crosstable import Cell, Competitor, Unpairable, played_cells, shares
from yonder.pairing.standings import standings


def field(count):
    return [Competitor(number, f"p{number}") for number in range(1, count + 1)]


def enter(players, paired, rng, forfeits=0.0):
    """Random results for one round."""
    cells = {}
    for table in paired:
        if len(table) == 1:
            cells[table[0]] = Cell("bye", 1)
        elif rng.random() < forfeits:
            scores = rng.choice([(1, 0), (0, 1), (0, 0)])
            cells |= {table[n]: Cell("forfeit", scores[n], {table[1 - n]: scores[n]}, n) for n in (0, 1)}
        else:
            cells |= zip(table, played_cells(table, [rng.randrange(len(table)) for _ in table]), strict=True)
    for player in players:
        player.cells.append(cells.get(player.number) or Cell("absent", rng.choice([0, 0, 0.5])))


def random_swiss(count, rounds, rng):
    """Yields each round's players, who was present, and the tables, before the results are in."""
    players, gone = field(count), set()
    for _ in range(rounds):
        gone |= {player.number for player in players if rng.random() < 0.03}
        present = [p.number for p in players if p.number not in gone and rng.random() > 0.1]
        try:
            paired = swiss.pair(players, present, rounds, forbidden=[(1, 2)])
        except Unpairable:
            return
        yield players, present, paired
        enter(players, paired, rng, forfeits=0.15)


@given(st.integers(3, 24), st.integers(1, 7), st.integers(0, 2**32))
def test_in_a_swiss_nobody_is_paired_twice_or_meets_again_and_the_points_add_up(count, rounds, seed):
    for players, present, paired in random_swiss(count, rounds, random.Random(seed)):
        by_number = {player.number: player for player in players}
        assert sorted(number for table in paired for number in table) == present
        assert sum(len(table) == 1 for table in paired) == len(present) % 2
        assert not {(1, 2), (2, 1)} & set(paired)
        for table in paired:
            assert (
                by_number[table[0]].free_points() == 0
                if len(table) == 1
                else table[1] not in by_number[table[0]].met()
            )
        played = [cell.points for player in players for cell in player.cells if cell.kind == "played"]
        assert sum(played) == len(played) / 2


@settings(max_examples=25)
@given(st.integers(9, 20), st.sampled_from([2023, 2026]), st.integers(0, 2**32))
def test_ranks_and_tiebreaks_agree_with_gacrux(count, edition, seed):
    *_, (players, _, _) = random_swiss(count, 5, random.Random(seed))
    reader = trf2json()
    reader.parse_file(
        trf.write(trf.File("", players, len(players[0].cells))) + f"042 {edition + 1}/01/01\n", 0
    )
    asked = {"tiebreak": ["PTS", "DE", "BH", "BH/C1", "SB", "WIN"], "swiss": True, "check": False}
    event = reader.get_tournament(1)
    theirs = tiebreak(event, -1, asked).compute_tiebreaks(event, asked)["competitors"]
    order = ["direct_encounter", "buchholz", "buchholz_cut1", "sonneborn_berger", "wins"]
    ours = {
        row.player.number: [row.rank, *map(row.figures.get, order[1:])]
        for row in standings(players, order, edition)
    }
    assert ours == {row["cid"]: [row["rank"], *row["tiebreakScore"][2:]] for row in theirs}


def test_too_many_rounds_for_the_field_is_said():
    players, rng = field(4), random.Random(1)
    for number in 1, 2, 3:
        enter(players, schedules.berger([1, 2, 3, 4], number), rng)
    with pytest.raises(Unpairable, match="4 players can play 3"):
        swiss.pair(players, [1, 2, 3, 4], 5)


def test_berger_tables_are_fides():
    assert [schedules.berger(range(1, 7), number) for number in range(1, 6)] == [
        [(1, 6), (2, 5), (3, 4)],
        [(6, 4), (5, 3), (1, 2)],
        [(2, 6), (3, 1), (4, 5)],
        [(6, 5), (1, 4), (2, 3)],
        [(3, 6), (4, 2), (5, 1)],
    ]


@pytest.mark.parametrize("count", range(2, 14))
def test_in_a_double_round_robin_all_meet_once_from_each_side(count):
    rounds = range(1, 2 * swiss.most_rounds(count) + 1)
    games = [
        table for number in rounds for table in schedules.berger(range(count), number) if len(table) == 2
    ]
    assert sorted(games) == [(a, b) for a in range(count) for b in range(count) if a != b]


def test_one_win_each_leaves_direct_encounter_level_and_the_next_tiebreak_decides():
    players = field(4)
    winners = {
        (1, 2): 1,
        (2, 1): 2,
        (1, 3): 1,
        (3, 1): 1,
        (1, 4): 4,
        (4, 1): 1,
        (2, 3): 3,
        (3, 2): 2,
        (2, 4): 2,
        (4, 2): 2,
        (3, 4): 3,
        (4, 3): 3,
    }
    for number in range(1, 7):
        for table in schedules.berger([1, 2, 3, 4], number):
            for one, cell in zip(
                table, played_cells(table, [n != winners[table] for n in table]), strict=True
            ):
                players[one - 1].cells.append(cell)
    first, second, *_ = standings(players, ["direct_encounter", "sonneborn_berger"], is_swiss=False)
    assert first.player.points == second.player.points
    assert first.figures["direct_encounter"] == second.figures["direct_encounter"]
    assert [(row.rank, row.player.number) for row in (first, second)] == [(1, 1), (2, 2)]


def test_the_best_seeds_get_the_byes_and_meet_last():
    assert schedules.bracket([1, 2, 3, 4, 5, 6]) == [1, None, 4, 5, 2, None, 3, 6]


def test_points_by_rank_run_from_one_to_nothing_and_ties_share():
    assert (shares([1, 2, 3]), shares([1, 1, 3]), shares([1, 1])) == (
        [1, 0.5, 0],
        [0.75, 0.75, 0],
        [0.5, 0.5],
    )


@pytest.mark.parametrize(
    ("count", "wanted", "possible", "plan"),
    [
        (10, 4, range(2, 7), [4, 3, 3]),
        (5, 4, range(2, 7), [4]),
        (11, 6, (2, 3, 4, 6), [6]),
        (3, 6, range(2, 7), [3]),
        (1, 3, [2, 3], []),
    ],
)
def test_smaller_tables_spare_people_a_bye(count, wanted, possible, plan):
    assert tables.sizes(count, wanted, possible) == plan


def test_tables_spread_opponents_and_seats():
    players, rng = field(12), random.Random(1)
    for _ in range(3):
        enter(players, tables.spread(players, [3] * 4, [(1, 2)], by_score=False), rng)
    meetings = Counter(frozenset((player.number, other)) for player in players for other in player.met())
    assert (set(meetings.values()), frozenset((1, 2)) in meetings) == ({2}, False)  # once, told by both
    assert max(max(Counter(player.seats()).values()) for player in players) <= 2
    assert sum(len(set(player.seats())) == 3 for player in players) >= 6


def test_an_arena_waits_rather_than_repeat_a_pairing():
    players = field(4)
    enter(players[:2], [(1, 2)], random.Random(1))
    assert tables.arena(players[:2], 2, [], may_repeat=False) == []
    assert tables.arena(players[:2], 2, [], may_repeat=True) == [(2, 1)]
    assert all(set(table) != {1, 2} for table in tables.arena(players[:3], 2, [], may_repeat=False))
    assert tables.arena(players, 2, list(combinations(range(1, 5), 2)), may_repeat=True) == []
