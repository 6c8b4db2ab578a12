"""Live fixtures, teams and the calendar."""

import re
from datetime import datetime
from itertools import count

import pytest
from icalendar import Calendar

from records.verify import verify
from tests.support.accounts import tables_that_hold
from tests.support.client import PASSWORD, refusal
from tests.support.club import eventually
from tests.support.leagues import LIVE, Fixture, League, hence

numbers = count()


@pytest.fixture
def idle(club):
    """Three members with no other game, which would excuse a no-show."""
    return club.members(*(f"idle-{next(numbers)}" for _ in range(3)))


def test_players_agree_on_a_time_and_the_match_opens_then(club, organisers, letters):
    (division,) = League(organisers[0], letters[:3], clock=LIVE, season_days=7).start(1)
    fixture, later, soon = Fixture(club, division, "A", "B"), hence(days=1), hence(seconds=3)
    assert refusal(fixture.post("times", "C", times=[later])) == (403, "no_seat")
    assert "deadline" in fixture.post("times", "A", times=[hence(days=8)]).json()["detail"]
    assert "passed" in fixture.post("times", "A", times=[hence(hours=-1)]).json()["detail"]
    assert fixture.post("times", "A", times=[later, hence(days=2)]).json()["starts_at"] is None
    agreed = fixture.post("times", "B", times=[later]).json()
    assert (agreed["starts_at"], agreed["matches"], agreed["offers"]) == (later, [], {"A": [], "B": []})
    for name in "BA":
        fixture.post("times", name, times=[soon])
    (match,) = eventually(lambda: fixture.get()["matches"])
    assert hence(seconds=0) >= soon
    assert letters[0].post(f"matches/{match}/join/").json()["status"] == "waiting"
    assert letters[1].post(f"matches/{match}/join/").json()["status"] == "playing"
    assert refusal(fixture.post("times", "A", times=[later])) == (409, "not_in_play")


def test_a_no_show_is_claimed_and_the_organiser_overturns_it(club, organisers, idle):
    a, b = (member.name for member in idle[:2])
    league = League(organisers[0], idle[:2], clock=LIVE, legs=2)
    fixture = Fixture(club, league.start(1)[0], a, b)
    first, _ = fixture.open(a, b)
    assert "sit down" in fixture.post("no-show", b).json()["detail"]
    idle[1].post(f"matches/{first}/join/")
    assert "10 min more" in fixture.post("no-show", b).json()["detail"]
    fixture.wait_out()
    before = fixture.get()["version"]
    assert refusal(fixture.post("no-show", a)) == (422, "not_allowed")
    result = fixture.post("no-show", b).json()["result"]
    assert (result["kind"], result["winners"]) == ("forfeit", [b])
    verify(idle[0].get(f"matches/{first}/export/").json())
    eventually(lambda: league.get()["status"] == "registration")

    assert refusal(fixture.post("overturn", a, reason="Unfair")) == (403, "forbidden")
    assert refusal(fixture.post("overturn", reason="An old page", seen=before)) == (409, "not_in_play")
    again = fixture.post("overturn", reason="A power cut").json()
    assert (again["result"], again["matches"], again["starts_at"]) == (None, [], None)
    eventually(lambda: league.get()["status"] == "running")
    first, second = fixture.post("appointment", at=hence(seconds=0), reason="Both are here").json()["matches"]
    for player in idle[:2]:
        player.post(f"matches/{first}/join/")
    for match in first, second:
        fixture.division.lose(match, b)
    assert fixture.get()["result"]["winners"] == [a]
    trail = fixture.division.get("decisions/").json()["results"]
    assert [one["kind"] for one in trail] == ["no_show", "overturn", "appoint"]


