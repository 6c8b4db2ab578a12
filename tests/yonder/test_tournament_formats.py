"""Round robins, knockouts, arenas, legs and tables, with people and with bots."""

import pytest

from tests.support.client import refusal
from tests.support.club import eventually
from tests.support.events import LIVE, tables


def test_legs_swap_sides_and_on_a_live_clock_follow_each_other(event):
    cup = event(2, format="round_robin", game="tafl", legs=2, clock=LIVE)
    [pairing] = cup.pair(1)
    first, second = (cup.organiser.state(match) for match in pairing["matches"])
    assert (second["status"], [seat["user"] for seat in second["seats"]]) == ("waiting", ["B", "A"])
    with cup.players["A"].socket(first["id"]) as socket:
        cup.lose(first["id"], "A")
        assert socket.wait_for("next")["match"] == second["id"]
    assert cup.round(1)[0]["result"] is None
    cup.lose(second["id"], "B")
    assert cup.points() == {"A": 0.5, "B": 0.5}


def test_a_double_round_robin_goes_on_without_whoever_withdraws(event):
    cup = event(4, format="round_robin", cycles=2)
    met = []
    for number in range(1, 7):
        cup.first_seats_win(pairings := cup.pair(number))
        met += tables(pairings)
        cup.post("withdraw/", player="D")
    assert len(set(met)) == 12
    assert (cup.status(), cup.points()) == ("finished", {"A": 4, "B": 4, "C": 4, "D": 0})
    assert refusal(cup.post("join/", player="E")) == (409, "not_in_play")


def test_a_knockout_gives_byes_replays_a_draw_and_keeps_its_bracket(event):
    cup = event(5, format="knockout")
    first = cup.pair(1)
    assert tables(first) == ["A", "DE", "B", "C"]
    cup.draw(first[1]["matches"][0], "D", "E")
    [replay] = eventually(lambda: cup.round(1)[1]["matches"][1:])
    assert cup.organiser.state(replay)["seats"][0]["user"] == "E"
    cup.lose(replay, "D")
    second = cup.pair(2)
    assert [set(pairing["players"]) for pairing in second] == [{"A", "E"}, {"B", "C"}]
    assert refusal(cup.rule(first[1], "D")) == (409, "not_in_play")
    cup.rule(second[0], "E")
    cup.rule(second[1], "C")
    cup.rule(cup.pair(3)[0], "E")
    assert cup.status() == "finished"
    assert [(row["rank"], row["player"]) for row in cup.standings()] == [
        (1, "E"),
        (2, "C"),
        (3, "A"),
        (3, "B"),
        (5, "D"),
    ]


def test_tables_of_three_score_by_rank(event):
    cup = event(5, game="rummy", options={"players": 3}, rounds=2)
    three, two = cup.pair(1)
    assert [len(cup.organiser.state(pairing["matches"][0])["seats"]) for pairing in (three, two)] == [3, 2]
    for name in "CB":
        cup.lose(three["matches"][0], name)
    cup.rule(two, ranks={"D": 2, "E": 1})
    assert cup.points() == {"A": 1, "E": 1, "B": 0.5, "C": 0, "D": 0}
    assert refusal(cup.get("export/", **{"as": "trf"})) == (400, "bad_request")


def test_bughouse_takes_fixed_pairs(letters, event):
    cup = event(2, game="bughouse")
    assert refusal(cup.post("join/", letters[2])) == (400, "bad_request")
    assert cup.post("join/", letters[2], partner="D").json()["player"] == "C & D"
    [match] = cup.pair(1)[0]["matches"]
    assert [seat["user"] for seat in cup.organiser.state(match)["seats"]] == [*"ACDB"]
    cup.lose(match, "B")
    assert cup.points() == {"C & D": 1, "A & B": 0}


@pytest.mark.parametrize(
    "terms",
    [
        {"format": "swiss", "rounds": 3},
        {"format": "round_robin"},
        {"format": "knockout", "legs": 2, "clock": LIVE},
        {"format": "knockout", "game": "dots-and-boxes", "options": {"players": 4, "rows": 2, "cols": 2}},
    ],
    ids=["swiss", "round robin", "knockout", "knockout of tables"],
)
def test_bots_play_an_event_to_its_end(event, terms):
    small = {"game": "chomp", "options": {"rows": 3, "cols": 3}, "players": [{"bot": 1}] * 5}
    cup = event(0, **small | terms, round_minutes=0)
    cup.pair(1)
    eventually(lambda: cup.status() == "finished", seconds=90)
    pairings = [
        pairing for number in range(1, cup.get().json()["round"] + 1) for pairing in cup.round(number)
    ]
    assert {pairing["result"]["kind"] for pairing in pairings} == {"played", "bye"}
    assert terms["format"] != "knockout" or [row["rank"] for row in cup.standings()].count(1) == 1


def test_bots_are_paired_again_and_again_until_an_arenas_time_is_up(club, event):
    cup = event(
        0, format="arena", minutes=60, game="chomp", options={"rows": 2, "cols": 3}, players=[{"bot": 1}] * 3
    )
    cup.pair(1)
    eventually(lambda: len(cup.round(1)) >= 6)
    with club.database() as database:
        database.execute(
            "UPDATE tournaments_round SET published_at = now() - interval '1 hour' WHERE tournament_id = %s",
            [cup.id],
        )
    eventually(lambda: cup.status() == "finished")
    pairings = cup.round(1)
    assert sum(cup.points().values()) == len(pairings)
    assert len({frozenset(pairing["players"]) for pairing in pairings}) == 3
