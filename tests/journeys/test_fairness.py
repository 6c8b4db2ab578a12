"""What one person asks for, or one lock holds up, leaves the club to everyone else."""

from concurrent.futures import ThreadPoolExecutor, wait

import pytest

from tests.support.client import refusal
from tests.support.club import eventually
from tests.support.long_games import import_longest, read_whole_log
from yonder.local.running import JOBS_AT_ONCE

WAITING = "SELECT count(*) FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND query ~ %s"


@pytest.fixture
def threads():
    with ThreadPoolExecutor(24) as pool:
        yield pool


def waiting_for(club, table):
    with club.database() as database:
        return database.execute(WAITING, [table]).fetchone()[0]


def play_and_browse(north, south):
    assert north.http.get("/").status_code == 200
    assert north.move(north.create(south), "a").status_code == 201


def hold(database, arena):
    database.execute("SELECT FROM tournaments_tournament WHERE id = %s FOR NO KEY UPDATE", [arena.id])


def test_only_those_who_join_wait_for_an_arena_that_is_held(club, event, threads, north, south):
    arena = event(0, format="arena", minutes=30, clock={"initial": 180, "increment": 0})
    joiners = club.members(*(f"joiner{n}" for n in range(24)))
    with club.database() as database, database.transaction():
        hold(database, arena)
        joins = [threads.submit(arena.post, "join/", by=joiner) for joiner in joiners]
        eventually(lambda: waiting_for(club, "tournaments_tournament"))
        play_and_browse(north, south)
        assert arena.get().status_code == 200
        assert waiting_for(club, "tournaments_tournament") <= 1 + JOBS_AT_ONCE  # the requests share one
    for joiner, join in zip(joiners, joins, strict=True):
        reply = join.result()
        assert (arena.post("join/", by=joiner) if reply.status_code == 503 else reply).is_success
    assert len(arena.standings()) == len(joiners)


def test_a_lock_that_is_never_let_go_ends_in_try_again(club, event, threads, members):
    arena = event(0, format="arena", minutes=30, clock={"initial": 180, "increment": 0})
    with club.database() as database, database.transaction():
        hold(database, arena)
        replies = list(threads.map(lambda member: arena.post("join/", by=member), members))
    assert {refusal(reply) for reply in replies} == {(503, "unavailable")}
    assert all("Someone else is changing this" in reply.json()["detail"] for reply in replies)


def test_one_persons_slow_reads_take_one_connection(club, threads, north, south, stranger):
    match = stranger.create({"open": True})
    with club.database() as database, database.transaction():
        database.execute("LOCK TABLE play_chatmessage")
        reads = [threads.submit(stranger.get, f"matches/{match}/chat/") for _ in range(16)]
        eventually(lambda: waiting_for(club, "play_chatmessage"))
        play_and_browse(north, south)
        assert stranger.act(match, "abort").is_success  # their writes do not wait for their reads
        assert waiting_for(club, "play_chatmessage") <= 1
    assert {read.result().status_code for read in reads} <= {200, 503}
    assert sum(read.result().is_success for read in reads) >= 8


def test_a_socket_is_answered_all_through_the_sending_of_long_logs(club, threads, north, south, stranger):
    longest = import_longest(stranger)
    assert stranger.state(longest)["seq"] > 19_000  # it is replayed now, so that only the sending is left
    with north.socket(north.create(south)) as socket:
        socket.wait_for("state")
        readers, answers = [threads.submit(read_whole_log, club.port, longest) for _ in range(2)], 0
        while wait(readers, timeout=0).not_done:
            socket.send(type="ping")
            socket.wait_for("pong")
            answers += 1
    assert min(reader.result() for reader in readers) > 2_000_000
    assert answers > 150
