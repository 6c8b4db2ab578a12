"""A round's deadlines and reminders, finding a time, absences, conduct, and what waits for whom."""

from datetime import datetime
from itertools import count

import pytest

from tests.support.accounts import set_member
from tests.support.client import refusal
from tests.support.leagues import LIVE, Fixture, League, hence, notices
from yonder.accounts.models import User
from yonder.club.actions.erasure import erase

WEEK = {"clock": LIVE, "contact_hours": 48, "play_hours": 160}
STRICT = {"warns_for": ["silence", "no_show"], "silence_rule": "forfeit"}
numbers = count()


@pytest.fixture
def make(club):
    """A league of members and an organiser who have no other events."""

    def made(size, **terms):
        number = next(numbers)
        head, *members = club.members(*(f"{name}-week-{number}" for name in ["head", *"abcdef"[:size]]))
        set_member(club, head.name, is_organiser=True)
        return League(head, members, **WEEK | terms), members

    return made


@pytest.fixture
def duel(club, make):
    def made(**terms):
        league, (a, b) = make(2, **terms)
        return league, a, b, Fixture(club, league.start(1)[0], a.name, b.name)

    return made


def outcome(fixture):
    result = fixture.get()["result"]
    return result and (result["kind"], result["winners"])


def week_of(member):
    return [
        (one["state"], one["due_at"], one["is_urgent"]) for one in member.get("fixtures/").json()["fixtures"]
    ]


def inbox(league):
    return [one["kind"] for one in league.organiser.get("inbox/").json()["results"]]


def conduct(league, member):
    return [
        (one["kind"], one["status"]) for one in member.get(f"{league.route}conduct/").json()["results"][::-1]
    ]


def test_the_silent_are_reminded_once_and_then_forfeit_and_are_warned(duel, later):
    league, a, b, fixture = duel(**STRICT)
    deadlines = fixture.division.get("rounds/1/").json()
    assert week_of(a) == [("Offer a time", deadlines["contact_by"], True)]
    fixture.post("messages", a.name, text="Any evening suits me")
    assert week_of(a) == [("Offer a time", deadlines["play_by"], True)]
    for hours in 35, 37, 47:
        with later(hours=hours):
            league.organiser.patch(league.route, name="Weekly")
            assert (len(notices(b, "reminder")), notices(a, "reminder")) == (hours > 36, [])
    with later(hours=49):
        assert (outcome(fixture), conduct(league, b)) == (("forfeit", [a.name]), [("warning", "stands")])
        fixture.post("overturn", reason="Their mail was down").raise_for_status()
        assert (outcome(fixture), conduct(league, b)) == (None, [("warning", "lapsed")])


def test_reminders_come_before_the_deadline_for_playing_and_before_each_agreed_time(duel, later):
    league, a, b, fixture = duel()
    assert refusal(fixture.post("times", a.name, times=[hence(hours=161)])) == (400, "bad_request")
    fixture.post("times", a.name, times=[hence(hours=150)])
    fixture.post("times", b.name, times=[hence(hours=155)])
    assert (week_of(a)[0][0], inbox(league)) == ("Answer an offer", [])
    with later(hours=140):
        assert ("has no time yet" in notices(a, "reminder")[0], inbox(league)) == (True, ["no_time"])
        fixture.post("appointment", at=hence(hours=30), reason="A day more").raise_for_status()
    with later(hours=169.5):
        assert (outcome(fixture), inbox(league)) == (None, [])
        assert [len(notices(one, "reminder")) for one in (a, b)] == [2, 2]
    with later(hours=170.1):
        [match] = fixture.get()["matches"]
        a.post(f"matches/{match}/join/")
    with later(hours=172):
        assert outcome(fixture) == ("forfeit", [a.name])


def test_a_game_that_has_begun_outlasts_its_round_and_one_by_correspondence_is_settled(duel, later):
    league, a, b, live = duel(clock={"initial": 80_000}, contact_hours=None, play_hours=2)
    [match] = live.open(a.name, b.name)
    postal_league, c, d, postal = duel(clock={"days": 9}, play_hours=100)
    for member in a, b:
        member.post(f"matches/{match}/join/")
    for fixture, players in (live, league.players), (postal, postal_league.players):
        for name in fixture.get()["players"]:
            players[name].move(fixture.get()["matches"][0], "d").raise_for_status()
    with later(hours=3):
        assert outcome(live) is None
    with later(hours=90):
        assert ["must be finished" in notices(one, "reminder")[0] for one in (c, d)] == [True, True]
    with later(hours=101):
        assert outcome(postal) == ("played", [])


def test_an_arbiter_moves_a_rounds_deadlines(duel, later):
    league, a, b, fixture = duel(**STRICT)
    route = f"{fixture.division.route}rounds/1/"
    assert refusal(league.organiser.patch(route, play_by=hence(hours=40))) == (400, "bad_request")
    league.organiser.patch(route, contact_by=hence(hours=60), play_by=hence(hours=100)).raise_for_status()
    with later(hours=50):
        assert fixture.agree(hence(hours=40), a.name, b.name).json()["starts_at"]
        league.organiser.patch(route, play_by=hence(hours=30)).raise_for_status()
        assert (fixture.get()["starts_at"], outcome(fixture)) == (None, None)
    with later(hours=81):
        assert (outcome(fixture), conduct(league, a)) == (("forfeit", []), [])


