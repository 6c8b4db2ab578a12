"""One club of several machines goes through all of these in turn. The last leaves it damaged."""

import json
import random
import socket
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
import redis
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.frames import Frame, Opcode

from tests.faults.checks import examine
from tests.faults.cluster import PATIENCE, QUEUES, Cluster, is_healthy, kill
from tests.faults.hangs import HANGS
from tests.faults.player import FRAME_FAULTS
from tests.faults.trial import KILLS, OTHERS, Trial, plan
from tests.support.client import refusal
from tests.support.club import eventually

SERVICE_RESTART = 1012


@pytest.fixture(scope="module")
def disk(tmp_path_factory):
    """A small file system of its own, where the tests may mount one."""
    folder = tmp_path_factory.mktemp("disk")
    with suppress(OSError):
        subprocess.run(["mount", "-t", "tmpfs", "-o", "size=256m", "tmpfs", folder], capture_output=True)
    yield folder
    if folder.is_mount():
        subprocess.run(["umount", "--lazy", folder], check=True)


@pytest.fixture(scope="module")
def cluster(disk, template):
    with Cluster(disk, template) as cluster:
        cluster.start(*OTHERS)
        yield cluster


def tried(cluster, faults, moves=0, weeks=0):
    trial = Trial(cluster, seed=1, matches=6, rounds=2, weeks=weeks).run(faults, moves=moves)
    findings, totals = examine(trial, PATIENCE)
    assert not findings, json.dumps(findings, indent=1)
    return trial, totals


def says_try_again(reply):
    return reply.status_code == 503 and "Try again" in reply.text


def test_with_two_webs_and_two_workers_scheduled_work_happens_once(cluster):
    def idle_workers():
        with redis.Redis.from_url(cluster.home.redis_url) as broker:
            return sum(client["cmd"] == "brpop" for client in broker.client_list())

    second = cluster.machine()
    cluster.launch_worker(second)
    eventually(lambda: idle_workers() == 2 * len(QUEUES), PATIENCE)
    trial, totals = tried(cluster, [], moves=60)
    assert second.stop() == 0
    assert {(player.seat, player.web) for player in trial.players} >= {(0, 0), (1, 1)}
    for work in "moves by bots", "verdicts", "flags of absent players", "rated matches", "tournaments":
        assert totals[work], work


def test_nothing_is_lost_through_every_kind_of_fault(cluster):
    kinds = [*KILLS, *HANGS, *FRAME_FAULTS]
    trial, totals = tried(cluster, plan(len(kinds) + 10, len(KILLS), len(HANGS), random.Random(1)), weeks=1)
    assert all(trial.counts[kind] for kind in kinds)
    for work in "refunds", "moves by plans", "matches by seeks", "weeks of a league":
        assert totals[work], work


def test_on_sigterm_a_client_is_told_to_reconnect_and_loses_nothing(cluster):
    player, leaving, staying = cluster.members[0], *cluster.webs
    match = player.create({"user": player.name})
    move = {"type": "move", "move": "d", "key": "in flight"}
    with player.socket(match, "?after=0") as first:
        start = first.wait_for("state")["state"]["seq"]
        first.send(**move)
        leaving.stop()
        first.frames += map(json.loads, until_closed(first.connection))
        assert first.connection.close_code == SERVICE_RESTART
    with player.at(staying).socket(match, f"?after={first.seqs[-1]}") as second:
        second.wait_for("state")
        second.send(**move)
        assert second.answer() == {"type": "ack", "key": "in flight", "seq": start + 1}
        if start + 1 not in first.seqs + second.seqs:
            second.wait_for("event")
    assert first.seqs + second.seqs == list(range(1, start + 2))
    cluster.wait_until_healthy()


def until_closed(connection):
    with suppress(ConnectionClosed):
        while True:
            yield connection.recv(PATIENCE)


def test_web_processes_that_have_no_sockets_still_know_of_each_other(cluster):
    """Or a move would reach the other's first socket only by the keeper's polling."""
    player = cluster.members[0]
    match = player.create({"user": player.name})
    time.sleep(5)  # for longer than a silent process is remembered
    with redis.Redis.from_url(cluster.home.redis_url) as broker, broker.pubsub() as news:
        news.psubscribe("*")
        assert news.get_message(timeout=PATIENCE)["type"] == "psubscribe"
        assert player.move(match, "d").status_code == 201
        told = f'["events","{match}"'.encode()
        eventually(lambda: told in news.get_message(timeout=PATIENCE)["data"])


def test_news_crosses_processes_again_after_redis_was_lost(cluster):
    """Events would get across by the keeper's polling, but chat has only Redis."""
    player = cluster.members[0]
    match = player.create({"user": player.name})
    with player.at(cluster.webs[1]).socket(match) as listener:
        cluster.stay_down(cluster.without("redis"), 0)

        def is_heard():
            assert player.post(f"matches/{match}/chat/", text="Anyone?").status_code == 201
            with suppress(TimeoutError):
                return listener.wait_for("chat", seconds=0.3)

        assert eventually(is_heard, PATIENCE)["message"]["text"] == "Anyone?"


