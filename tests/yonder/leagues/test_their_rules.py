"""A league's own format, points, tie-breaks, clock, rule book and organisers."""

from collections import Counter
from datetime import UTC, datetime, timedelta

import pytest
import time_machine

from tests.support.client import refusal
from tests.support.in_process import sweep

LONG = {"initial": 561_600, "increment": 36_000}
FOOTBALL = {"win": 3, "draw": 1, "loss": 0, "bye": 2}


def table(ladder, season):
    sweep()
    return {row["player"]: row["points"] for row in ladder.get(f"seasons/{season}/")["divisions"][0]["table"]}


def test_two_swiss_seasons_go_on_from_the_fourteenth_with_the_leagues_points(league):
    ladder = league(
        5, format="swiss", rounds=3, first_season=14, points=FOOTBALL, division_size=None, clock=LONG
    )
    assert refusal(ladder.post("seasons/", number=1)) == (409, "cannot_pair")
    for season in 14, 15:
        [division], expected, met = ladder.start(season), Counter(), set()
        for number in 1, 2, 3:
            sweep()
            assert division.get().json()["round"] == number
            for pairing in division.round(number):
                first, *others = names = sorted(pairing["players"])
                assert tuple(names) not in met
                met.add(tuple(names))
                is_drawn = others and number == 2
                expected.update(dict.fromkeys(names, 1) if is_drawn else {first: 3 if others else 2})
                if others:
                    assert division.rule(pairing, *([] if is_drawn else [first])).status_code == 201
        assert table(ladder, season) == {name: expected[name] for name in "ABCDE"}
    shown = ladder.get()
    assert (shown["season"], [one["number"] for one in shown["seasons"] if one["closed_at"]]) == (
        15,
        [14, 15],
    )
    assert refusal(ladder.organiser.patch(ladder.route, first_season=1))[1] == "not_in_play"


def test_a_swiss_round_waits_for_its_day_and_for_the_results(league):
    ladder = league(4, format="swiss", rounds=9, round_days=7, clock={"days": 30})
    [division] = ladder.start(1)
    assert division.get().json()["rounds"] == 3  # four can play no more
    division.end_in_order("ABCD")
    sweep()
    assert division.get().json()["round"] == 1
    with time_machine.travel(datetime.now(UTC) + timedelta(days=15)):
        ladder.organiser.patch(ladder.route, name="Weekly")
        sweep()
        assert division.get().json()["round"] == 2


def test_a_swiss_that_cannot_be_paired_ends_early(league):
    ladder = league(4, format="swiss", rounds=3, clock={"days": 3})
    [division] = ladder.start(1)
    one, other = division.round(1)
    for name in other["players"]:
        ladder.post("withdraw/", player=name).raise_for_status()
    division.rule(one, one["players"][0])
    sweep()
    assert (ladder.get("seasons/1/")["champion"], division.get().json()["rounds"]) == (one["players"][0], 1)


def test_teams_play_a_swiss_and_rank_by_their_own_tie_breaks(club, league):
    ladder = league(
        0, format="swiss", rounds=2, boards=1, clock={"days": 3}, tiebreaks=["buchholz", "board_points"]
    )
    # Newcomers, as ratings from other tests would change the seeds.
    for captain in club.members(*(f"{letter}-swiss-captain" for letter in "ABCD")):
        ladder.post(
            "join/", by=captain, team=f"Team {captain.name[0]}", players=[captain.name]
        ).raise_for_status()
    [division] = ladder.start(1)
    for number in 1, 2:
        for pairing in division.round(number):
            scores = dict(zip(sorted(pairing["players"]), (1, 0), strict=True))
            ladder.organiser.post(
                f"pairings/{pairing['id']}/result/", kind="played", scores=scores, reason="So"
            ).raise_for_status()
        sweep()
    assert list(table(ladder, 1).values()) == [2, 1, 1, 0]
    first = ladder.organiser.get(f"{division.route}standings/").json()["results"][0]
    assert (first["player"], first["tiebreaks"]["buchholz"], first["tiebreaks"]["board_points"]) == (
        "Team A",
        2,
        2,
    )


