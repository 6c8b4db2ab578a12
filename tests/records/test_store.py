"""The log in real Postgres, behind two web processes."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from threading import Barrier

import psycopg
import pytest

from tests.support.client import refusal


def at_once(*calls):
    barrier = Barrier(len(calls))

    def run(call):
        barrier.wait()
        return call()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))


@pytest.mark.parametrize("attempt", range(5))
def test_twenty_clients_racing_for_one_turn_store_one_move(club, second_web, north, south, attempt):
    match = north.create(south)

    def race(socket, number):
        socket.send(type="move", move="abcdefg"[number % 7], key=str(number))
        return socket.answer()

    with ExitStack() as stack:
        sockets = [stack.enter_context(north.at(web).socket(match)) for web in [club, second_web] * 10]
        answers = at_once(*(lambda s=socket, n=n: race(s, n) for n, socket in enumerate(sockets)))
    assert Counter(answer.get("code", "ack") for answer in answers) == {"ack": 1, "out_of_turn": 19}
    [winner] = [int(answer["key"]) for answer in answers if answer["type"] == "ack"]
    with club.database() as database:
        query = "SELECT data->>'move' FROM records_event WHERE match_id = %s AND kind = 'move'"
        assert database.execute(query, [match]).fetchall() == [("abcdefg"[winner % 7],)]


def test_one_key_sent_twenty_times_at_once_is_one_move(club, second_web, north, south):
    match = north.create(south)
    clients = [north.at(web) for web in [club, second_web] * 10]
    replies = at_once(*(lambda client=client: client.move(match, "d", key="once") for client in clients))
    assert Counter(reply.status_code for reply in replies) == {201: 1, 200: 19}


def test_of_two_who_take_the_last_seat_at_once_one_gets_it(second_web, north, south, stranger):
    for _ in range(5):
        match = north.create({"open": True})
        rivals = [south, stranger.at(second_web)]
        replies = at_once(*(lambda c=client, m=match: c.post(f"matches/{m}/join/") for client in rivals))
        seated = {reply.status_code: client.name for reply, client in zip(replies, rivals, strict=True)}
        assert seated.keys() == {200, 409}
        assert north.state(match)["seats"][1]["user"] == seated[200]


def test_a_process_whose_cache_is_behind_catches_up_before_it_answers(second_web, north, south):
    match, elsewhere = north.create(south), south.at(second_web)
    assert refusal(elsewhere.move(match, "a")) == (422, "out_of_turn")
    north.move(match, "d")
    assert elsewhere.move(match, "a").status_code == 201
    assert north.state(match)["view"]["rows"][-1] == "y..r..."


def test_nothing_is_acknowledged_or_shown_before_the_commit(club, north, south):
    match = north.create(south)
    with north.socket(match) as mover, south.socket(match) as watcher, club.database() as database:
        with database.transaction():
            database.execute("SELECT 1 FROM records_match WHERE id = %s FOR UPDATE", [match])
            mover.send(type="move", move="d", key="held")
            for socket in mover, watcher:
                with pytest.raises(TimeoutError):
                    socket.wait_for(lambda frame: frame["type"] in ("ack", "event"), seconds=0.7)
        assert mover.answer()["type"] == "ack"
        assert watcher.wait_for("event")["event"]["move"] == "d"


def test_a_match_that_a_long_transaction_holds_keeps_no_other_waiting(club, north, south):
    held, other = north.create(south), north.create(south)
    with north.socket(held) as socket, club.database() as database:
        with database.transaction():
            database.execute(
                """INSERT INTO records_event (match_id, seq, kind, data, at, hash, key, request)
                SELECT id, seq + 1, 'abort', '{}', now(), '', '', '' FROM records_match WHERE id = %s""",
                [held],
            )
            database.execute("UPDATE records_match SET seq = seq + 1 WHERE id = %s", [held])
            socket.send(type="move", move="d")
            assert [player.move(other, "d").status_code for player in (north, south)] == [201, 201]
            raise psycopg.Rollback
        assert socket.answer()["type"] == "ack"


RESIGNED_AFTER_AN_HOUR_DOWN = """
import games
from records import heartbeat, seating
from records.match.commands import Command
from records.match_settings import MatchSettings
from records.table import Sitter
from yonder.accounts.models import User
seats, clock = [Sitter(User.objects.get().pk, "north", None, True)] * 2, {"initial": 60, "increment": 0}
match, _ = seating.create_match(MatchSettings.checked("tafl", clock=clock), seats, visibility="public")
later = heartbeat.now() + 3_600_000
heartbeat.now = lambda: later
print(*(step.event.kind for step in seating.submit_now(match, Command("resign", 1))))
"""


def test_a_job_that_runs_before_the_first_heartbeat_after_an_outage_makes_no_flag_fall(new_club):
    new_club.members("north")
    done = new_club.shell(RESIGNED_AFTER_AN_HOUR_DOWN)
    assert done.stdout.split() == ["outage", "resign"], done.stderr
