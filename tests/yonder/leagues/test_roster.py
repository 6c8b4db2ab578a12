"""A roster's import, its invitations, and the games of those who have not claimed their places."""

import io
import zipfile
from datetime import timedelta
from itertools import count

import pytest
from django.db.models import F

from tests.support.events import upload
from tests.support.leagues import LIVE, Fixture, hence
from yonder.accounts.models import Club, Player, User
from yonder.club.actions.erasure import erase
from yonder.ratings.actions import counting
from yonder.tournaments.actions import ratings
from yonder.tournaments.models import Round

DAYS = {"days": 3}
_numbers = count()


@pytest.fixture
def fresh(club):
    """Makes a member who has no rating."""
    return lambda: club.members(f"claimant-{next(_numbers)}")[0]


@pytest.fixture
def claim(club):
    return lambda member, link: club.logged_in(member.name).submit(link)


def send(ladder, table, query="", **fields):
    return upload(ladder.organiser, f"{ladder.route}roster/{query}", table.encode(), **fields)


def statuses(reply):
    assert reply.status_code == 200, reply.text
    return [row["status"] for row in reply.json()["rows"]]


def links(ladder):
    return {row["name"]: row["invitation"] for row in ladder.get("roster/")["rows"]}


def drawn(ladder):
    return [[row["player"] for row in one["entries"]] for one in ladder.get("draft/")["divisions"]]


def rating(member):
    return member.get(f"players/{member.name}/").json()["ratings"].get("drop-four")


def test_a_preview_stores_nothing_and_uploading_again_changes_only_what_differs(club, league):
    ladder, table = (
        league(1),
        "Name,Email,Rating\nAnn Ash,ann@example.org,1850\nBo,bo@example.org,\nA,,\nB,,\nc,,\n",
    )
    expected = ["invited", "invited", "unchanged", "entered", "invited"]
    assert (statuses(send(ladder, table, "?preview=true")), ladder.get()["players"]) == (expected, ["A"])
    assert statuses(send(ladder, table)) == expected
    before = links(ladder)
    assert statuses(again := send(ladder, table)) == ["unchanged"] * 5
    assert [row["invitation"] for row in again.json()["rows"][:3]] == [before["Ann Ash"], before["Bo"], None]
    mended = table.replace("Ann Ash", "Anne Ash").replace("bo@", "birch@")
    assert statuses(send(ladder, mended))[:3] == ["updated", "updated", "unchanged"]
    assert ladder.get()["players"] == ["A", "Anne Ash", "Bo", "B", "c"]
    assert (links(ladder)["Anne Ash"] == before["Ann Ash"], links(ladder)["Bo"] == before["Bo"]) == (
        True,
        False,
    )
    assert ladder.organiser.http.get(before["Bo"]).status_code == 404
    assert (
        statuses(send(ladder, club.logged_in("director").http.get(f"/{ladder.route}roster.csv").text))
        == ["unchanged"] * 4
    )
    assert "example.org" not in str(ladder.get()) + ladder.organiser.http.get(f"/{ladder.route}").text


def test_a_bad_row_is_named_and_nothing_is_half_imported(league):
    ladder, table = league(0), "name,email\nAnn,ann@example.org\n\nBo,bo at home\n"
    assert send(ladder, table).json()["detail"] == "Line 4: 'bo at home' is not a mail address."
    assert statuses(send(ladder, table, preview="true")) == ["invited", "refused"]
    assert send(ladder, table, background="true").status_code == 202
    assert (ladder.get("roster/")["upload"]["problem"][:7], ladder.get()["players"]) == ("Line 4:", [])
    send(ladder, table, background="true", skip="4")
    assert ladder.get("roster/")["upload"] == {"status": "done", "done": 2, "total": 2, "problem": ""}
    assert ladder.get()["players"] == ["Ann"]


def test_namesakes_are_told_apart_by_their_addresses_or_by_the_organiser(league):
    ladder, table = league(0), "name,email\nJo,one@example.org\nJo,two@example.org\nCy,\nCy,\n"
    assert "Line 5: Cy is also on line 4" in send(ladder, table).text
    assert statuses(send(ladder, table, namesakes="5")) == ["invited"] * 4
    assert ladder.get()["players"] == ["Jo", "Jo (2)", "Cy", "Cy (2)"]
    assert statuses(send(ladder, table)) == ["unchanged"] * 4
    [row] = send(ladder, "name,email\nJo,two@example.org").json()["rows"]
    assert row["invitation"] == links(ladder)["Jo (2)"]


