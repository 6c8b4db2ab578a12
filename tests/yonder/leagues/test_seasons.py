from datetime import UTC, datetime, timedelta

import pytest

from tests.support.client import refusal
from tests.support.club import eventually
from tests.support.events import queries_for
from tests.support.leagues import League, fields


def test_seasons_follow_each_other_and_a_late_correction_leaves_the_draw_alone(league, letters):
    ladder = league(6, division_size=3, clock={"days": 3})
    assert refusal(ladder.post("seasons/", number=2)) == (409, "cannot_pair")
    top, bottom = ladder.start(1)
    assert fields([top, bottom]) == ["ABC", "DEF"]
    again = ladder.post("seasons/", number=1)
    assert (again.status_code, again.json()["divisions"][0]["tournament"]) == (200, top.id)
    state = letters[0].state(top.between("A", "B")["matches"][0])
    assert (state["status"], state["clock"]) == ("playing", {"days": 3})
    assert "offer_takeback" not in state["actions"]

    top.lose(state["id"], "B")
    table = ladder.table_when(lambda rows: rows["A"]["form"] == "W")
    assert [table["B"][name] for name in ("form", "left", "lost")] == ["L", 1, 1]
    top.end_in_order("ABC")
    missing = ladder.post("seasons/", number=2)
    assert refusal(missing) == (409, "cannot_pair")
    assert "division 2" in missing.json()["detail"]
    bottom.end_in_order("FED")
    second = ladder.start(2)
    assert fields(second) == ["ABF", "CDE"]
    assert [season["champion"] for season in ladder.get()["seasons"]] == ["A", None]

    for loser in "AB":
        assert top.rule(top.between(loser, "C"), "C").status_code == 201
    ladder.table_when(lambda rows: rows["C"]["rank"] == 1)
    assert ladder.get("seasons/1/")["divisions"][0]["corrections"] == [
        "C is champion, and not A.",
        "C would have stayed in division 1.",
        "B would have been relegated.",
    ]
    assert [one["players"] for one in ladder.get("seasons/2/")["divisions"]] == [one.names for one in second]
    path = ladder.get(f"entries/{table['C']['id']}/")["path"]
    assert [(step["season"], step["level"]) for step in path] == [(1, 1), (2, 2)]


def test_the_organiser_sees_the_draft_and_moves_people(league, letters, organisers):
    ladder = league(4, division_size=2)
    assert ladder.post("join/", by=letters[4]).status_code == 200
    assert ladder.post("join/", by=letters[4]).status_code == 200
    assert ladder.post("withdraw/", by=letters[1]).json()["status"] == "out"
    for outsider in letters[0], organisers[1]:
        assert refusal(outsider.get(f"{ladder.route}draft/")) == (403, "forbidden")
        assert refusal(ladder.post("draft/", outsider, player="E", level=1)) == (403, "forbidden")
        assert refusal(ladder.post("seasons/", outsider, number=1)) == (403, "forbidden")
        assert refusal(ladder.post("withdraw/", outsider, player="C")) == (403, "forbidden")
        assert refusal(outsider.patch(ladder.route, name="Mine")) == (403, "forbidden")
    assert "too small" in ladder.post("draft/", player="E", level=1).json()["warnings"][1]
    draft = ladder.post("draft/", player="A", level=2).json()
    assert draft["warnings"] == []
    assert [(one["player"], one["why"]) for one in draft["divisions"][0]["entries"]] == [
        ("C", "new"),
        ("E", "moved"),
    ]
    divisions = ladder.start(1)
    assert fields(divisions) == ["CE", "AD"]
    assert divisions[0].get("decisions/").json()["results"][0]["kind"] == "move"
    assert refusal(ladder.organiser.delete(ladder.route)) == (409, "not_in_play")
    assert refusal(ladder.organiser.delete(f"{divisions[0].route}rounds/1/")) == (422, "not_allowed")
    assert refusal(ladder.organiser.patch(divisions[0].route, rounds=2)) == (422, "not_allowed")


def test_where_members_opt_in_only_those_who_do_are_drawn(league, letters):
    ladder = league(3, opt_in=True, is_open=False)
    ladder.start(1)[0].end_in_order("ABC")
    assert "at least 2" in ladder.post("seasons/", number=2).json()["detail"]
    assert refusal(ladder.post("join/", by=letters[3])) == (403, "forbidden")
    for member in letters[1:3]:
        ladder.post("join/", by=member)
    assert fields(ladder.start(2)) == ["BC"]


@pytest.mark.parametrize(
    ("rule", "points"),
    [("forfeit", {"A": 1, "B": 1, "C": 1, "D": 0}), ("annul", {"A": 0, "B": 0, "C": 0, "D": 0})],
)
def test_someone_who_leaves_is_handled_by_the_rule(league, letters, rule, points):
    ladder = league(4, leaver_rule=rule)
    (division,) = ladder.start(1)
    division.lose(division.between("A", "D")["matches"][0], "D")
    begun = next(one for one in division.fixtures() if one["players"][0] == "D" and not one["result"])
    assert letters[3].move(begun["matches"][0], "d").status_code == 201
    assert ladder.post("withdraw/", by=letters[3]).status_code == 200
    assert division.points() == points
    assert {division.between(name, "D")["result"]["kind"] for name in "BC"} == {"played", "forfeit"}
    assert refusal(division.post("join/", by=letters[3])) == (403, "forbidden")


def test_nobody_can_leave_a_season_that_is_over(league, letters):
    ladder = league(2, leaver_rule="annul")
    (division,) = ladder.start(1)
    division.rule(division.between("A", "B"), "B", kind="forfeit")
    assert division.post("withdraw/", by=letters[0]).json()["status"] == "active"
    assert division.points() == {"B": 1, "A": 0}


