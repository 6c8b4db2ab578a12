"""Each row of docs/limits.md is tried at its figure and just past it."""

import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import cycle, islice

import pytest
from websockets.exceptions import ConnectionClosed

import games
from records.match.commands import Command
from records.match.decide import Moment, create, decide
from records.match.refusal import Refusal
from records.table import Sitter, Table
from tests.access.limits.figures import ROWS, as_documented, most, names_figure
from tests.access.limits.rates import RATES
from tests.access.limits.sizes import NONSENSE, READERS, SIZES, file_of, frame_of
from tests.access.limits.tries import Tries
from tests.access.stage import File
from tests.access.walking import answer_on
from tests.support.club import eventually
from yonder.play.actions import moves
from yonder.web import limits, sizes, sockets

RATE_LIMITS = "on"

ADDRESS = "127.0.0.1"


@pytest.fixture
def tries(stage):
    stage.backstage("forget_rates")
    stage.sql("DELETE FROM study_import WHERE status = 'running'")
    stage.sql("DELETE FROM reviews_review")
    return Tries(stage)


SLOW = {"file to import", "notes", "review", "moves, comments and signs of a PGN game", "sockets at once"}


def marked(rows):
    return [pytest.param(row, marks=pytest.mark.thorough if row in SLOW else ()) for row in rows]


@pytest.mark.parametrize("row", marked(SIZES))
def test_a_size(tries, row):
    at, past = (SIZES[row](tries, most(row) + more) for more in (0, 1))
    assert not names_figure(row, at) if row in NONSENSE else at == "", at
    assert names_figure(row, past), past


@pytest.mark.parametrize("row", READERS)
def test_the_size_of_a_file_on_disk(tmp_path, row):
    at, past = (file_of(READERS[row], most(row) + more, tmp_path) for more in (0, 1))
    assert [names_figure(row, at), names_figure(row, past)] == [False, True]


@pytest.mark.parametrize("row", RATES)
def test_a_rate(stage, tries, row):
    name, role, request, body = RATES[row]
    assert as_documented(name, row)
    caller, (method, path) = stage.cast[role], request.split()
    last, one_more = ((things.fill(path), things.fill(body)) for things in (tries, Tries(stage)))
    stage.backstage("use_up", name, [ADDRESS if role in ("visitor", "guest") else caller.id], 1)
    assert caller.send(method, *last).status < 400
    assert "Too many" in caller.send(method, *one_more).text


def test_a_rate_is_counted_from_nothing_for_one_name_however_it_is_written(stage, tries):
    def log_in(name, **headers):
        return stage.cast["visitor"].send("POST", "/accounts/login/", {"username": name}, **headers).status

    names = islice(cycle(["Target", "target "]), most("attempts at a password") + 1)
    assert [log_in(name) for name in names][-2:] == [200, 429]
    with stage.over_http():  # which is another process
        assert [log_in("target"), log_in("other")] == [429, 200]
        assert log_in("target", **{"X-Forwarded-For": "127.0.0.2"}) == 200


def test_the_reports_of_a_result_are_counted_for_its_pairing(stage, tries):
    assert as_documented("SLIPS", "reports of a result")
    stage.backstage("use_up", "SLIPS", [tries["board"]], 1)
    replies = [
        stage.cast[role].send("POST", tries.fill("/slips/{slip}/"), {"mark": "1-0"})
        for role in ("visitor", "player")
    ]
    assert [reply.status for reply in replies] == [302, 429]


def test_a_members_bots_share_their_allowance_of_advice(stage, tries):
    route, bot = tries.fill("/api/v1/matches/{finished}/advice/"), stage.account(name=tries["bot"])
    stage.backstage("use_up", "ADVICE", [tries.owner.id], 1)
    assert [bot.send("POST", route, {"at": 3}).status for _ in range(2)] == [202, 429]


def test_a_long_variation_counts_as_several_replays(stage, tries):
    visitor, route = stage.cast["visitor"], "/api/v1/games/crazyhouse/position/"
    stage.backstage("use_up", "REPLAYS", [ADDRESS], 1)
    moves = [f"{piece}{rank}" for ranks in ("36", "45") for piece in "abcdefgh" for rank in ranks]
    replies = [visitor.send("POST", route, {"moves": moves[:count]}) for count in (25, 24, 0)]
    assert [reply.status for reply in replies] == [429, 200, 429]


