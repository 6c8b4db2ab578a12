"""Wherever the club is slow or hung, a player keeps the time. Each hang here outlasts the clock."""

import json
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import pytest

from records.match.events import read_stamp
from tests.faults.cluster import PATIENCE, Cluster, kill, stopped
from tests.support.client import refusal
from tests.support.club import eventually

LEFT = 4  # seconds on the clock of the player who is to move
ROWS = "SELECT FROM records_match WHERE id = ANY (%s) FOR UPDATE"
CLOCK = {"initial": LEFT, "increment": 0}


@pytest.fixture(scope="module")
def shared_cluster(tmp_path_factory, template):
    with Cluster(tmp_path_factory.mktemp("hangs"), template) as cluster:
        cluster.start()
        yield cluster


@pytest.fixture
def cluster(shared_cluster):
    shared_cluster.wait_until_healthy()
    return shared_cluster


class Game:
    """Its clock starts with `start`, so that all else can be set up before."""

    def __init__(self, cluster, stack, first=0):
        self.mover, self.other = cluster.members[first], cluster.members[first + 1].at(cluster.webs[1])
        seats = [{"user": self.mover.name}, {"user": self.other.name}]
        self.id = self.mover.post("matches/", game="drop-four", seats=seats, clock=CLOCK).json()["id"]
        self.line = stack.enter_context(self.mover.socket(self.id))
        stack.enter_context(self.other.socket(self.id))
        self.line.wait_for("state")

    def start(self):
        assert self.other.post(f"matches/{self.id}/join/").status_code == 200
        self.line.state_when(lambda state: state["status"] == "playing")

    def by_socket(self):
        self.line.send(type="move", move="d", key="mine")
        return self.line.answer().get("code", "stored")

    def by_http(self):
        reply = self.mover.move(self.id, "d", key="mine")
        return "stored" if reply.is_success else refusal(reply)[1]

    def charged(self, since):
        """Seconds from then to the move that were not given back."""
        events = self.mover.events(self.id)
        move = next(event for event in events if event["kind"] == "move")
        back = sum(
            event.get("ms", 0) for event in events[: move["seq"]] if read_stamp(event["at"]) > since * 1000
        )
        return (read_stamp(move["at"]) - back) / 1000 - since

    def has_run_out(self):
        return self.other.state(self.id)["status"] in ("finished", "aborted")


@contextmanager
def games(cluster, count):
    with ExitStack() as stack, ThreadPoolExecutor(count) as threads:
        made = [Game(cluster, stack, first=number % 6) for number in range(count)]
        list(threads.map(Game.start, made))
        yield made, threads


def moves_through(cluster, hang, count=2, think=0.0, seconds=LEFT + 1):
    """The players move some way into the hang, by turns on a socket and by HTTP. Each keeps the time."""
    with games(cluster, count) as (made, threads):
        with hang([game.id for game in made]):
            began = time.time()
            time.sleep(think)
            ways = [game.by_http if number % 2 else game.by_socket for number, game in enumerate(made)]
            answers = [threads.submit(way) for way in ways]
            time.sleep(seconds - think)
        answers = [answer.result() for answer in answers]
        for game, way, answer in zip(made, ways, answers, strict=True):
            assert (way() if answer == "unavailable" else answer) == "stored"
            assert game.charged(began) < LEFT / 2
        # The next player could not see the move before the hang ended, and pays no more for it.
        assert [
            reply.status_code for reply in threads.map(lambda game: game.other.move(game.id, "a"), made)
        ] == [201] * count
        return made, answers


def test_a_move_into_a_stopped_postgres_is_not_charged_the_stop(cluster):
    moves_through(cluster, lambda _: cluster.suspended("postgres"), count=4, think=3.1, seconds=LEFT + 4)


def test_the_players_of_a_stopped_web_process_get_the_time_back(cluster):
    made, _ = moves_through(cluster, lambda _: stopped([cluster.webs[0].process.pid]))
    eventually(lambda: all(game.has_run_out() for game in made), PATIENCE)  # so the clocks go on


def test_a_flag_does_not_fall_in_the_first_seconds_of_a_hang(cluster):
    with games(cluster, 1) as ([game], threads):
        due = read_stamp(game.mover.state(game.id)["clocks"]["as_of"]) / 1000 + LEFT
        time.sleep(max(0, due - 1.5 - time.time()))
        with stopped([cluster.webs[0].process.pid]):
            answer = threads.submit(game.by_socket)
            time.sleep(2.2)
        assert answer.result() == "stored"


@pytest.mark.parametrize("mode", ["SHARE", "ACCESS EXCLUSIVE"])
def test_a_lock_on_the_events_costs_neither_player_time(cluster, mode):
    moves_through(cluster, lambda _: cluster.holding(f"LOCK records_event IN {mode} MODE"))


def test_a_move_that_gives_up_on_a_held_match_keeps_the_time_until_it_is_free(cluster):
    _, answers = moves_through(cluster, lambda matches: cluster.holding(ROWS, matches), seconds=11 + LEFT)
    assert answers == ["unavailable"] * 2


