"""Entering, correcting, byes and leaving, in the orders in which people do them."""

import pytest

from tests.support.client import refusal
from tests.support.club import eventually
from tests.support.events import Event, tables
from yonder.pairing import trf


def rows(reply):
    assert reply.status_code == 200, reply.text
    return [(row["entry"], row["status"], row["member"]) for row in reply.json()["rows"]]


def test_a_row_is_a_member_of_a_like_name_only_if_the_organiser_says_so(club, event):
    club.members("jack")
    cup, sheet = event(0), b"name\nJack\nb\n"
    assert "Jack may or may not be the member jack" in cup.enter_list(sheet).text
    assert rows(cup.enter_list(sheet, preview="true")) == [("Jack", "entered", "jack"), ("b", "entered", "B")]
    assert cup.get().json()["players"] == []
    assert cup.enter_list(sheet, members="3").json()["players"] == ["Jack", "B"]
    assert cup.pair(1)[0]["matches"] == []


def test_namesakes_can_both_play_and_no_row_is_skipped_in_silence(event):
    cup, sheet = event(0), b"name,rating\nJo Ash,1500\nJo Ash,1700\n"
    assert "Line 3: Jo Ash is also on line 2" in cup.enter_list(sheet).text
    assert [row[1] for row in rows(cup.enter_list(sheet, preview="true"))] == ["entered", "skipped"]
    for _ in range(2):
        assert cup.enter_list(sheet, namesakes="all").json()["players"] == ["Jo Ash", "Jo Ash (2)"]
    assert [cup.entry(name)["rating"] for name in ("Jo Ash", "Jo Ash (2)")] == [1500, 1700]
    assert rows(cup.enter_list(b"name\njo ash\n")) == [("Jo Ash", "unchanged", None)]
    assert rows(cup.enter_list(b"name\nJo Ash\n", namesakes="2")) == [("Jo Ash (3)", "entered", None)]


def test_an_entry_is_corrected_and_removed_until_it_is_paired(event):
    cup = event(0)
    cup.enter_list(b"name,rating\nAnn Ahs,1500\nStray,1400\nBo Birch,1600\n")
    cup.enter_list(b"name,rating\nBo Birch,1650\n")
    assert cup.entry("Bo Birch")["rating"] == 1650
    ann, stray = (f"{cup.route}entries/{cup.entry(name)['id']}/" for name in ("Ann Ahs", "Stray"))
    assert cup.organiser.delete(stray).json()["players"] == ["Ann Ahs", "Bo Birch"]
    cup.pair(1)
    assert refusal(cup.organiser.patch(ann, name="bo birch")) == (400, "bad_request")
    assert cup.organiser.patch(ann, name="Ann Ash").status_code == 200
    assert refusal(cup.organiser.delete(ann)) == (409, "not_in_play")
    assert [(p.number, p.name, p.rating) for p in trf.read(cup.file("trf").splitlines()).players] == [
        (1, "Ann Ash", 1500),
        (2, "Bo Birch", 1650),
    ]


def test_seeds_go_by_the_rating_at_the_start_unless_the_organiser_set_one(club, organisers):
    early, rising, fixed = players = club.members("seed-early", "seed-rising", "seed-fixed")
    cup = Event(organisers[0], players[:2], seeding="rating")
    cup.enter_list(b"name,rating\nseed-fixed,1000\n")
    warm_up = Event(organisers[0], players, format="round_robin", rated=True)
    for number in 1, 2, 3:
        [pairing] = (one for one in warm_up.pair(number) if one["players"][1:])
        warm_up.rule(pairing, min(pairing["players"], key=[fixed.name, rising.name, early.name].index))
    profile = f"players/{early.name}/"
    eventually(lambda: early.get(profile).json()["ratings"].get("drop-four", {}).get("games") == 2)
    cup.pair(1)
    assert cup.get().json()["players"] == [rising.name, early.name, fixed.name]


def test_shortening_an_event_cancels_the_byes_beyond_its_end(letters, event):
    cup = event(4, rounds=4)
    cup.post("byes/", by=letters[0], round=3)
    cup.post("byes/", by=letters[1], round=2)
    cup.change(rounds=2)
    for number in 1, 2:
        cup.first_seats_win(cup.pair(number))
    assert {len(player.cells) for player in trf.read(cup.file("trf").splitlines()).players} == {2}
    assert [cup.entry(name)["byes"] for name in "AB"] == [{}, {"2": 0}]


def test_a_player_never_overrides_the_organisers_bye_and_each_bye_is_in_the_trail(letters, event):
    cup = event(4, rounds=3)
    cup.post("byes/", player="A", round=1, points=0)
    for wish in {}, {"cancel": True}:
        assert refusal(cup.post("byes/", by=letters[0], round=1, **wish)) == (403, "forbidden")
    cup.post("byes/", by=letters[1], round=2)
    assert cup.trail() == ["Round 1: A has a bye for no points.", "Round 2: B has a bye for ½ point."]
    assert cup.organiser.delete(cup.route).status_code == 200


def test_a_bye_gives_no_points_after_leaving(letters, event):
    cup = event(6, rounds=3)
    for player in letters[:2]:
        cup.post("byes/", by=player, round=2)
    cup.first_seats_win(cup.pair(1))
    before = cup.points()
    cup.post("withdraw/", by=letters[0])
    cup.post("disqualify/", player="B", reason="Seen")
    cup.pair(2)
    assert [cup.points()[name] for name in "AB"] == [before[name] for name in "AB"]
    cup.post("join/", by=letters[0])
    assert cup.points()["A"] == before["A"]


def test_whom_the_organiser_took_out_of_a_closed_tournament_stays_out(letters, event):
    cup = event(3, is_open=False)
    cup.post("withdraw/", player="A")
    cup.post("withdraw/", by=letters[1])
    assert refusal(cup.post("join/", by=letters[0])) == (403, "forbidden")
    assert cup.post("join/", by=letters[1]).json()["status"] == "active"
    assert cup.post("join/", player="A").json()["status"] == "active"


def test_unpairing_round_1_brings_back_those_who_had_not_checked_in(letters, event):
    cup = event(3, check_in=True, rounds=2)
    cup.post("byes/", by=letters[2], round=1)
    before = cup.entry("C")
    for player in letters[:2]:
        cup.post("check-in/", by=player)
    assert tables(cup.pair(1)) == ["AB"]
    assert cup.organiser.delete(f"{cup.route}rounds/1/").json()["players"] == ["A", "B", "C"]
    assert cup.entry("C") == before


def test_an_arena_whose_time_is_up_takes_nobody(club, letters, event):
    cup = event(3, format="arena", minutes=60)
    cup.post("withdraw/", by=letters[2])
    cup.pair(1)
    with club.database() as database:
        database.execute(
            "UPDATE tournaments_round SET published_at = now() - interval '1 hour' WHERE tournament_id = %s",
            [cup.id],
        )
    assert cup.status() == "running"
    for player in letters[2:4]:
        assert refusal(cup.post("join/", by=player)) == (409, "not_in_play")
    assert "to enter" not in cup.page(by=club.visitor())


@pytest.mark.parametrize("typed", ["Simunka", "šimůnka"])
def test_an_admin_finds_an_entry_however_the_name_is_typed(admin, event, typed):
    event(0).enter_list("name\nŠimůnka\n".encode())
    assert "Šimůnka</a>" in admin.http.get("/admin/tournaments/entry/", params={"q": typed}).text