@pytest.mark.parametrize(
    ("route", "body"),
    [
        ("imports/", {"text": "1. e4 " * 500}),
        ("matches/{finished}/notes/", {"seq": 3, "text": "x" * 3000}),
        ("studies/{study}/chapters/", {"match": "{finished}"}),
        ("studies/{study}/clone/", {}),
    ],
)
def test_what_a_member_can_store_in_a_day(stage, tries, route, body):
    assert as_documented("STORED", "imports, notes and copies of notes")
    tries["finished"]
    assert tries.new_note(text="x" * 3000) == ""
    tries["chapter"]
    stage.backstage("use_up", "STORED", [tries.owner.id], 2000)
    assert "Too many" in tries.post(route, **tries.fill(body))
    assert tries.new_note(text="This is small enough") == ""


def test_no_split_or_undo_makes_more_notes_than_there_is_room_for(tries):
    gone, kept = tries["deleted_note"], tries._note()
    tries.copy("study_note", kept, most("notes"))
    assert names_figure("notes", tries.post(f"notes/{gone}/restore/"))
    assert names_figure("notes", tries.post(f"notes/{kept}/split/", ply=1))


AT_ONCE = {
    "running matches among bots alone": lambda t: t.new_match(seats=[{"bot": 5}] * 2),
    "imports at once": lambda t: t.post("imports/", text="1. e4"),
    "reviews at once": lambda t: Tries(t.stage).post("matches/{finished}/review/"),
}


@pytest.mark.parametrize("row", AT_ONCE)
def test_what_runs_at_once(tries, row):
    """No worker ends any of it."""
    *allowed, past = [AT_ONCE[row](tries) for _ in range(most(row) + 1)]
    assert (set(allowed), past[:8]) == ({""}, "Too many")


HANDSHAKE = (
    "GET /ws/leagues/any/ HTTP/1.1\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
)
UPLOAD = "POST /api/v1/imports/ HTTP/1.1\r\nContent-Length: 9\r\nExpect: 100-continue\r\n"
HELD = {"sockets at once": (HANDSHAKE, 101, 429), "uploads at once": (UPLOAD, 100, 429)}


@pytest.mark.parametrize("row", marked(HELD))
def test_what_an_address_holds_open(stage, row):
    request, taken, refused = HELD[row]

    def hold(address="127.0.0.3"):
        connection = held.enter_context(socket.create_connection((ADDRESS, stage.club.port), 60))
        connection.sendall(f"{request}Host: {ADDRESS}\r\nX-Forwarded-For: {address}\r\n\r\n".encode())
        return int(connection.recv(1000).split()[1])

    with ExitStack() as held:
        assert [hold() for _ in range(most(row) + 1)] == [taken] * most(row) + [refused]
        assert hold("127.0.0.4") == taken
        held.close()
        eventually(lambda: hold() == taken)


def test_frames(tries):
    assert as_documented("FRAMES", "frames")
    with tries.player.socket(f"/ws/matches/{tries['match']}/") as connection:
        for _ in range(most("frames") + 1):
            connection.send("noise")
        codes = [answer_on(connection)["code"] for _ in range(most("frames") + 1)]
    assert codes[-2:] == ["bad_request", "rate_limited"]
    with tries.player.socket("/ws/leagues/any/") as connection:
        for _ in range(most("frames") + 1):
            connection.send("noise")
        with pytest.raises(ConnectionClosed, match="1008"):
            connection.recv(60)


def test_a_frame_too_large_to_read_closes_its_socket(tries):
    assert names_figure("frame", frame_of(tries, most("frame that is read to its end")))
    with pytest.raises(ConnectionClosed):
        frame_of(tries, most("frame that is read to its end") + 1)


