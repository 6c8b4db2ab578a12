"""Round robins, knockouts, arenas, legs and tables, with people and with bots."""

from tests.support.client import refusal
from tests.support.club import eventually
from tests.support.events import tables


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


def test_a_position_for_three_is_played_only_at_tables_of_three(event, organisers):
    terms = {"game": "vortex", "options": {"players": 3, "setup": "R:5.0/B:5.10/G:5.20 red"}}
    assert sorted(map(len, tables(event(5, rounds=2, **terms).pair(1)))) == [1, 1, 3]
    reply = organisers[0].post("tournaments/", name="Cup", format="knockout", **terms)
    assert (reply.status_code, "only for two" in reply.json()["detail"]) == (400, True)
