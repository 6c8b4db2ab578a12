"""Claims, verdicts and timers, through real Celery workers."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from datetime import datetime
from itertools import pairwise

import pytest

from games import bots, words
from games.word_hunt.letters import solve
from records.verify import verify
from tests.support.club import Club, eventually


def on_the_grid(client, match):
    return solve(tuple(client.state(match)["view"]["tiles"]), 4, words.all_words())


def moves(client, match, actor):
    return [event for event in client.events(match) if event["kind"] == "move" and event["actor"] == actor]


def seconds_between(events):
    return [(b - a).total_seconds() for a, b in pairwise(datetime.fromisoformat(e["at"]) for e in events)]


def top_row(client, match):
    """Backwards if need be, so that it is no word."""
    row = client.state(match)["view"]["tiles"][:4]
    return next(
        word for word in ("".join(row), "".join(row[::-1]), "".join(row[1:])) if not words.is_word(word)
    )


def test_a_verdict_is_an_event_and_a_refusal_says_why(north, south):
    match = north.create(south, game="word-hunt")
    word, nonsense = on_the_grid(north, match)[0], top_row(north, match)
    with north.socket(match) as socket:
        for move in f" {word.upper()} ", nonsense:
            socket.send(type="move", move=move)
            verdict = socket.wait_for(lambda frame: frame.get("event", {}).get("actor") == "referee")
    assert verdict["event"]["why"] == f"{nonsense.upper()} is not in the dictionary."
    assert verdict["state"]["view"]["scores"] == [len(word), 0]
    assert [event["move"] for event in moves(north, match, 0)] == [word, nonsense]
    assert [event["move"] for event in moves(south, match, 0)] == [None, None]
    assert "already found" in north.move(match, word).json()["detail"]


def test_eight_clients_hunt_at_once(club):
    hunters = club.members(*(f"hunter{n}" for n in range(8)))
    match = hunters[0].create(*hunters[1:], game="word-hunt", options={"players": 8, "idle_seconds": 2})
    shares = [on_the_grid(hunters[0], match)[seat : 2 * seat + 6] for seat in range(8)]

    def hunt(seat, socket):
        for word in shares[seat]:
            socket.send(type="move", move=word)
            socket.state_when(lambda state, word=word: word in state["view"]["found"][seat])
        return socket.state_when(lambda state: state["outcome"])

    with ExitStack() as stack, ThreadPoolExecutor(8) as threads:
        sockets = [stack.enter_context(hunter.socket(match, "?after=0")) for hunter in hunters]
        ends = list(threads.map(hunt, range(8), sockets))
    for socket, end in zip(sockets, ends, strict=True):
        assert socket.seqs == list(range(1, end["seq"] + 1))
        assert end["outcome"]["scores"] == [sum(map(len, share)) for share in shares]
    assert verify(hunters[0].get(f"matches/{match}/export/").json()).seed


def test_of_two_who_race_for_the_same_letters_exactly_one_gets_them(club, second_web, north, south):
    match = north.create(south, game="word-thief", options={"flip_seconds": 1})
    stored, racers = club.follow(match), [north, south.at(second_web)]
    word = eventually(lambda: bots.choose((now := stored()).game, now.state, 0, 5))
    with ThreadPoolExecutor(2) as threads:
        replies = list(threads.map(lambda racer: racer.move(match, word).status_code, racers))
    eventually(lambda: not stored().awaits_verdict)
    assert sorted(replies) in ([201, 201], [201, 422])
    assert sorted(stored().state.banks) == [(), (word,)]
    north.act(match, "resign")


def test_a_race_has_no_clock_and_its_bots_play_at_a_persons_pace(north):
    clock, options = {"initial": 1, "increment": 0}, {"idle_seconds": 5}
    match = north.create({"bot": 5}, game="word-hunt", options=options, clock=clock)
    eventually(lambda: len(moves(north, match, 1)) >= 3)
    assert north.state(match)["clocks"] is None
    assert min(seconds_between(moves(north, match, 1))) > 0.5
    north.act(match, "resign")


def test_claims_wait_for_the_worker_and_are_answered_in_order_from_the_clubs_own_list(new_club, tmp_path):
    [player] = new_club.start("web").members("player")
    match = player.create(game="word-hunt", options={"players": 1, "idle_seconds": 120})
    claimed = [*on_the_grid(player, match)[:2], top_row(player, match)]
    assert [player.move(match, word).status_code for word in claimed] == [201] * 3
    assert player.state(match)["view"]["pending"] == claimed
    (tmp_path / "words.txt").write_text(f"{claimed[0]}\n{claimed[2]}\n")
    with Club(new_club.folder) as worker:
        worker.environment["YONDER_WORDS"] = str(tmp_path / "words.txt")
        worker.launch("worker", "--queue", "words")
        eventually(lambda: not player.state(match)["view"]["pending"])
    assert [event["move"] for event in moves(player, match, "referee")] == ["valid", "invalid", "valid"]


@pytest.mark.thorough
def test_with_nobody_connected_timers_keep_time_and_all_survives_a_restart(new_club):
    first, *others = new_club.start().members("first", "second", "third")
    rummy = first.create(*others, game="rummy", options={"players": 3, "target": 1000})
    cards = new_club.follow(rummy)
    while len((now := cards()).state.results) < 3:
        [seat] = now.seats_to_move
        assert [first, *others][seat].move(
            rummy, bots.choose(now.game, now.state, seat, 3)
        ).status_code == 201
    before = [player.state(rummy) for player in (first, *others)]
    assert before[0]["view"]["scores"] == list(now.state.scores) != [0, 0, 0]

    thief = first.create(others[0], game="word-thief", options={"flip_seconds": 1})
    hunt = first.create(game="word-hunt", options={"players": 1, "idle_seconds": 1})
    tiles, countdown = new_club.follow(thief), new_club.follow(hunt)
    eventually(lambda: len(tiles().state.pool) >= 3)
    assert all(1 <= gap < 2 for gap in seconds_between(moves(first, thief, "chance")))
    new_club.kill()
    time.sleep(3)
    new_club.start()
    fallen = len(tiles().state.pool)
    eventually(lambda: countdown().over and len(tiles().state.pool) >= fallen + 2)
    assert [event["move"] for event in moves(first, hunt, "referee")] == ["countdown", "end"]
    assert min(seconds_between(moves(first, thief, "chance"))) >= 1  # no burst makes up for the outage
    assert [player.state(rummy) for player in (first, *others)] == before