def test_a_start_by_hand_leaves_time_for_the_last_round(league):
    first = datetime.now(UTC).replace(microsecond=0) + timedelta(days=15)
    ladder = league(2, division_size=8, starts_at=first.isoformat(), every_days=28, round_days=4)
    ladder.start(1)
    assert datetime.fromisoformat(ladder.get()["next_at"]) == first + timedelta(days=28)


def test_the_disqualified_come_last_and_stay_out_and_a_break_can_wait_for_the_end(league, letters):
    ladder = league(4)
    (division,) = ladder.start(1)
    division.lose(division.between("A", "B")["matches"][0], "B")
    assert ladder.post("disqualify/", player="A", reason="An engine").status_code == 200
    ladder.post("withdraw/", by=letters[1], after_season=True)
    assert division.standings()[-1]["player"] == "A"
    assert division.between("B", "C")["result"] is None
    assert refusal(ladder.post("join/", by=letters[0])) == (403, "forbidden")
    division.end_in_order("BCD")
    assert fields(ladder.start(2)) == ["CD"]


@pytest.mark.parametrize(
    ("rule", "kind", "points"),
    [("draw", "played", [0.5, 0.5]), ("slower", "played", [0, 1]), ("void", "void", [0, 0])],
)
def test_at_the_deadline_unfinished_games_are_settled_by_the_rule(league, rule, kind, points):
    ladder = league(3, deadline_rule=rule, clock={"days": 3})
    (division,) = ladder.start(1)
    stalled = division.between("A", "B")
    for name in stalled["players"]:
        assert ladder.players[name].move(stalled["matches"][0], "d").status_code == 201
    assert ladder.post("seasons/1/close/").json()["closed_at"]
    result = division.between("A", "B")["result"]
    assert (result["kind"], result["points"]) == (kind, points)
    unplayed = division.between("A", "C")
    assert (unplayed["result"]["kind"], unplayed["result"]["points"]) == ("forfeit", [0, 1])
    assert ladder.organiser.state(stalled["matches"][0])["status"] != "playing"
    assert ladder.post("seasons/1/close/").status_code == 200
    ladder.start(2)


def test_games_rotate_by_round_and_go_on_in_the_next_season(league):
    ladder = league(3, game="tafl", options={"size": 7}, rotation=[{"game": "amazons"}])
    for number, expected in (1, ["tafl", "amazons", "tafl"]), (2, ["amazons", "tafl", "amazons"]):
        (division,) = ladder.start(number)
        states = [ladder.organiser.state(pairing["matches"][0]) for pairing in division.fixtures()]
        assert [state["game"] for state in states] == expected
        assert {state["options"]["size"] for state in states if state["game"] == "tafl"} == {7}
        division.end_in_order("ABC")


def test_larger_tables_and_pairs_have_leagues_too(league):
    (division,) = league(9, game="chinese-checkers", options={"players": 3}, division_size=9).start(1)
    tables = [frozenset(pairing["players"]) for pairing in division.fixtures()]
    assert (len(tables), len(set(tables))) == (12, 12)
    (division,) = league(4, game="bughouse").start(1)
    assert division.names == ["A & B", "C & D"]


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        ({"promote": 5}, "promote"),
        ({"game": "nothing"}, "nothing"),
        ({"players": ["A", "nobody"]}, "nobody"),
        ({"players": ["A", "a"]}, "entered already"),
        ({"zone": "../etc/passwd"}, "zone"),
        ({"every_days": 7}, "starts_at"),
        ({"starts_at": "9999-12-31T23:00Z"}, "year"),
        ({"starts_at": "2001-01-01T00:00Z"}, "passed"),
        ({"starts_at": "2099-01-01T00:00Z", "every_days": 7, "season_days": 8}, "season_days"),
        ({"season_days": 6, "round_days": 1}, "round_days"),
        ({"rotation": [{"game": "rummy", "options": {"players": 3}}]}, "same seats"),
        ({"game": "bughouse", "boards": 2}, "two seats"),
        ({"game": "bughouse", "clock": {"days": 1}}, "live clock"),
    ],
)
def test_unsound_terms_are_refused_by_name_and_leave_nothing(organisers, letters, terms, cause):
    reply = organisers[0].post("leagues/", **{"name": "Unsound", "game": "drop-four"} | terms)
    assert refusal(reply) == (400, "bad_request")
    assert cause in reply.json()["detail"]
    assert "Unsound" not in letters[0].get("leagues/").text


def test_a_member_is_told_of_the_season_and_of_their_turn_even_without_a_clock(club, organisers):
    pair = club.members("told-first", "told-second")
    ladder = League(organisers[0], pair, name="Post")
    (division,) = ladder.start(1)
    (match,) = division.between("told-first", "told-second")["matches"]

    def told(count):
        texts = [notice["text"] for notice in pair[1].get("notices/").json()["results"]]
        return len(texts) >= count and texts

    eventually(lambda: "It is your turn" in pair[0].get("notices/").text)
    pair[0].move(match, "d")
    assert eventually(lambda: told(2)) == [
        "It is your turn in Drop Four against told-first (Post, season 1, division 1).",
        "Post: season 1 has begun, and you are in division 1.",
    ]
    division.lose(match, "told-first")
    eventually(lambda: "Post: season 1 is over. You are champion." in told(1))


def test_the_tables_take_as_many_queries_for_any_number_of_divisions(club, league):
    small, large = league(2), league(8, division_size=2)
    for ladder in small, large:
        ladder.start(1)
    assert queries_for(club, f"/{small.route}") == queries_for(club, f"/{large.route}")