def test_ratings_order_the_first_draw_and_a_division_places_a_newcomer(league):
    ladder = league(0, division_size=2)
    send(ladder, "name,rating\nw,1400\nx,1900\ny,1500\nz,1800")
    assert drawn(ladder) == [["x", "z"], ["y", "w"]]
    for division in ladder.start(1):
        division.end_in_order(division.names)
    send(ladder, "name,division\nw,1\nlate,Division 1\nlast,")
    assert ("late" in drawn(ladder)[0], "w" in drawn(ladder)[0], "last" in drawn(ladder)[-1]) == (
        True,
        False,
        True,
    )
    uneven = league(0, division_size=8)
    send(uneven, "name,division,rating\np,5,2000\nq,5,\nr,2,1000\ns,2,1100\nt,2,\nu,,")
    assert drawn(uneven) == [["s", "r", "t"], ["p", "q", "u"]]
    assert (
        "Line 22: Division 1" in send(league(0), "name,div\n" + "".join(f"p{n},1\n" for n in range(21))).text
    )


def test_a_visitor_claims_a_place_once_even_in_a_closed_club_and_the_games_are_made(club, league):
    ladder = league(1, clock=DAYS, rated=True)
    send(ladder, "name,email,rating\nAnn Ash,ann@example.org,1850")
    [division], link = ladder.start(1), links(ladder)["Ann Ash"]
    assert (division.fixtures()[0]["matches"], "not accepted yet" in division.page("rounds/1/")) == ([], True)
    Club(pk=1, sign_up="closed").save()
    try:
        (ann := club.visitor()).sign_up("roster-ann", page=link)
    finally:
        Club(pk=1).save()
    assert club.visitor().http.get(link).status_code == 404
    [match] = division.between("A", "roster-ann")["matches"]
    assert {seat["user"] for seat in ladder.organiser.state(match)["seats"]} == {"A", "roster-ann"}
    assert rating(ann) == {"rating": 1850, "games": 0, "provisional": True}
    assert "1850" in ann.http.get("/players/roster-ann/").text
    assert "roster-ann" not in ann.http.get("/games/drop-four/leaderboard/").text.partition("<main")[2]
    assert statuses(send(ladder, "name,rating\nAnn Ash,2500")) == ["updated"]
    counting.rebuild(ratings.count_all_rulings)
    assert (rating(ann)["rating"], links(ladder)) == (1850, {"Ann Ash": None})


def test_a_result_from_before_the_claim_counts_as_a_rebuild_counts_it_and_goes_with_erasure(
    league, fresh, claim
):
    ladder, members = league(0, rated=True), [fresh(), fresh()]
    send(ladder, "name,email,rating\nAnn Ash,ann@example.org,1850\nBo Birch,,1200")
    [division] = ladder.start(1)
    division.end_in_order(["Ann Ash", "Bo Birch"])
    for member, link in zip(members, links(ladder).values(), strict=True):
        claim(member, link)
    first = list(map(rating, members))
    assert (first[0]["rating"] > 1850, first[1]["rating"] < 1200, first[0]["games"]) == (True, True, 1)
    counting.rebuild(ratings.count_all_rulings)
    assert list(map(rating, members)) == first
    assert members[0].name in division.page("decisions/")
    with zipfile.ZipFile(io.BytesIO(members[0].get("account/export/").content)) as download:
        assert any(b"ann@example.org" in download.read(name) for name in download.namelist())
    erase(User.objects.get(username=members[0].name))
    shown = str(ladder.get("roster/")) + division.page("decisions/")
    assert [word for word in ("Ann Ash", "ann@", members[0].name) if word in shown] == []


def test_a_roster_never_changes_a_members_rating_and_nobody_has_two_places(league, fresh, claim):
    one, other, member = league(0), league(0), fresh()
    send(one, f"name,rating\n{member.name},2900\nAnn,1600\nBo,1700")
    assert (rating(member), links(one)[member.name]) == (None, None)
    claim(member, links(one)["Ann"])  # which takes the place of the entry that has not been drawn
    assert one.get()["players"] == [member.name, "Bo"]
    one.start(1)
    assert claim(member, links(one)["Bo"]).status_code == 409
    send(other, "name,rating\nCy,2900")
    claim(member, links(other)["Cy"])
    assert (other.get()["players"], rating(member)["rating"]) == ([member.name], 1600)


@pytest.mark.parametrize("clock", [DAYS, LIVE])
def test_whoever_has_not_claimed_by_the_deadline_forfeits(club, league, clock):
    ladder = league(1, clock=clock)
    send(ladder, "name\nAnn\nBo")
    [division] = ladder.start(1)
    assert (
        Fixture(club, division, "A", "Ann").post("appointment", at=hence(), reason="Now").status_code == 422
    )
    ladder.post("seasons/1/close/")
    results = [division.between(*two)["result"] for two in (["A", "Ann"], ["Ann", "Bo"])]
    assert [(one["kind"], one["winners"]) for one in results] == [("forfeit", ["A"]), ("forfeit", [])]