def test_a_fixture_that_has_not_begun_can_be_moved_and_one_that_is_missed_lapses(club, organisers, idle):
    a, b = (member.name for member in idle[:2])
    league = League(organisers[0], idle[:2], clock=LIVE)
    fixture = Fixture(club, league.start(1)[0], a, b)
    (first,) = fixture.open(a, b)
    (second,) = fixture.open(a, b)
    assert [idle[0].state(match)["status"] for match in (first, second)] == ["aborted", "waiting"]
    idle[1].post(f"matches/{second}/join/")
    fixture.let_a_day_pass()
    eventually(lambda: not fixture.get()["matches"])
    assert refusal(fixture.post("no-show", b)) == (409, "not_in_play")
    league.post("seasons/1/close/")
    assert fixture.get()["result"]["winners"] == [b]


def test_a_leavers_opponent_is_told_and_their_forfeit_can_be_overturned(club, organisers, letters):
    league = League(organisers[0], letters[:2], clock=LIVE, name="Left")
    fixture = Fixture(club, league.start(1)[0], "A", "B")
    league.post("withdraw/", letters[1])
    assert (
        "Left, season 1, division 1: Round 1, A – B: won by A by forfeit" in letters[0].get("notices/").text
    )
    assert "Bring them back" in fixture.post("overturn", reason="Back").json()["detail"]
    assert fixture.division.post("join/", player="B").status_code == 200
    assert fixture.post("overturn", reason="Back").json()["result"] is None
    assert len(fixture.open("A", "B")) == 1


def test_a_larger_table_does_not_wait_for_a_leaver(club, organisers, letters):
    league = League(organisers[0], letters[:3], game="dots-and-boxes", options={"players": 3}, clock=LIVE)
    fixture = Fixture(club, league.start(1)[0], *"ABC")
    assert refusal(fixture.division.post("forbidden/", players=["A", "B"])) == (422, "not_allowed")
    assert fixture.open("A", "B") == []
    league.post("withdraw/", letters[2])
    (match,) = eventually(lambda: fixture.get()["matches"])
    states = [player.post(f"matches/{match}/join/").json() for player in letters[:2]]
    assert [(state["status"], state["retired"]) for state in states] == [("waiting", [2]), ("playing", [2])]
    fixture.division.lose(match, "B")
    verify(letters[0].get(f"matches/{match}/export/").json())


def test_at_the_deadline_a_live_fixture_goes_to_whoever_tried(club, organisers, idle):
    a, b, c = (member.name for member in idle)
    league = League(organisers[0], idle, clock=LIVE)
    (division,) = league.start(1)
    offered, opened, ignored = (Fixture(club, division, *pair) for pair in ((a, b), (b, c), (a, c)))
    offered.post("times", a, times=[hence(days=1)])
    idle[2].post(f"matches/{opened.open(b, c)[0]}/join/")
    league.post("seasons/1/close/")
    results = [one.get()["result"] for one in (offered, opened, ignored)]
    assert [(one["kind"], one["winners"]) for one in results] == [
        ("forfeit", [a]),
        ("forfeit", [c]),
        ("forfeit", []),
    ]
    assert "season is over" in opened.post("overturn", reason="Late").json()["detail"]


@pytest.fixture
def teams(organisers, letters):
    league = League(organisers[0], letters, players=[], boards=2, clock={"days": 3})
    for name, squad in {"Rooks": "ABC", "Pawns": "DE", "Kings": "FG"}.items():
        assert league.post("join/", league.players[squad[0]], team=name, players=[*squad]).status_code == 200
    return league


def seated(league, pairing):
    states = (league.organiser.state(match) for match in pairing["matches"])
    return ["".join(seat["user"] for seat in state["seats"]) for state in states]


def test_teams_score_match_points_and_then_board_points(teams):
    (division,) = teams.start(1)
    opening = division.between("Rooks", "Pawns")
    assert sorted(seated(teams, opening)) == ["AD", "EB"]
    for match, loser in zip(opening["matches"], "DE", strict=True):
        division.lose(match, loser)
    assert division.between("Rooks", "Pawns")["result"]["board_points"] == [2, 0]
    close = division.between("Pawns", "Kings")
    assert "scores" in division.rule(close, "Pawns").json()["detail"]
    assert "otherwise" in division.rule(close, "Kings", scores={"Pawns": 1.5, "Kings": 0.5}).json()["detail"]
    division.rule(close, scores={"Pawns": 1.5, "Kings": 0.5})
    last = division.between("Rooks", "Kings")
    division.draw(last["matches"][0], "A", "F")
    division.lose(last["matches"][1], "B")
    table = [(row["player"], row["points"], row["board_points"]) for row in division.standings()]
    assert table == [("Rooks", 1, 2.5), ("Kings", 1, 2), ("Pawns", 1, 1.5)]