def test_a_fixture_shows_where_free_hours_overlap_with_any_clash(club, duel):
    league, a, b, fixture = duel()
    route = f"pairings/{fixture.id}/free-hours/"
    b.post(
        "free-hours/", zone="Asia/Tokyo", hours=[day * 24 + hour for day in range(7) for hour in (20, 21, 22)]
    )
    assert a.get(route).json() == {"windows": [], "unmarked": [a.name]}
    a.post("free-hours/", zone="UTC", hours=[day * 24 + hour for day in range(7) for hour in range(12, 20)])
    window = a.get(route).json()["windows"][1]
    assert [datetime.fromisoformat(window[end]).hour for end in ("from", "until")] == [12, 14]
    other = League(league.organiser, [a, b], clock=LIVE)
    Fixture(club, other.start(1)[0], a.name, b.name).agree(window["from"], a.name, b.name)
    assert [bool(time["clashes"]) for time in a.get(route).json()["windows"][1]["times"]] == [True, False]


def test_in_a_swiss_an_absent_player_is_not_paired(make):
    league, (a, b, *_) = make(6, format="swiss", rounds=3, division_size=None)
    assert league.post("absences/", a, rounds=[1]).json()["results"] == [
        {"season": 1, "open": [1, 2, 3], "rounds": [1]}
    ]
    [division] = league.start(1)
    assert refusal(league.post("absences/", b, rounds=[1])) == (409, "not_in_play")
    assert refusal(league.post("absences/", b, player=a.name, rounds=[])) == (403, "forbidden")
    league.post("absences/", b, rounds=[2, 3]).raise_for_status()
    league.post("absences/", b, rounds=[2]).raise_for_status()
    paired = []
    for number in 1, 2, 3:
        paired.append({name for pairing in division.round(number) for name in pairing["players"]})
        division.first_seats_win(division.round(number))
    assert [set(league.players) - names for names in paired] == [{a.name}, {b.name}, set()]


def test_warnings_become_cards_a_red_one_ends_the_season_and_an_appeal_undoes_it(club, make):
    league, (a, b, *_) = make(6, format="swiss", rounds=3, division_size=None, cards_per_red=1)
    [division] = league.start(1)
    league.post("absences/", a, rounds=[3]).raise_for_status()
    for reason in "Rudeness", "More rudeness", "More rudeness":
        league.post("conduct/", player=a.name, kind="warning", reason=reason).raise_for_status()
    assert [kind for kind, _ in conduct(league, a)] == ["warning", "warning", "yellow", "red"]
    assert (division.entry(a.name)["byes"], conduct(league, b)) == ({"2": 0, "3": 0}, [])
    assert "Round 2" not in b.get(f"{division.route}decisions/").text
    first = a.get(f"{league.route}conduct/").json()["results"][-1]["id"]
    assert refusal(league.post(f"conduct/{first}/appeal/", b, text="No")) == (404, "not_found")
    league.post(f"conduct/{first}/appeal/", a, text="It was a joke").raise_for_status()
    assert inbox(league) == ["appeal"]
    league.post(f"conduct/{first}/decision/", stands=False, reason="So it was").raise_for_status()
    assert [status for _, status in conduct(league, a)] == ["overturned", "stands", "lapsed", "lapsed"]
    assert (division.entry(a.name)["byes"], inbox(league)) == ({"3": 0}, [])
    assert refusal(league.post(f"conduct/{first}/appeal/", a, text="Again")) == (409, "not_in_play")
    for reader, sees in (a, True), (league.organiser, True), (b, False), (club.visitor(), False):
        trail = reader.get(f"{division.route}decisions/").text
        assert ("So it was" in trail, "udeness" in trail) == (sees, sees)
    assert "udeness" not in club.logged_in(b.name).http.get(f"/{division.route}decisions/").text


def test_a_no_show_is_warned_and_the_inbox_has_only_what_needs_a_person(duel):
    league, a, b, fixture = duel(**STRICT)
    [match] = fixture.open(a.name, b.name)
    a.post(f"matches/{match}/join/")
    fixture.post("messages", a.name, text="Where are they?", call_arbiter=True)
    assert inbox(league) == ["call"]
    fixture.post("messages", text="Claim it")
    fixture.wait_out()
    fixture.post("no-show", a.name).raise_for_status()
    assert (conduct(league, a), conduct(league, b)) == ([], [("warning", "stands")])
    assert inbox(league) == ["season"]


def test_whoever_wrote_beats_an_opponent_who_never_answered(duel, later):
    _, a, _, fixture = duel()
    fixture.post("messages", a.name, text="When can you?")
    with later(hours=161):
        assert outcome(fixture) == ("forfeit", [a.name])


def test_a_later_deadline_leaves_a_time_that_an_arbiter_has_set(duel):
    league, _, _, fixture = duel()
    fixture.post("appointment", at=(at := hence(hours=200)), reason="Ill").raise_for_status()
    league.organiser.patch(f"{fixture.division.route}rounds/1/", play_by=hence(hours=170)).raise_for_status()
    assert fixture.get()["starts_at"] == at


def test_a_swiss_goes_on_after_a_round_that_nearly_all_miss(make):
    league, members = make(4, format="swiss", rounds=3, division_size=None)
    for member in members[1:]:
        league.post("absences/", member, rounds=[2]).raise_for_status()
    [division] = league.start(1)
    division.first_seats_win(division.round(1))
    assert [len(division.round(number)) for number in (2, 3)] == [1, 2]


def test_an_erased_players_name_leaves_the_reason_of_their_warning(duel):
    league, a, _, fixture = duel()
    league.post("conduct/", player=a.name, kind="warning", reason=f"{a.name} was rude").raise_for_status()
    erase(User.objects.get(username=a.name))
    trail = league.organiser.get(f"{fixture.division.route}decisions/").text
    assert ("was rude" in trail, a.name in trail) == (True, False)
