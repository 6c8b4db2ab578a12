from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from yonder.pairing.divisions import (
    DOWN,
    UP,
    Contender,
    Finisher,
    draw,
    playable,
    promotions,
    with_moves,
    zones,
)
from yonder.pairing.timetable import days_after, start_after

PARIS = ZoneInfo("Europe/Paris")


def after_a_season(divisions, promote, size=4, gone=()):
    """Each division ends in the order given."""
    ups = promotions([*map(len, divisions)], promote)
    moves = zones(
        [[Finisher(one, plays_on=one not in gone) for one in table] for table in divisions], ups, size
    )
    return [
        Contender(one, level, rank, moves[one])
        for level, division in enumerate(divisions, start=1)
        for rank, one in enumerate(division, start=1)
    ]


LADDER = after_a_season([[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12]], promote=1)


def without(*gone):
    return [one for one in LADDER if one.id not in gone]


def test_the_best_go_up_and_the_worst_go_down():
    assert draw(LADDER, 4) == [[1, 2, 3, 5], [4, 6, 7, 9], [8, 10, 11, 12]]


def test_a_leavers_place_reprieves_the_relegated():
    assert draw(without(2), 4) == [[1, 3, 5, 4], [6, 7, 9, 8], [10, 11, 12]]


def test_newcomers_start_at_the_bottom_and_send_nobody_down():
    new = [Contender(13), Contender(14)]
    assert draw([*LADDER, new[0]], 4) == [[1, 2, 3, 5], [4, 6, 7, 9], [8, 10, 11, 12, 13]]
    assert draw([*LADDER, *new], 4) == [[1, 2, 3, 5], [4, 6, 7, 9], [8, 10, 11, 12], [13, 14]]


def test_a_division_that_is_too_large_shows_whom_it_will_shed():
    ended = after_a_season([[1, 2, 3, 4], [5, 6, 7, 8, 9, 10]], promote=1)
    assert {one.id: one.move for one in ended if one.move} == {4: DOWN, 5: UP, 9: DOWN, 10: DOWN}
    assert draw(ended, 4) == [[1, 2, 3, 5], [4, 6, 7, 8], [9, 10]]


def test_a_leavers_promotion_goes_to_the_best_who_remains():
    ended = after_a_season([[1, 2, 3, 4], [5, 6, 7, 8]], promote=1, gone={5})
    assert {one.id: one.move for one in ended if one.move} == {4: DOWN, 6: UP}


def test_a_rated_newcomer_starts_among_their_like():
    rated = [one._replace(rating=2000 - 50 * one.id) for one in without(12)]
    assert 13 in draw([*rated, Contender(13, rating=1700)], 4)[1]
    assert 13 in draw([*rated, Contender(13)], 4)[2]
    assert draw([Contender(1, rating=1400), Contender(2), Contender(3, rating=1600), Contender(4)], 2) == [
        [3, 1],
        [2, 4],
    ]


def test_someone_back_from_a_break_is_placed_near_their_old_level():
    back = Contender(13, 1, 2, is_returning=True)
    assert 13 in draw([*without(12), back], 4)[1]
    assert 13 in draw([*without(2), back], 4)[0]


@settings(max_examples=150)
@given(st.integers(2, 9), st.integers(2, 45), st.randoms(use_true_random=True))
def test_through_many_seasons_the_draw_keeps_what_the_tables_promise(size, count, rng):
    known, divisions = {pk: Contender(pk) for pk in range(count)}, []
    for _ in range(6):
        known |= {pk: Contender(pk) for pk in range(len(known), len(known) + rng.randrange(6))}
        gone = {pk for pk in known if pk > 1 and rng.random() < 0.2}
        if divisions:
            known |= {one.id: one for one in after_a_season(divisions, size // 2, size, gone)}
        field = [one for one in known.values() if one.id not in gone]
        divisions = draw(field, size)
        levels = {pk: level for level, division in enumerate(divisions, start=1) for pk in division}
        assert sorted(pk for division in divisions for pk in division) == [one.id for one in field]
        for one in (one for one in field if one.level):
            assert levels[one.id] <= (one.level + 1 if one.is_returning else one.earned)
        for level, division in enumerate(divisions, start=1):
            returning = sum(known[pk].is_returning for pk in division)
            is_forced = all(known[pk].level and known[pk].level < level for pk in division[:-1])
            assert 2 <= len(division) <= size + returning + 1 + (level == len(divisions)) or is_forced
            rng.shuffle(division)
        known = {pk: one._replace(is_returning=bool(one.level)) for pk, one in known.items()}


def test_the_organisers_moves_never_leave_a_division_that_cannot_play():
    moved = with_moves([[1, 2], [3, 4], [5, 6]], {3: 1, 6: 4})
    assert moved == [[1, 2, 3], [4], [5], [6]]
    assert playable(moved, 2) == [[1, 2, 3, 4, 5, 6]]
    assert playable([[1], [2, 3], [4, 5]], 2) == [[1, 2, 3], [4, 5]]


@pytest.mark.parametrize("time", ["00:30", "02:30", "20:00"])
def test_a_daily_schedule_starts_once_a_day_at_the_same_local_time_all_year(time):
    first = datetime.fromisoformat(f"2027-01-01T{time}").replace(tzinfo=PARIS).astimezone(UTC)
    starts = [first]
    while len(starts) < 365:
        starts.append(start_after(starts[-1], first, 1, "Europe/Paris"))
    local = [start.astimezone(PARIS) for start in starts]
    assert [start.timetuple().tm_yday for start in local] == list(range(1, 366))
    odd = [f"{start:%d %b %H:%M}" for start in local if f"{start:%H:%M}" != time]
    assert odd == (["28 Mar 03:30"] if time == "02:30" else [])


def test_no_days_after_a_repeated_hour_is_that_hour():
    second_time = datetime(2027, 10, 31, 1, 30, tzinfo=UTC)
    assert days_after(second_time, 0, "Europe/Paris") == second_time