def test_a_held_match_keeps_its_movers_time_and_holds_up_no_other_flag(cluster):
    with games(cluster, 3) as ([moved_in, idle, free], threads):
        with cluster.holding(ROWS, [moved_in.id, idle.id]), cluster.base.database() as database:
            answer = threads.submit(moved_in.by_socket)
            over = "SELECT FROM records_match WHERE id = %s AND status <> 'playing'"
            eventually(lambda: database.execute(over, [free.id]).rowcount, PATIENCE)
            time.sleep(0.5)
        assert (moved_in.by_socket() if answer.result() == "unavailable" else answer.result()) == "stored"
        eventually(idle.has_run_out, PATIENCE)


def test_a_move_keeps_its_wait_when_another_process_stores_its_repeat(cluster):
    told = "SELECT at FROM records_webprocess WHERE extract(epoch FROM at) - 2 > (waits ->> %s)::float / 1000"
    read = "SELECT FROM records_webprocess HAVING min(at) > %s"
    with games(cluster, 1) as ([game], threads), cluster.base.database() as database, ExitStack() as stop:
        with cluster.holding(ROWS, [game.id]):
            began = time.time()
            threads.submit(game.by_socket)
            [at] = eventually(lambda: database.execute(told, [game.id]).fetchone(), PATIENCE)
            eventually(lambda: database.execute(read, [at]).rowcount, PATIENCE)
            stop.enter_context(stopped([cluster.webs[0].process.pid]))
        assert game.mover.at(cluster.webs[1]).move(game.id, "d", key="mine").is_success
        stop.close()
        assert game.charged(began) < LEFT / 2


def test_a_move_by_http_is_not_charged_its_wait_to_be_let_in(cluster):
    with games(cluster, 1) as ([game], threads):
        with cluster.holding("LOCK knox_authtoken"):
            answer = threads.submit(game.by_http)
            time.sleep(LEFT + 0.5)
        assert (game.by_http() if answer.result() == "unavailable" else answer.result()) == "stored"


def test_a_request_that_is_begun_in_time_and_finished_late_gains_nothing(cluster):
    body = json.dumps({"move": "d"})
    with (
        games(cluster, 1) as ([game], _),
        socket.create_connection(("127.0.0.1", cluster.webs[0].port)) as slow,
    ):
        headers = {"Host": "localhost", "Content-Type": "application/json", "Content-Length": len(body)}
        lines = [f"{name}: {value}\r\n" for name, value in (headers | game.mover.headers).items()]
        slow.sendall(
            f"POST /api/v1/matches/{game.id}/moves/ HTTP/1.1\r\n{''.join(lines)}\r\n{body[:-1]}".encode()
        )
        eventually(game.has_run_out, PATIENCE)
        slow.sendall(body[-1:].encode())
        assert slow.recv(12) == b"HTTP/1.1 409"


def test_no_clock_of_a_round_runs_before_the_round_can_be_seen(cluster):
    *players, organiser = cluster.members
    terms = {"name": "Slow", "game": "chess", "format": "swiss", "rounds": 1, "clock": {"initial": 180}}
    event = organiser.post("tournaments/", players=[player.name for player in players], **terms).json()["id"]
    waiting = "SELECT FROM pg_locks WHERE relation = 'tournaments_leg'::regclass AND NOT granted"
    with ThreadPoolExecutor(1) as thread, cluster.base.database() as database:
        with cluster.holding("LOCK tournaments_leg IN SHARE MODE"):  # the first match is made by then
            pairing = thread.submit(organiser.post, f"tournaments/{event}/rounds/", number=1)
            eventually(lambda: database.execute(waiting).rowcount or pairing.done(), PATIENCE)
            unseen_until = int(time.time() * 1000)
        assert pairing.result().is_success, pairing.result().text
        matches = database.execute("SELECT id FROM records_match WHERE event = 'Slow'").fetchall()
    assert len(matches) == len(players) // 2
    for (match,) in matches:
        [start] = [event for event in organiser.events(match) if event["kind"] == "start"]
        assert read_stamp(start["at"]) >= unseen_until


def test_the_clocks_go_on_without_a_web_process_that_is_killed(cluster):
    with games(cluster, 1) as ([game], _), cluster.steady:
        kill([cluster.webs[0].process.pid])
        eventually(game.has_run_out, 30)  # sooner than a hung one is given up


def test_the_clocks_go_on_without_a_web_process_that_is_stopped_for_good(cluster):
    aged = "UPDATE records_webprocess SET at = at - interval '42 s' WHERE at < now() - interval '3 s'"
    with games(cluster, 1) as ([game], _), stopped([cluster.webs[0].process.pid]):
        with cluster.base.database() as database:
            eventually(lambda: database.execute(aged).rowcount, PATIENCE)
        eventually(game.has_run_out, 30)