def test_a_seat_that_has_filled_its_share_of_the_log_can_only_resign():
    table, moment = Table("endless"), Moment(0, bytes(32))
    table.seats = Sitter(1, "north", None, True), Sitter(2, "south", None, True)

    def do(action, seat, **fields):
        for step in decide(table.log.match, Command(action, seat, **fields), moment):
            table.log.adopt(step)

    table.log.history = create(games.load("drop-four"), moment, [None, None])
    do("join", 0)
    do("join", 1)
    for _ in range(most("moves and actions in a match") // 2 - 1):
        do("offer_pause", 0)
        do("accept", 1, offer=table.log.seq)
        do("resume", 0)
    do("offer_pause", moves.acting_seat(table, 1, None, "offer_pause", ""))
    assert sum(step.event.actor == 0 for step in table.log.history) == most("moves and actions in a match")
    with pytest.raises(Refusal, match="still resign"):
        moves.acting_seat(table, 1, None, "move", "")
    assert moves.acting_seat(table, 1, None, "resign", "") == 0
    assert moves.acting_seat(table, 2, None, "move", "") == 1


def test_a_preview_reads_only_the_start_of_a_file(tries):
    def games_shown(size):
        body = {"file": File(b"1. e4 *\n".rjust(size, b"\n")), "preview": "true"}
        return len(tries.owner.send("POST", "/api/v1/imports/", body).json()["games"])

    assert [games_shown(most("start of a file that a preview reads") + more) for more in (0, 1)] == [1, 0]


BY_THEMSELVES = {
    "reports of a result",
    "frames",
    "frame that is read to its end",
    "moves and actions in a match",
}
BY_THEMSELVES |= {"imports, notes and copies of notes", "wait for a client that does not read"}
BY_THEMSELVES |= {
    "start of a file that a preview reads",
    "requests at work",
    "requests at work or waiting",
    "wait for something that another is changing",
}


OF_MISTAKES = {
    "searched games in all": sizes.SEARCHED_GAMES,
    "moves of a searched game": sizes.SEARCHED_MOVES,
    "open proposals": sizes.PROPOSALS,
    "exercises to train on": sizes.TRAINING,
}
BY_THEMSELVES |= {*OF_MISTAKES, "searches for your mistakes"}


def test_the_figures_of_mistakes_are_those_that_the_tests_with_an_engine_try():
    assert {row: most(row) for row in OF_MISTAKES} == OF_MISTAKES


def test_a_search_for_your_mistakes_counts_unless_it_is_running_already(stage, tries):
    assert as_documented("OWN_SEARCHES", "searches for your mistakes")
    tries["finished"]
    tries.post("mistake-search/", "DELETE", by="player")
    stage.backstage("use_up", "OWN_SEARCHES", [tries.player.id], 1)
    replies = [
        tries.post("mistake-search/", method, "player") for method in ("POST", "POST", "DELETE", "POST")
    ]
    assert [reply[:8] for reply in replies] == ["", "", "", "Too many"]


def test_the_figures_of_waiting_are_those_that_the_tests_of_fairness_try(stage):
    assert stage.backstage("waiting_figures") == [
        most("requests at work"),
        most("wait for something that another is changing"),
    ]


def test_requests_that_wait(stage, tries):
    route, count = tries.fill("/api/v1/matches/{match}/chat/"), most("requests at work or waiting")
    with stage.over_http(), ThreadPoolExecutor(2 * count) as threads, stage.club.database() as database:
        with database.transaction():
            database.execute("LOCK TABLE play_chatmessage")
            replies = [threads.submit(tries.player.send, "GET", route) for _ in range(2 * count)]
            eventually(lambda: any(one.done() and one.result().status == 429 for one in replies), 120)
        assert sum(one.result().status != 429 for one in replies) >= count


def test_the_wait_for_a_slow_reader_is_the_one_that_the_faults_try():
    assert most("wait for a client that does not read") == sockets.LONGEST_STALL


def test_every_row_is_tried_and_every_limit_has_a_row():
    assert ROWS.keys() == {*SIZES, *READERS, *RATES, *AT_ONCE, *HELD, *BY_THEMSELVES}
    declared = [
        (name, value) for one in (limits, sizes) for name, value in vars(one).items() if name.isupper()
    ]
    rates = {name for name, value in declared if isinstance(value, limits.Limit)}
    assert rates == {name for name, *_ in RATES.values()} | {"FRAMES", "STORED", "SLIPS", "OWN_SEARCHES"}
    figures = {getattr(value, "most", value) for _, value in declared if not isinstance(value, str | tuple)}
    assert figures <= {most(row) for row in ROWS}
