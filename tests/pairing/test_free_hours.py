from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from yonder.pairing.free_hours import WeeklyHours, overlaps, starts_in

SATURDAY = 5 * 24


def saturdays(zone, first, last):
    return WeeklyHours(ZoneInfo(zone), range(SATURDAY + first, SATURDAY + last))


def in_utc(*weeks):
    start = datetime(2027, 3, 10, tzinfo=UTC)
    return [
        f"{begins:%d %H:%M}-{ends:%H:%M}"
        for begins, ends in overlaps(weeks, start, start + timedelta(days=27))
    ]


def test_the_overlap_follows_each_zones_own_change_of_the_clocks():
    """New York changes on 14 March, and Paris on the 28th."""
    paris, new_york = saturdays("Europe/Paris", 19, 22), saturdays("America/New_York", 12, 15)
    assert in_utc(paris, new_york) == ["13 18:00-20:00", "20 18:00-19:00", "27 18:00-19:00", "03 17:00-19:00"]


def test_zones_that_are_part_of_an_hour_apart():
    assert in_utc(saturdays("Asia/Kathmandu", 20, 23), saturdays("UTC", 15, 20))[0] == "13 15:00-17:15"


def test_starts_leave_room_for_the_game_where_there_is_any():
    begins, game = datetime(2027, 1, 1, 18, tzinfo=UTC), timedelta(hours=2.5)
    found = [starts_in((begins, begins + timedelta(hours=hours)), game, 8) for hours in (0.5, 1, 3, 4.5)]
    assert [[time.hour for time in times] for times in found] == [[], [18], [18], [18, 19, 20]]
