"""Entries, pairing, schedules and standings, in a Swiss."""

import random

import pytest

from tests.support.client import refusal
from tests.support.club import eventually
from tests.support.events import queries_for, tables, upload
from tests.support.files import read


def test_a_swiss_runs_by_the_contract(club, event):
    cup = event(5, rounds=2, game="chess", name='Club "A" Cup')
    first = cup.pair(1)
    assert tables(first) == ["AC", "DB", "E"]
    again = cup.post("rounds/", number=1)
    assert (again.status_code, again.json()["pairings"]) == (200, first)
    state = cup.players["A"].state(match := first[0]["matches"][0])
    assert (state["status"], [seat["user"] for seat in state["seats"]]) == ("playing", ["A", "C"])

    cup.lose(match, "C")
    missing = cup.post("rounds/", number=2)
    assert (missing.status_code, "board 2, D – B" in missing.json()["detail"]) == (409, True)
    assert cup.rule(first[1], "B", kind="forfeit").json()["result"]["winners"] == ["B"]
    report = cup.get("export/", **{"as": "trf"}).text
    assert [line[91:] for line in report.splitlines()[-5:]] == [
        "   3 w 1",
        "   4 b +",
        "   1 b 0",
        "   2 w -",
        "0000 - U",
    ]

    second = cup.pair(2)
    assert second[-1]["players"] in (["C"], ["D"])
    cup.first_seats_win(second[:1])
    assert cup.status() == "running"
    cup.draw(second[1]["matches"][0], *second[1]["players"])
    assert (cup.status(), sum(cup.points().values())) == ("finished", 6)
    assert refusal(cup.post("rounds/", number=3)) == (409, "cannot_pair")
    assert club.visitor().get(f"{cup.route}standings/").json()["results"][0].keys() >= {
        "rank",
        "player",
        "points",
        "tiebreaks",
    }
    [record, *_] = read(cup.get("export/", **{"as": "pgn"}).content)
    assert (record.event, record.tags["Round"]) == ('Club "A" Cup', "1")
    eventually(
        lambda: any(
            t["id"] == cup.id and t["status"] == "finished"
            for t in club.visitor().get("tournaments/").json()["results"]
        )
    )


def test_entries_with_a_cap_check_in_byes_late_entry_and_return(letters, event):
    cup = event(4, cap=5, check_in=True, rounds=3)
    assert [cup.post("join/", player).status_code for player in (letters[4], letters[4], letters[5])] == [
        200,
        200,
        409,
    ]
    assert "checked in" in cup.post("rounds/", number=1).json()["detail"]
    for player in letters[:4]:
        cup.post("check-in/", player)
    assert cup.post("byes/", letters[0], round=2).json()["byes"] == {"2": 0.5}
    cup.post("forbidden/", players=["A", "C"])
    cup.first_seats_win(first := cup.pair(1))
    assert (
        {"A", "C"} not in [set(pairing["players"]) for pairing in first],
        cup.get().json()["players"],
    ) == (True, [*"ABCD"])
    cup.post("join/", letters[5])
    cup.post("withdraw/", letters[1])
    cup.first_seats_win(second := cup.pair(2))
    assert sorted("".join(tables(second))) == [*"CDF"]
    assert cup.points()["A"] == 1.5
    cup.post("join/", letters[1])
    assert sorted("".join(tables(cup.pair(3)))) == [*"ABCDF"]


def test_a_preview_is_swapped_with_a_warning_published_and_unpaired(club, event):
    cup = event(4, rounds=3)
    cup.first_seats_win(cup.pair(1))
    preview = cup.pair(2, publish=False)
    assert (tables(preview), preview[0]["matches"]) == (["DA", "BC"], [])
    assert club.visitor().get(f"{cup.route}rounds/2/").status_code == 404
    swapped = cup.post("rounds/2/swap/", players=["D", "C"]).json()
    assert "C and A have met before." in swapped["warnings"]
    assert tables(published := cup.pair(2)) == ["CA", "BD"]
    assert cup.organiser.delete(f"{cup.route}rounds/1/").status_code == 409
    assert cup.organiser.delete(f"{cup.route}rounds/2/").json()["round"] == 1
    assert cup.organiser.state(published[0]["matches"][0])["status"] == "aborted"
    [one, other] = cup.pair(2)
    cup.players["D"].move(one["matches"][0], "a")
    assert "Play has begun" in cup.organiser.delete(f"{cup.route}rounds/2/").json()["detail"]
    assert cup.organiser.state(other["matches"][0])["status"] == "playing"


def test_too_many_rounds_are_warned_of_and_then_refused_changing_nothing(event):
    cup = event(2, rounds=3)
    assert "too many" in cup.get().json()["warnings"][0]
    cup.first_seats_win(cup.pair(1))
    before = cup.get().json()
    assert "too many rounds for the field" in cup.post("rounds/", number=2).json()["detail"]
    assert cup.get().json() == before
    assert cup.organiser.patch(cup.route, rounds=1).json()["status"] == "finished"


@pytest.mark.parametrize("seed", range(3))
def test_the_points_of_a_random_event_add_up(letters, event, seed):
    rng, cup, given, met = random.Random(seed), event(7, rounds=4), 0, []
    for number in range(1, 5):
        cup.post(rng.choice(["withdraw/", "join/", "join/"]), rng.choice(letters))
        resting = rng.choice(cup.get().json()["players"])
        given += cup.post("byes/", player=resting, round=number).json()["byes"][str(number)]
        pairings = cup.pair(number)
        seated = [name for pairing in pairings for name in pairing["players"]]
        assert sorted([*seated, resting]) == sorted(cup.get().json()["players"])
        for pairing in pairings:
            kind, winners = (
                rng.choice(["played"] * 3 + ["forfeit", "void"]),
                rng.sample(pairing["players"], rng.randrange(2)),
            )
            if len(pairing["players"]) == 2:
                cup.rule(pairing, *winners * (kind != "void"), kind=kind)
                assert set(pairing["players"]) not in met
                met += [set(pairing["players"])] * (kind == "played")
            given += len(pairing["players"]) == 1 or kind == "played" or (kind == "forfeit" and bool(winners))
    assert sum(cup.points().values()) == given


def test_the_field_at_the_start_sets_the_rounds_whoever_sits_out(event):
    cup = event(5)
    cup.post("byes/", player="A", round=1)
    assert cup.organiser.delete(f"{cup.route}rounds/0/").status_code == 409
    cup.pair(1)
    assert cup.get().json()["rounds"] == 3
    assert cup.organiser.http.get(f"/{cup.route}bracket/").status_code == 404


def test_a_large_field_is_paired(event):
    cup = event(0)
    upload(cup.organiser, f"{cup.route}entries/import/", "\n".join(f"p{n}" for n in range(1, 71)).encode())
    assert [pairing["players"] for pairing in cup.pair(1)[:2]] == [["p1", "p36"], ["p37", "p2"]]


def test_the_standings_take_as_many_queries_for_any_field(club, event):
    small, large = event(2), event(9, legs=2)
    small.pair(1)
    for number in 1, 2:
        large.first_seats_win(large.pair(number))
    assert queries_for(club, f"/{small.route}") == queries_for(club, f"/{large.route}") > 0