def test_a_worker_goes_on_after_it_began_a_task_while_redis_was_away(cluster):
    """With one task under way and the next in hand, it is not listening to Redis, and sees no fault."""
    player = cluster.members[0]
    seats = [{"bot": 5}, {"user": player.name}]
    matches = [player.post("matches/", game="amazons", seats=seats).json()["id"] for _ in range(5)]

    def answered():
        return [player.state(match)["to_move"] for match in matches].count([1])

    eventually(answered, PATIENCE)
    cluster.stay_down(cluster.without("redis"), 3)
    eventually(lambda: answered() == len(matches), 60)


def test_with_the_database_down_everyone_is_told_to_try_again(cluster):
    player, guest = cluster.members[0], cluster.webs[0].visitor()
    guest.submit("/games/chess/")
    match = player.create({"user": player.name})

    def handshake(client):
        with pytest.raises(InvalidStatus) as refused, client.socket(match):
            pass
        return refused.value.response.status_code, json.loads(refused.value.response.body)["code"]

    with player.socket(match) as line, ThreadPoolExecutor(8) as at_once:
        start = line.wait_for("state")["state"]["seq"]
        with cluster.without("postgres"):
            line.send(type="move", move="d", key="mine")
            by_api = at_once.submit(player.move, match, "d", key="mine")
            greeting = at_once.submit(handshake, cluster.webs[1].visitor())
            for page in at_once.map(guest.http.get, ["/", f"/matches/{match}/", "/admin/", "/healthz"]):
                assert says_try_again(page), page.url
            assert refusal(by_api.result()) == greeting.result() == (503, "unavailable")
            assert "Try again" in line.answer()["detail"]
        cluster.wait_until_healthy()
        line.send(type="move", move="d", key="mine")
        assert line.answer() == {"type": "ack", "key": "mine", "seq": start + 1}
    assert guest.http.get("/").status_code == 200


@pytest.fixture
def filler(disk):
    if not disk.is_mount():
        pytest.skip("Only root can mount a small disk to fill.")
    yield disk / "filler"
    (disk / "filler").unlink(missing_ok=True)


def test_with_the_disk_full_everyone_is_told_to_try_again_and_clocks_stop(cluster, filler):
    player, guest, made = cluster.members[0], cluster.webs[0].visitor(), []
    terms = {"game": "dots-and-boxes", "options": {"rows": 10, "cols": 10}, "clock": {"initial": 3600}}
    lines = player.state(match := player.create({"user": player.name}, **terms))["legal_moves"]

    def fill():
        """Again and again: a write may yet find room in a table's last page, or Postgres free a little."""
        with filler.open("ab", 0) as file, suppress(OSError):
            while file.write(bytes(1 << 20)):
                pass

    def by_api():
        reply = player.move(match, lines[len(made)], key=str(len(made)))
        assert reply.is_success or says_try_again(reply)
        return reply.is_success

    def by_socket():
        line.send(type="move", move=lines[len(made)], key=str(len(made)))
        answer = line.answer()
        assert answer["type"] == "ack" or "Try again" in answer["detail"]
        return answer["type"] == "ack"

    def move_until_refused(way):
        fill()
        while way():
            made.append(lines[len(made)])

    def have_beats_stopped():
        move_until_refused(by_api)
        return database.execute("SELECT at < now() - interval '3 s' FROM records_heartbeat").fetchone()[0]

    with player.socket(match) as line, cluster.base.database() as database:
        move_until_refused(by_socket)
        eventually(lambda: have_beats_stopped() and not any(map(is_healthy, cluster.webs)), PATIENCE)
        eventually(lambda: fill() or says_try_again(guest.submit("/games/chess/")), PATIENCE)

    # Postgres also stops by itself once its own log needs room, and may then fail to start.
    kill(cluster.server_pids("postgres"))
    eventually(lambda: "did not start" in cluster.output() or cluster.servers_answer(), PATIENCE)
    filler.unlink()
    eventually(by_api, PATIENCE)
    cluster.wait_until_healthy()
    events = player.events(match)
    assert [event["move"] for event in events if event["kind"] == "move"] == lines[: len(made) + 1]
    assert sum(event.get("ms", 0) for event in events) > 1500


def test_a_client_that_does_not_read_is_dropped(cluster):
    player = cluster.members[0]
    match = player.create({"user": player.name})
    # Each answer repeats the key, so these soon fill all buffers on the way back.
    frame = Frame(Opcode.TEXT, json.dumps({"key": "k" * 15_000}).encode()).serialize(mask=True)
    upgrade = "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13"
    key = "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA=="
    with socket.create_connection(("127.0.0.1", cluster.webs[0].port), timeout=PATIENCE) as deaf:
        deaf.sendall(
            f"GET /ws/matches/{match}/ HTTP/1.1\r\nHost: localhost\r\n{upgrade}\r\n{key}\r\n\r\n".encode()
        )
        assert deaf.recv(12) == b"HTTP/1.1 101"
        with pytest.raises(ConnectionError):
            deaf.sendall(frame * 5000)
    assert player.move(match, "d").status_code == 201


def test_the_harness_catches_a_build_that_acknowledges_before_the_commit(cluster):
    cluster.make_webs_hasty()
    kill(web.process.pid for web in cluster.webs)
    cluster.wait_until_healthy()
    trial = Trial(cluster, seed=1, matches=4, rounds=1).run(["postgres"], patience=0)
    findings, _ = examine(trial, patience=0)
    assert any("was acknowledged" in sentence for sentence in findings["stored once"])