def test_a_captain_orders_the_boards_and_puts_in_substitutes(club, teams, letters):
    assert "with Pawns" in teams.post("team/", letters[0], team="Rooks", players=["A", "D"]).json()["detail"]
    assert refusal(teams.post("team/", letters[1], team="Rooks", players=["B"])) == (403, "forbidden")
    teams.post("team/", letters[0], team="Rooks", players=["B", "A", "C"])
    teams.post("withdraw/", letters[6])
    assert teams.get("draft/")["warnings"] == ["Kings has too few players for 2 boards."]
    (division,) = teams.start(1)
    fixture = Fixture(club, division, "Rooks", "Pawns")
    before = fixture.get()
    assert seated(teams, before) == ["BD", "EA"]

    letters[1].move(before["matches"][0], "d")
    assert "moved already" in fixture.post("substitute", "A", board=1, player="C").json()["detail"]
    assert letters[1].state(before["matches"][0])["status"] == "playing"
    assert refusal(fixture.post("substitute", "D", board=2, player="C")) == (403, "forbidden")
    assert "a board in this" in fixture.post("substitute", "A", board=2, player="B").json()["detail"]
    after = fixture.post("substitute", "A", board=2, player="C").json()
    assert (seated(teams, after), after["lineups"]["Rooks"]) == (["BD", "EC"], ["B", "C"])
    assert after["matches"] == before["matches"]


def test_a_calendar_has_the_agreed_times_and_only_its_address_opens_it(club, organisers, letters):
    (member := club.visitor()).sign_up("diarist")
    name = "Cup; with, a\nBEGIN:VEVENT " + "é" * 80
    league = League(organisers[0], [member, letters[0]], name=name, clock=LIVE, season_days=30)
    fixture, at = Fixture(club, league.start(1)[0], "diarist", "A"), hence(days=2)
    fixture.post("appointment", at=at, reason="Agreed by letter")
    address = re.search(r'id="calendar">([^<]+)', member.http.get("/fixtures/").text)[1]
    feed = club.visitor().http.get(address)
    assert feed.headers["content-type"].startswith("text/calendar")
    assert max(map(len, feed.content.split(b"\r\n"))) <= 75
    deadline, game = Calendar.from_ical(feed.content).events
    assert (game.start, deadline["summary"][:22]) == (datetime.fromisoformat(at), "Deadline: Cup; with, a")
    fixture.post("appointment", at=hence(days=3), reason="Moved")
    moved = Calendar.from_ical(member.http.get(address).content).events[1]
    assert (moved["uid"], moved.start > game.start) == (game["uid"], True)
    member.submit("/fixtures/")
    assert club.visitor().http.get(address).status_code == 404


def test_an_erased_captain_leaves_a_team_that_plays_on_and_no_name(club, teams):
    (captain := club.visitor()).sign_up("skipper")
    teams.post("team/", team="Rooks", captain="skipper", players=["A", "B", "skipper"])
    (division,) = teams.start(1)
    fixture = Fixture(club, division, "Rooks", "Pawns")
    fixture.post("substitute", board=2, player="skipper")
    assert "is erased" in captain.submit("/accounts/erase/", password=PASSWORD).text
    rooks = teams.get()["entries"][0]
    assert (rooks["captain"], rooks["players"], rooks["status"]) == ("A", ["A", "B"], "in")
    assert {row["status"] for row in division.standings()} == {"active"}
    assert tables_that_hold(club, "skipper") == set()
    assert club.visitor().http.get(f"/{division.route}fixtures/{fixture.id}/").status_code == 200
