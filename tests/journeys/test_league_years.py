import json
from collections import Counter

import pytest

from tests.support.club import Club
from tests.support.shared import ROOT


@pytest.fixture(scope="module")
def report(tmp_path_factory, template):
    with Club(tmp_path_factory.mktemp("years"), template=template) as club:
        club.copy_template()
        club.environment["PYTHONPATH"] = str(ROOT)
        ran = club.shell("from tests.support.league_years import *; main()", timeout=1200)
    assert ran.returncode == 0, ran.stderr
    return json.loads(ran.stdout)


def test_each_member_is_in_exactly_one_division_and_never_drops_two_levels(report):
    levels, returned = {}, 0
    for number, season in enumerate(report["seasons"]):
        assert sorted(name for name, _ in season["places"]) == season["entered"]
        # The sizes give way where someone who was safe would go down, or someone without a point go up.
        sizes = Counter(level for _, level in season["places"]).values()
        assert set(sizes) <= {2, 3, 4, 5}
        assert sum(size not in (3, 4) for size in sizes) <= 1
        for name, level in season["places"]:
            last_number, last_level = levels.get(name, (number - 1, level))
            assert level <= last_level + 1
            returned += last_number < number - 1
            levels[name] = number, level
    assert (len(report["seasons"]), len(report["seasons"][0]["entered"]), len(levels)) == (5, 40, 52)
    assert returned


def test_late_and_repeated_tasks_keep_to_the_schedule_through_the_change_of_clocks(report):
    assert [(season["started"], season["deadline"]) for season in report["seasons"]] == [
        ("25 Jan 19:00", "08 Feb 19:00"),
        ("15 Feb 19:00", "01 Mar 19:00"),
        ("08 Mar 19:00", "22 Mar 19:00"),
        ("29 Mar 19:00", "12 Apr 19:00"),
        ("19 Apr 19:00", "03 May 19:00"),
    ]
    assert report["notices"] == Counter(name for season in report["seasons"] for name in season["entered"])


def test_there_were_no_shows_leavers_and_games_to_settle(report):
    assert {"no-show", "resignation", "adjudication"} <= report["endings"].keys()
    assert {"leave", "forfeit", "deadline"} <= report["decisions"].keys()


def test_a_rebuild_changes_nothing(report):
    assert report["rebuilt"].endswith("mended the rows of 0.")
    assert report["changed"] == []


def test_a_daily_schedule_in_paris_starts_once_a_day_at_the_same_local_time(report):
    assert report["autumn"] == ["29 Oct 02:30", "30 Oct 02:30", "31 Oct 02:30", "01 Nov 02:30"]
    assert report["spring"] == ["24 Mar 20:00", "25 Mar 20:00", "26 Mar 20:00", "27 Mar 20:00"]
