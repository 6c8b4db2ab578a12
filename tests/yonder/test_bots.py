"""Bots through real Celery workers."""

from records.verify import verify
from tests.support.club import eventually


def my_turn(client, match):
    return eventually(lambda: (state := client.state(match))["legal_moves"] and state)


def test_two_bots_play_a_match_to_its_end(north):
    clock = {"initial": 20, "increment": 0}
    match = north.post("matches/", game="drop-four", seats=[{"bot": 1}, {"bot": 5}], clock=clock).json()["id"]
    assert eventually(lambda: north.state(match)["outcome"], seconds=60)["reason"] != "time"
    assert verify(north.get(f"matches/{match}/export/").json()).sealed


def test_a_bot_grants_a_takeback_even_while_it_thinks(north):
    match = north.create({"bot": 5}, game="chess")
    start = north.state(match)["view"]
    north.move(match, "e4")
    north.act(match, "offer_takeback")
    assert my_turn(north, match)["view"] == start
    north.move(match, "d4")
    my_turn(north, match)
    assert [event["actor"] for event in north.events(match) if event["kind"] == "move"] == [0, 0, 1]


def test_a_bot_takes_a_draw_only_when_it_stands_worse(north):
    for fen, status in (
        ("7k/8/8/8/8/8/8/KQ6 w - - 0 1", "finished"),
        ("5q1k/8/8/8/8/8/8/K7 w - - 0 1", "playing"),
    ):
        match = north.create({"bot": 2}, game="chess", options={"fen": fen})
        north.act(match, "offer_draw")
        eventually(lambda match=match: not north.state(match)["offers"])
        assert north.state(match)["status"] == status
