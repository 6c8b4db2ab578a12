"""Bots in matches: what they decide, and then through real Celery workers."""

import sys
from datetime import datetime

import pytest

from games import bots
from records.verify import verify
from tests.support.club import Club, eventually
from tests.support.playing import Sitting
from yonder.play import bot_moves

MOVE_COSTS = 0.02  # seconds, besides thought
WITH_A_DEADLY_SEARCH = """
import os, signal, games.bots, yonder.cli
games.bots.choose = lambda *_: os.kill(os.getpid(), signal.SIGKILL)
yonder.cli.main()
"""


@pytest.mark.parametrize(("initial", "increment", "moves"), [(15, 0, 150), (60, 0, 200), (1, 1, 200)])
def test_a_bot_that_overruns_every_budget_by_a_fifth_does_not_flag(initial, increment, moves):
    sitting = Sitting("chinese-checkers", clock={"initial": initial, "increment": increment})
    for turn in range(moves):
        sitting.wait(1.2 * bot_moves.budget(sitting.match, 0, sitting.now) + MOVE_COSTS)
        sitting.play("e5-d1 m5-n1" if turn % 2 else "d1-e5 n1-m5")
    assert sitting.match.status == "playing"
    assert increment or sitting.match.remaining[0] < initial * 1000 / 10  # it did use its time


def test_a_wait_for_a_worker_shortens_the_thought_and_a_games_own_pace_does_not():
    chess, bughouse = (
        Sitting("chess").match,
        Sitting("bughouse", clock={"initial": 900, "increment": 0}).match,
    )
    assert bot_moves.budget(chess, 0, chess.event.at + 50) == bot_moves.LONGEST_THOUGHT
    assert bot_moves.budget(chess, 0, chess.event.at + 2000) < 0.05
    assert bot_moves.budget(bughouse, 0, bughouse.event.at + 3050) == bot_moves.LONGEST_THOUGHT


@pytest.mark.parametrize("broken", [lambda *_: 1 / 0, lambda *_: "z"], ids=["crash", "illegal move"])
def test_a_search_that_fails_is_logged_and_the_bot_still_moves(broken, monkeypatch, caplog):
    monkeypatch.setattr(bots, "choose", broken)
    sitting = Sitting("drop-four")
    assert bot_moves.decide(sitting.match, 0, sitting.now).move in "abcdefg"
    assert "The search failed in Drop Four" in caplog.text
    assert "Traceback" in caplog.text


def test_a_bot_claims_a_draw_only_when_it_stands_worse():
    sitting = Sitting("chess", {"fen": "7k/8/8/8/8/8/8/KR6 w - - 0 1"})
    sitting.play("Ka2 Kh7 Ka1 Kh8 " * 2)
    assert bot_moves.decide(sitting.match, 0, sitting.now).move != "claim"
    sitting.play("Ka2")
    assert bot_moves.decide(sitting.match, 1, sitting.now).move == "claim"


def my_turn(client, match):
    return eventually(lambda: (state := client.state(match))["legal_moves"] and state)


@pytest.mark.thorough
def test_a_search_that_kills_its_process_is_logged_and_the_bot_still_moves(new_club):
    [player] = new_club.start("web").members("player")
    with Club(new_club.folder, sys.executable) as worker:
        worker.launch("-c", WITH_A_DEADLY_SEARCH, "worker", "--queue=bots", "--concurrency=1")
        match = player.create({"bot": 5}, game="drop-four")
        player.move(match, "d")
        eventually(lambda: player.state(match)["to_move"] == [0], seconds=90)
        assert "WorkerLostError" in worker.output()


def test_two_bots_play_a_match_to_its_end(north):
    clock = {"initial": 30, "increment": 0}
    match = north.post("matches/", game="drop-four", seats=[{"bot": 1}, {"bot": 5}], clock=clock).json()["id"]
    assert eventually(lambda: north.state(match)["outcome"], seconds=90)["reason"] != "time"
    assert verify(north.get(f"matches/{match}/export/").json()).seed


def test_a_bot_grants_a_takeback_and_answers_only_the_new_move(north):
    match = north.create({"bot": 5}, game="chess")
    start = north.state(match)["view"]
    north.move(match, "e4")
    north.act(match, "offer_takeback")
    back = eventually(lambda: (state := north.state(match))["view"] == start and state)
    north.move(match, "d4")
    my_turn(north, match)
    assert [event["actor"] for event in north.events(match, after=back["seq"])] == [0, 1]


def test_several_bots_all_grant_a_takeback_before_one_moves(north):
    match = north.create(*[{"bot": 1}] * 3, game="dots-and-boxes", options={"players": 4})
    north.move(match, "a1-a2")
    my_turn(north, match)
    asked = north.act(match, "offer_takeback").json()["seq"]
    eventually(lambda: not north.state(match)["offers"])
    assert [event["kind"] for event in north.events(match, after=asked)] == ["accept"] * 3 + ["takeback"]


def test_a_stream_of_offers_does_not_keep_a_bot_from_moving(north):
    match = north.create({"bot": 5}, game="amazons", clock={"initial": 20, "increment": 0})
    north.move(match, north.state(match)["legal_moves"][0])
    while (state := north.state(match))["to_move"] == [1]:
        north.act(match, "offer_draw")
    assert state["to_move"] == [0]
    north.act(match, "resign")


def test_a_bot_takes_a_draw_only_when_it_stands_worse(north):
    def takes_it(fen):
        match = north.create({"bot": 2}, game="chess", options={"fen": fen})
        north.act(match, "offer_draw")
        eventually(lambda: not north.state(match)["offers"])
        return north.state(match)["status"] == "finished"

    # On a loaded machine its time to think can pass before it has looked, and then it declines.
    assert any(takes_it("7k/8/8/8/8/8/8/KQ6 w - - 0 1") for _ in range(5))
    assert not takes_it("5q1k/8/8/8/8/8/8/K7 w - - 0 1")


def test_a_bot_plays_on_for_one_of_three_who_resigns(north, south):
    match = north.create(
        south, {"bot": 1}, game="dots-and-boxes", options={"players": 3, "rows": 2, "cols": 2}
    )
    assert north.act(match, "resign").json()["status"] == "playing"
    while not (state := eventually(lambda: (s := south.state(match))["to_move"] in ([1], []) and s))[
        "outcome"
    ]:
        south.move(match, state["legal_moves"][0])
    assert state["outcome"]["ranks"][0] == 3
    assert 0 in [event["actor"] for event in south.events(match) if event["kind"] == "move"]


def test_bughouse_bots_play_both_boards_at_a_persons_pace(north):
    match = north.create(
        {"bot": 1}, {"bot": 3}, {"bot": 1}, game="bughouse", clock={"initial": 60, "increment": 0}
    )
    north.move(match, "e4")

    def moves():
        return [event for event in north.events(match) if event["kind"] == "move"]

    eventually(lambda: {move["actor"] for move in moves()} == {0, 1, 2, 3})
    north.act(match, "resign")
    first, reply = [datetime.fromisoformat(move["at"]) for move in moves() if move["actor"] >= 2][:2]
    assert (reply - first).total_seconds() >= 0.9
    assert verify(north.get(f"matches/{match}/export/").json()).seed