@pytest.mark.parametrize(("scoring", "totals"), [("pairing", {"A": 3, "B": 0}), ("game", {"A": 6, "B": 3})])
def test_points_are_for_the_pairing_or_for_each_game(league, scoring, totals):
    ladder = league(2, legs=3, scoring=scoring, points=FOOTBALL, clock={"days": 3})
    [division] = ladder.start(1)
    pairing = division.between("A", "B")
    for match, loser in zip(pairing["matches"], "BAB", strict=True):
        division.lose(match, loser)
    assert table(ladder, 1) == totals
    if scoring == "game":
        ruling = {"kind": "played", "scores": {"A": 0.5, "B": 2.5}, "reason": "Misreported"}
        ladder.organiser.post(f"pairings/{pairing['id']}/result/", **ruling).raise_for_status()
        assert table(ladder, 1) == {"B": 7, "A": 1}


@pytest.mark.parametrize(
    ("settings", "field"),
    [
        ({"points": {"win": 0}}, "points"),
        ({"points": {"bye": 2}}, "points"),
        ({"rounds": 3}, "rounds"),
        ({"format": "swiss", "cycles": 2}, "cycles"),
        ({"tiebreaks": ["wins", "wins"]}, "tiebreaks"),
    ],
)
def test_rules_that_make_no_sense_are_refused_by_name(league, settings, field):
    ladder = league(2)
    assert ladder.organiser.patch(ladder.route, **settings).json()["detail"].startswith(f"{field}:")


def test_a_fischer_clock_of_days_is_played_by_correspondence(league, letters):
    [division] = league(2, clock=LONG).start(1)
    [match] = division.between("A", "B")["matches"]
    mover = division.players[letters[0].state(match)["seats"][0]["user"]]
    assert mover.state(match)["status"] == "playing"  # with no time to agree on
    sweep()
    assert any(
        match in notice["path"]
        for notice in mover.get("notices/").json()["results"]
        if notice["kind"] == "turn"
    )
    assert match not in [one["match"] for one in mover.get("started-matches/").json()["results"]]
    mover.post("vacation/", days=2).raise_for_status()
    assert mover.state(match)["clocks"]["running"] == []
    mover.delete("vacation/")
    assert "6 days 12 hours + 10 hours" in mover.http.get(f"/matches/{match}/").text


def test_each_season_keeps_the_rule_book_that_it_was_played_under(league):
    ladder = league(2, clock={"days": 3})
    first = ladder.post("rule-book/", text="# Old <b>rules</b>").json()
    [division] = ladder.start(1)
    ladder.post("rule-book/", text="New rules", seen=first["version"]).raise_for_status()
    assert refusal(ladder.post("rule-book/", text="Mine", seen=first["version"])) == (409, "stale")
    page = ladder.organiser.http.get(f"/{ladder.route}rules/").text
    assert "<h1>Old &lt;b&gt;rules&lt;/b&gt;</h1>" in page
    assert "New rules" in page
    division.end_in_order("AB")
    ladder.start(2)
    ladder.post("rule-book/", text="New rules, mended", at_once=True)
    texts = [ladder.organiser.get(f"{ladder.route}rule-book/", season=n).json()["text"] for n in (1, 2)]
    assert texts == ["# Old <b>rules</b>", "New rules, mended"]


def test_several_organisers_share_a_league_and_its_divisions(league, organisers, letters):
    ladder = league(2, clock={"days": 3})
    [division], second = ladder.start(1), next(one for one in organisers if one.name != ladder.organiser.name)
    assert "not an organiser" in ladder.organiser.patch(ladder.route, co_organisers=["A"]).json()["detail"]
    assert ladder.organiser.patch(ladder.route, co_organisers=[second.name]).json()["co_organisers"] == [
        second.name
    ]
    result = f"pairings/{division.between('A', 'B')['id']}/result/"
    assert second.post(result, kind="played", winners=["A"], reason="Seen").status_code == 201
    assert ladder.post("seasons/", by=second, number=2).status_code == 201
    ladder.organiser.patch(ladder.route, co_organisers=[])
    assert second.post(result, kind="played", winners=["B"], reason="Again").status_code == 403
    assert second.patch(ladder.route, name="Mine").status_code == 403
