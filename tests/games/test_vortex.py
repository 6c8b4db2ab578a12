import random

import pytest

import games
from games import CHANCE, IllegalMove
from games.vortex.rules import State, Trip, travel
from games.vortex.spiral import BOARD, COSTS, HIGHEST_ROLL, VORTEX, reach
from tests.support.playing import play
from yonder.conformance.playing import random_line

TWO, THREE = games.load("vortex"), games.load("vortex", {"players": 3})


def position(*armies, left, **fields):
    """Each army's leader comes first."""
    cells = tuple(tuple(BOARD.by_name[name] for name in army.split()) for army in armies)
    return State(cells, **{"turns": 9, "dice": (1, 1), "left": left} | fields)


def walks(way, left):
    """Yields (cell, cost) for every trip, found the slow and plain way."""
    for cell in BOARD.neighbours[way[-1]]:
        if cell not in (*way, VORTEX) and COSTS[cell] <= left:
            yield cell, COSTS[cell]
            yield from ((end, COSTS[cell] + cost) for end, cost in walks((*way, cell), left - COSTS[cell]))


def plain_trips(game, state):
    army = state.armies[state.turn]
    barred = {*army, *(other[0] for other in state.armies if state.turns < game.seats)}
    for start in set(army) - set(state.moved):
        for end, cost in set(walks((start,), state.left)):
            after = travel(state, trip := Trip(start, cost, (end,)))
            if end not in barred and (not after.left or game.outcome(after) or any(plain_trips(game, after))):
                yield str(trip)


def test_the_quick_list_of_trips_is_the_plain_one():
    rng, checked = random.Random(1), 0
    while checked < 60:
        for state, actor, _ in random_line(THREE, rng, longest=30):
            if actor != CHANCE and state.left <= 6 and len(state.armies[actor]) == 5:
                assert set(THREE.legal_moves(state, actor)) - {"pass"} == set(plain_trips(THREE, state))
                checked += 1


def test_a_trip_may_not_strand_points():
    alone = position("5.0", "5.15", left=5)
    assert {move.partition("/")[2].partition(">")[0] for move in TWO.legal_moves(alone, 0)} == {"5"}
    with pytest.raises(IllegalMove, match="no way to spend"):
        play(TWO, "5.0-5.1/3", alone)


def test_taking_the_last_leader_wins_with_points_left_and_ranks_follow_the_order_of_falling():
    state = position("5.0", "5.1 3.3", "", left=9, fallen=(2,))
    assert THREE.outcome(play(THREE, "5.0-5.1/3", state)).ranks == (1, 2, 3)


def test_leaders_are_safe_until_all_have_had_a_turn():
    with pytest.raises(IllegalMove, match="everyone has had a turn"):
        play(THREE, "5.0-5.1/3", position("5.0", "5.1", "5.20", left=3, turns=2))


def test_the_vortex_brings_back_a_lost_pawn_and_both_may_capture():
    state = position("3.0 1.2", "5.15 5.10", "5.20 5.11", left=1)
    dives = [move for move in THREE.legal_moves(state, 0) if "-0.0" in move]
    assert {COSTS[BOARD.by_name[c]] for move in dives for c in move.partition(">")[2].split(",")} == {3}
    first, second = dives[0].partition(">")[2].split(",")
    state = position("3.0 1.2", f"4.15 {first}", f"4.20 {second}", left=1)
    assert THREE.view(play(THREE, dives[0], state), 0)["armies"] == [
        ["3.0", first, second],
        ["4.15"],
        ["4.20"],
    ]


def test_a_full_army_may_not_enter_the_vortex():
    state = position("3.0 1.2 4.0 4.1 4.2", "5.15", left=1)
    assert not [move for move in TWO.legal_moves(state, 0) if "-0.0" in move]


def test_after_200_quiet_turns_the_largest_armies_share_the_win():
    def ending(quiet, *armies):
        return THREE.outcome(play(THREE, "5.0-5.1/3", position(*armies, left=3, quiet=quiet)))

    assert ending(199, "5.0 3.0", "5.10 3.6", "5.20") is None
    assert ending(200, "5.0 3.0", "5.10 3.6", "5.20").winners == (0, 1)
    assert ending(200, "5.0", "5.10", "5.20").winners == ()


@pytest.mark.parametrize("name", ["1.0", "3.4", "5.0", "5.17"])
def test_the_table_of_routes_has_the_end_of_every_way_that_does_not_cross_itself(name):
    ends = [set() for _ in range(HIGHEST_ROLL + 1)]

    def walk(way, spent):
        for cell in BOARD.neighbours[way[-1]]:
            if cell != VORTEX and cell not in way and (total := spent + COSTS[cell]) <= HIGHEST_ROLL:
                ends[total].add(cell)
                walk([*way, cell], total)

    walk([start := BOARD.by_name[name]], 0)
    assert [set(cells) for cells in reach(start).ends] == ends
