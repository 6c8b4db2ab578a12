"""Events that release 0.1.0 stored, after the upgrade steps of the changelog."""

import json

import pytest

from tests.journeys.test_ratings import scores
from tests.support.client import Client, refusal
from tests.support.club import Club
from tests.support.commands import succeeds
from tests.support.events import Event
from tests.yonder.released.pin import BACKUP, NAMES

pytestmark = pytest.mark.thorough

PINNED = json.loads(BACKUP.with_suffix(".json").read_text())


@pytest.fixture(scope="module")
def people(tmp_path_factory):
    with Club(tmp_path_factory.mktemp("released")) as club:
        succeeds(club.run("restore", BACKUP))
        succeeds(club.run("rebuild"))
        club.start()
        yield {name: Client(club.url, name, token) for name, token in PINNED["demo_tokens"].items()}
        assert "Traceback" not in club.output()


@pytest.fixture
def case(people):
    return lambda name: Event.existing(people[NAMES[0]], PINNED["cases"][name])


def test_a_round_robin_that_had_a_rest_round_goes_on_scoring_them(case):
    cup = case("a rest round")
    assert sum(cup.points().values()) == 2
    for number in 2, 3:
        cup.first_seats_win(cup.pair(number))
    assert cup.points() == {"A": 2, "B": 2, "C": 2}


def test_a_bye_after_a_disqualification_is_taken_back(case):
    assert case("a bye after leaving").points()["A"] % 1 == 0


def test_a_player_cannot_change_a_bye_that_the_organiser_gave(case, people):
    assert refusal(case("a given bye").post("byes/", by=people["A"], round=1)) == (403, "forbidden")


def test_whoever_was_taken_out_of_a_closed_event_cannot_come_back(case, people):
    assert refusal(case("a closed event").post("join/", by=people["A"])) == (403, "forbidden")


def test_a_default_of_another_clock_follows_the_present_one(case):
    assert case("another clock").get().json()["no_show_minutes"] == 7 * 24 * 60


def test_unpairing_brings_back_those_who_had_not_checked_in(case):
    cup = case("check-in")
    assert cup.entry("C")["status"] == "withdrawn"
    cup.organiser.delete(f"{cup.route}rounds/1/").raise_for_status()
    assert cup.entry("C")["status"] == "active"


def test_a_profile_follows_a_correction(people):
    assert scores(people["B"], "A")["Tafl"] == "1 0 0"


def test_a_season_without_play_loses_its_champion(people):
    league = people["A"].get(f"leagues/{PINNED['cases']['nothing played']}/").json()
    assert league["seasons"][0]["champion"] is None