@pytest.mark.parametrize("legs", [1, 2])
def test_a_claim_at_the_last_minute_does_not_make_the_opponent_forfeit(league, fresh, claim, legs):
    ladder, member = league(1, clock=DAYS, legs=legs), fresh()
    send(ladder, "name\nAnn")
    [division] = ladder.start(1)
    Round.objects.filter(tournament=division.id).update(published_at=F("published_at") - timedelta(days=9))
    claim(member, links(ladder)["Ann"])
    ladder.post("seasons/1/close/")
    result = division.between("A", member.name)["result"]
    assert (result["kind"], result["winners"]) == ("forfeit", ["A"])


def test_a_teams_board_waits_for_its_player_until_the_deadline(club, league, fresh, claim):
    ladder, member = league(0, boards=3, clock=DAYS), fresh()
    rooks, pawns = ("A", "Ann Ash", "Bo Birch", "Cy Cedar", "E"), "BCD"
    rows = [*(f"{name},Rooks" for name in rooks), *(f"{name},Pawns" for name in pawns)]
    assert "Line 2: Ann has no team" in send(ladder, "name,team\nAnn,").text
    send(ladder, "\n".join(["name,team", *rows]))
    fixture = Fixture(club, ladder.start(1)[0], "Rooks", "Pawns")
    assert (len(fixture.get()["matches"]), fixture.page().count("not accepted yet")) == (1, 2)
    claim(member, links(ladder)["Ann Ash"])
    assert (len(fixture.get()["matches"]), fixture.get()["lineups"]["Rooks"][1]) == (2, member.name)
    order = ["A", member.name, "Cy Cedar", "Bo Birch", "E"]
    assert ladder.post("team/", team="Rooks", players=order).json()["players"] == order
    assert "with Rooks this season" in send(ladder, "name,team\nBo Birch,Pawns").text
    ladder.post("seasons/1/close/")
    last = ladder.organiser.state(fixture.get()["matches"][2])
    assert [last["seats"][seat]["user"] for seat in last["outcome"]["winners"]] == ["D"]
    assert statuses(send(ladder, "name,team\nBo Birch,Pawns")) == ["updated"]
    assert ladder.get()["entries"][1]["players"] == [*pawns, "Bo Birch"]


def test_a_substitute_takes_a_waiting_board_and_a_live_board_does_not_wait(club, league):
    table = "name,team\nAnn,Rooks\nA,Rooks\nB,Pawns"
    slow, live = league(0, boards=1, clock=DAYS), league(0, boards=1, clock=LIVE)
    for ladder in slow, live:
        send(ladder, table)
    waiting, opened = (Fixture(club, ladder.start(1)[0], "Rooks", "Pawns") for ladder in (slow, live))
    assert len(waiting.post("substitute", board=1, player="A").json()["matches"]) == 1
    opened.post("appointment", at=hence(), reason="Now")
    assert opened.get()["result"]["winners"] == ["Pawns"]


def test_a_pair_plays_once_both_partners_have_claimed(league, fresh, claim):
    ladder, table = league(0, game="bughouse", clock=LIVE), "name,team\nA,x\nB,x\nC,y\nAnn,y"
    assert "Line 6: No other new row has the team z" in send(ladder, f"{table}\nBo,z").text
    send(ladder, table)
    assert (ladder.get()["players"], statuses(send(ladder, table))) == (
        ["A & B", "C & Ann"],
        ["unchanged"] * 4,
    )
    pair = ladder.start(1)[0].fixtures()[0]["id"]

    def set_time():
        return ladder.organiser.post(
            f"pairings/{pair}/appointment/", at=hence(days=9), reason="Then"
        ).status_code

    assert set_time() == 422
    claim(fresh(), links(ladder)["Ann"])
    assert set_time() == 201


def test_a_link_is_renewed_and_a_person_or_a_league_goes_without_a_trace(league):
    ladder = league(0)
    send(ladder, "name\nGone One\nGone Two")
    first, second = ladder.get("roster/")["rows"]
    ladder.post(f"roster/{first['id']}/invitation/")
    ladder.organiser.delete(f"{ladder.route}roster/{second['id']}/")
    tried = (first["invitation"], second["invitation"], links(ladder)["Gone One"])
    assert [ladder.organiser.http.get(link).status_code for link in tried] == [404, 404, 200]
    assert ladder.get()["players"] == ["Gone One"]
    ladder.organiser.delete(ladder.route)
    assert not Player.objects.filter(own_name__startswith="Gone").exists()
