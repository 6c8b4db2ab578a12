"""Each board of a team fixture has its own time, ruling and deadline."""

import pytest

from tests.support.client import refusal
from tests.support.leagues import LIVE, Fixture, League, Teams, hence, notices


@pytest.fixture
def live(club, organisers):
    return Teams(club, organisers[0], LIVE, season_days=30)


def rule(teams, board, kind, *winners):
    reply = teams.fixture.post("result", board=board, kind=kind, winners=winners, reason="Seen")
    assert reply.status_code == 201, reply.text
    return reply.json()


def test_each_board_agrees_on_its_own_time_and_opens_by_itself(live):
    b, e = live.names("be")
    assert refusal(live.fixture.post("times", b, board=1, times=[hence(days=1)])) == (403, "no_seat")
    shown = live.fixture.agree(at := hence(days=2), b, e).json()
    assert (shown["starts_at"], [one["starts_at"] for one in shown["boards"]]) == (None, [None, at])
    assert (len(notices(live.by["e"], "fixture")), notices(live.by["a"], "fixture")) == (2, [])
    for name in live.names("ad"):
        shown = live.fixture.post("times", name, board=1, now=True).json()
    assert [bool(one["match"]) for one in shown["boards"]] == [True, False]
    live.save("Rooks", "cab")
    assert live.fixture.get()["lineups"]["Rooks"] == live.names("ab")
    assert refusal(live.fixture.post("times", b, board=3, now=True)) == (400, "bad_request")


def test_those_in_a_fixture_see_who_has_offered_a_time_on_each_board(club, live):
    [b] = live.names("b")
    live.fixture.post("times", b, times=[hence(days=1)]).raise_for_status()
    page = club.logged_in(live.by["a"].name).http.get(
        f"/{live.fixture.division.route}fixtures/{live.fixture.id}/"
    )
    assert (page.text.count(f"No time yet. Offered by {b}"), "Offered by" in live.fixture.page()) == (
        1,
        False,
    )


def test_a_clash_is_only_that_of_the_boards_own_players(club, organisers, live):
    other = League(organisers[0], [live.by["b"], live.by["c"]], clock=LIVE)
    Fixture(club, other.start(1)[0], *live.names("bc")).agree(at := hence(days=1), *live.names("bc"))
    for name in live.names("ad"):
        live.fixture.post("times", name, board=1, times=[at]).raise_for_status()
    assert (
        f"{live.by['b'].name} has another fixture"
        in live.fixture.agree(at, *live.names("be")).json()["detail"]
    )


def test_the_fixtures_result_follows_from_rulings_on_its_boards(live):
    first, _ = live.fixture.open(*live.names("ad"))
    assert rule(live, 1, "played", live.by["d"].name)["result"] is None
    assert live.by["a"].state(first)["status"] == "aborted"
    assert live.by["d"].get(f"players/{live.by['d'].name}/").json()["ratings"]["drop-four"]["games"] == 1
    assert rule(live, 2, "forfeit", "Rooks")["result"]["board_points"] == [1, 1]
    result = rule(live, 1, "played")["result"]
    assert (result["winners"], sorted(result["board_points"])) == (["Rooks"], [0.5, 1.5])
    assert live.league.get()["seasons"][0]["champion"] == "Rooks"
    assert live.fixture.post("overturn", board=2, reason="Excused").json()["result"] is None
    assert [bool(one["result"]) for one in live.fixture.get()["boards"]] == [True, False]
    live.fixture.division.rule(live.fixture.get(), kind="void")
    assert refusal(live.fixture.post("result", board=1, kind="void", reason="So")) == (409, "not_in_play")


def test_at_the_deadline_each_board_goes_to_whoever_tried(live):
    live.fixture.post("times", live.by["e"].name, times=[hence(days=1)])
    live.league.post("seasons/1/close/")
    shown = live.fixture.get()
    assert [(one["result"]["kind"], one["result"]["winners"]) for one in shown["boards"]] == [
        ("forfeit", []),
        ("forfeit", ["Pawns"]),
    ]
    assert shown["result"]["winners"] == ["Pawns"]


def test_a_player_who_leaves_passes_their_agreed_time_on_and_the_substitute_is_told(live):
    live.fixture.agree(at := hence(days=2), *live.names("be"))
    live.league.post("withdraw/", live.by["b"])
    board = live.fixture.get()["boards"][1]
    assert (set(board["players"]), board["starts_at"]) == (set(live.names("ce")), at)
    assert "takes board 2" in notices(live.by["c"], "pairing")[-1]
