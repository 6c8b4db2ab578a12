"""Signing up without a team, and the teams that are made of those who do."""

import pytest

from tests.support.client import refusal
from tests.support.events import upload

ZONE = "Your zone?"
RATINGS = dict(zip("ABCDE", (2000, 1996, 1500, 1496, 1700), strict=True))


@pytest.fixture
def people(club):
    return dict(zip(RATINGS, club.members(*(f"solo-{letter}" for letter in RATINGS)), strict=True))


@pytest.fixture
def cup(league, people):
    made = league(
        0, boards=2, clock={"days": 3}, takes_solo=True, questions=[ZONE], most_teams=2, opt_in=True
    )
    for letter, rating in RATINGS.items():
        made.post("solo/", people[letter], stated_rating=rating, answers={ZONE: "UTC"}).raise_for_status()
    return made


def ids(cup):
    return {one["player"][-1]: one["id"] for one in cup.get("solo/")["applicants"]}


def approve(cup, letters, status="approved"):
    cup.post(
        "solo/decisions/", applicants=[ids(cup)[one] for one in letters], status=status
    ).raise_for_status()


def teams(reply):
    assert reply.status_code == 200, reply.text
    return ["".join(one["player"][-1] for one in team["boards"] if one) for team in reply.json()["teams"]]


def own(cup, member):
    return member.get(f"{cup.route}solo/").json()["own"]


def test_approved_players_are_put_into_teams_by_their_wishes_and_the_rest_wait(cup, people):
    assert refusal(cup.post("solo/proposal/")) == (409, "not_in_play")
    approve(cup, "ABCDE")
    assert (own(cup, people["E"])["status"], own(cup, people["E"])["waits_as"]) == ("waiting", 1)
    assert teams(cup.post("solo/proposal/")) == ["AD", "BC"]
    cup.post("solo/", people["C"], with_players=["solo-A"], may_captain=True).raise_for_status()
    first = cup.post("solo/proposal/")
    assert teams(first) == ["AC", "BD"]
    swap = {"applicants": [ids(cup)["D"], ids(cup)["E"]], "seen": first.json()["version"]}
    assert teams(cup.post("solo/proposal/swap/", **swap)) == ["AC", "BE"]
    assert [cup.post(route, **swap).status_code for route in ("solo/proposal/swap/", "solo/teams/")] == [
        409
    ] * 2
    cup.post("solo/proposal/names/", names={"Team 1": "Rooks"}).raise_for_status()
    assert teams(cup.post("solo/teams/")) == []
    made = [(one["player"], one["captain"], one["players"]) for one in cup.get()["entries"]]
    assert made == [("Rooks", "solo-C", ["solo-A", "solo-C"]), ("Team 2", "solo-B", ["solo-B", "solo-E"])]
    assert [one["rating"] for one in cup.get("draft/")["divisions"][0]["entries"]] == [1750, 1848]
    assert "waiting list" in people["D"].get("notices/").json()["results"][0]["text"]
    assert refusal(cup.post("solo/", people["A"])) == (409, "not_in_play")
    [division] = cup.start(1)
    cup.post("team/", people["B"], team="Team 2", name="Pawns").raise_for_status()
    assert sorted(division.round(1)[0]["players"]) == ["Pawns", "Rooks"]
    upload(cup.organiser, f"{cup.route}roster/", b"Name\nsolo-A").raise_for_status()
    assert (own(cup, people["A"])["status"], own(cup, people["A"])["answers"]) == ("placed", {ZONE: "UTC"})
    assert cup.post("solo/", people["A"]).json()["own"]["status"] == "pending"
    assert own(cup, people["D"])["waits_as"] == 1


def test_the_first_who_waits_takes_the_board_of_one_who_drops_out(cup, people):
    approve(cup, "ABCDE")
    cup.post("solo/proposal/")
    people["C"].delete(f"{cup.route}solo/").raise_for_status()
    assert teams(cup.organiser.get(f"{cup.route}solo/")) == ["AD", "BE"]
    approve(cup, "E", "declined")
    assert "Team 2 lacks a player" in cup.post("solo/teams/").json()["detail"]
    assert cup.get()["entries"] == []
    people["E"].delete(f"{cup.route}solo/").raise_for_status()
    assert cup.post("solo/", people["E"]).json()["own"]["status"] == "declined"


def test_answers_and_wishes_are_for_their_writer_and_the_organisers(cup, people):
    cup.post("solo/", people["A"], answers={ZONE: "A secret"}, not_with_players=["solo-B"]).raise_for_status()
    for path in f"/api/v1/{cup.route}solo/", f"/{cup.route}solo/", f"/api/v1/{cup.route}":
        assert "A secret" not in people["B"].http.get(path).text
    assert "A secret" in cup.organiser.get(f"{cup.route}solo/").text
    assert refusal(cup.post("solo/", people["A"], with_players=["solo-B"])) == (400, "bad_request")
    assert refusal(cup.post("solo/", people["A"], answers={"Another?": "No"})) == (409, "stale")


def test_a_roster_without_teams_fills_the_pool_and_a_claim_keeps_the_place(club, league, people):
    cup = league(0, boards=2, takes_solo=True)
    table = b"Name,Rating\nP,2000\nQ,1900\nR,1500\nS,1400\n"
    rows = upload(cup.organiser, f"{cup.route}roster/", table).json()["rows"]
    assert {row["status"] for row in upload(cup.organiser, f"{cup.route}roster/", table).json()["rows"]} == {
        "unchanged"
    }
    cup.post(f"solo/{ids(cup)['S']}/rating/", rating=1600).raise_for_status()
    assert teams(cup.post("solo/proposal/")) == ["PR", "QS"]
    [claimant] = club.members("solo-claims-Z")
    club.logged_in(claimant.name).submit(rows[3]["invitation"])
    cup.post("solo/teams/").raise_for_status()
    assert (cup.get()["entries"][1]["players"], cup.get()["entries"][1]["captain"]) == (
        ["Q", claimant.name],
        claimant.name,
    )
