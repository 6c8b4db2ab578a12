"""Agreeing on the times of live fixtures, and what the calendar says of them."""

import re
from itertools import count

import pytest
from icalendar import Calendar

from tests.support.client import refusal
from tests.support.club import eventually
from tests.support.leagues import LIVE, Fixture, League, hence

numbers = count()


@pytest.fixture
def trio(club, organisers):
    """A league of three who have no other games, their names, and the first one's two fixtures."""
    number = next(numbers)
    a, b, c = names = [f"{name}-{number}" for name in ("early", "middle", "late")]
    league = League(organisers[0], club.members(*names), clock=LIVE, season_days=30)
    (division,) = league.start(1)
    return league, names, Fixture(club, division, a, b), Fixture(club, division, a, c)


def outcome(fixture):
    result = fixture.get()["result"]
    return result["kind"], result["winners"]


def test_two_offers_to_play_now_open_the_game(trio):
    _, (a, b, c), first, second = trio
    first.post("times", a, times=[hence(minutes=-1)])
    assert len(first.post("times", b, times=[hence()]).json()["matches"]) == 1
    assert second.post("times", a, times=[hence(minutes=10)]).status_code == 200
    assert second.post("times", c, times=[hence()]).json()["matches"] == []


def test_a_second_press_of_now_or_accept_changes_nothing(trio):
    _, (a, b, c), first, second = trio
    for name in a, a:
        assert len(first.post("times", name, now=True).json()["offers"][a]) == 1
    opened = first.post("times", b, now=True).json()
    assert [first.post("times", name, now=True).json() for name in (b, a)] == [opened] * 2
    assert len(opened["matches"]) == 1
    second.post("times", a, times=[at := hence(days=1)])
    agreed = second.post("times", c, times=[at], accept=True).json()
    assert second.post("times", c, times=[at], accept=True).json() == agreed


def test_an_old_page_neither_offers_what_it_accepts_nor_takes_back_what_is_agreed(trio):
    _, (a, b, _), fixture, _ = trio
    fixture.post("times", a, times=[old := hence(days=1)])
    fixture.post("times", a, times=[old], withdraw=True)
    fixture.post("times", a, times=[new := hence(days=2)])
    assert refusal(fixture.post("times", b, times=[old], accept=True)) == (409, "no_offer")
    assert fixture.post("times", b, times=[new], accept=True).json()["starts_at"] == new
    assert refusal(fixture.post("times", a, times=[new], withdraw=True)) == (409, "stale")


def test_a_clash_is_shown_before_it_is_agreed(club, organisers, trio):
    league, (a, b, c), first, second = trio
    first.agree(at := hence(days=1), a, b)
    offered = second.post("times", a, times=[at]).json()
    assert offered["clashes"] == [{"at": at, "player": a, "pairing": first.id}]
    assert f"{a} has another fixture then" in second.page()
    assert "another fixture" in second.post("times", c, times=[at]).json()["detail"]
    assert "another fixture" in second.post("appointment", at=at, reason="Fixed").json()["detail"]
    assert second.get()["starts_at"] is None
    assert second.post("times", c, times=[at], despite_clash=True).json()["starts_at"] == at

    other = League(organisers[0], [league.players[b], league.players[c]], clock=LIVE)
    elsewhere = Fixture(club, other.start(1)[0], b, c)
    assert refusal(elsewhere.agree(hence(days=1, minutes=5), b, c)) == (422, "not_allowed")
    assert elsewhere.agree(hence(days=1, hours=2), b, c).json()["starts_at"]


def playing_one_and_awaited_at_the_other(trio):
    league, (a, b, c), first, second = trio
    (playing,), (waiting,) = first.open(a, b), second.open(a, c)
    for name, match in (a, playing), (b, playing), (c, waiting):
        league.players[name].post(f"matches/{match}/join/")
    for name in first.get()["players"]:
        league.players[name].move(playing, "d")
    return playing


def test_nobody_is_a_no_show_while_they_play_another_fixture(trio):
    _, (_, b, c), first, second = trio
    playing = playing_one_and_awaited_at_the_other(trio)
    second.wait_out()
    assert refusal(second.post("no-show", c)) == (422, "not_allowed")
    first.division.lose(playing, b)
    assert second.post("no-show", c).json()["result"]["winners"] == [c]


def test_nor_are_they_at_the_deadline(trio):
    league, _, _, second = trio
    playing_one_and_awaited_at_the_other(trio)
    league.post("seasons/1/close/")
    assert outcome(second) == ("void", [])


def test_agreeing_to_a_time_counts_as_having_offered_it(trio):
    league, (a, b, c), ahead, missed = trio
    ahead.agree(hence(days=1), a, b)
    missed.open(a, c)
    missed.let_a_day_pass()
    eventually(lambda: not missed.get()["matches"])
    for fixture in ahead, missed:
        fixture.post("times", a, times=[hence(days=2)])
    league.post("seasons/1/close/")
    assert [outcome(ahead), outcome(missed)] == [("forfeit", [])] * 2


def test_a_deadline_that_is_brought_forward_calls_off_later_times_and_says_so(trio):
    league, (a, b, c), agreed, offered = trio
    agreed.agree(hence(days=10), a, b)
    offered.post("times", c, times=[hence(days=11)])
    moved = league.organiser.patch(f"{league.route}seasons/1/", deadline=hence(days=5)).json()
    assert (agreed.get()["starts_at"], offered.get()["offers"][c]) == (None, [])
    assert len(moved["warnings"]) == 1
    assert "cuts off the time agreed" in league.organiser.get("notices/").text
    for name in a, b:
        assert "is off, as the deadline has moved" in league.players[name].get("notices/").text
    agreed.post("times", a, times=[hence(days=1)])
    league.post("seasons/1/close/")
    assert [outcome(agreed), outcome(offered)] == [("forfeit", []), ("forfeit", [c])]


def feed_of(member):
    address = re.search(r'id="calendar">([^<]+)', member.http.get("/fixtures/").text)[1]
    return lambda: Calendar.from_ical(member.http.get(address).content)


def test_whatever_moves_in_a_calendar_gets_a_later_revision(club, trio):
    league, (a, b, _), fixture, _ = trio
    feed = feed_of(club.logged_in(a))

    def revisions():
        return [(one["uid"], one["sequence"], one.decoded("last-modified")) for one in feed().events]

    fixture.agree(hence(days=1), a, b)
    deadline, game = revisions()
    fixture.agree(hence(days=2), a, b)
    same_deadline, moved_game = revisions()
    league.organiser.patch(f"{league.route}seasons/1/", deadline=hence(days=20))
    moved_deadline, same_game = revisions()
    assert (same_deadline, same_game) == (deadline, moved_game)
    for old, new in (game, moved_game), (deadline, moved_deadline):
        assert (old[0] == new[0], old[1] < new[1] < 2**31, old[2] < new[2]) == (True, True, True)


def test_a_calendar_with_no_fixtures_still_has_a_component(club):
    (member := club.visitor()).sign_up("unoccupied")
    calendar = feed_of(member)()
    assert (calendar.events, [one.name for one in calendar.subcomponents]) == ([], ["VTIMEZONE"])
    assert calendar.timezones[0].to_tz()
