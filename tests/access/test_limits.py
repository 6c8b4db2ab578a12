"""Each row of docs/limits.md is tried at its figure and just past it."""

import html
import json
import re
import socket
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from itertools import cycle, islice
from pathlib import Path

import pytest
from websockets.exceptions import ConnectionClosed

import games
from records.match.commands import Command
from records.match.decide import Moment, create, decide
from records.match.refusal import Refusal
from records.table import Sitter, Table
from tests.access.stage import File
from tests.access.table import CUP, ERASE, SIGN_UP
from tests.access.things import PGN, Things
from tests.access.walking import answer_on
from tests.support.club import eventually
from tests.support.files import attempt
from yonder import files, word_list
from yonder.local.trouble import Trouble
from yonder.play import access
from yonder.web import limits, sizes, sockets

RATE_LIMITS = "on"

PAGE = (Path(__file__).parents[2] / "docs" / "limits.md").read_text()
ROWS = dict(re.findall(r"^\| ([^|*]+) \| (\d[^|]*) \|", PAGE, re.MULTILINE))
UNITS = {"KB": 1 << 10, "MB": 1 << 20}
SECONDS = {"second": 1, "minute": 60, "hour": 3600, "day": 86400}
ADDRESS = "127.0.0.1"


def most(row):
    figure, unit = re.match(r"([\d,]+) ?(\w*)", ROWS[row]).groups()
    return int(figure.replace(",", "")) * UNITS.get(unit, 1)


def window(row):
    count, unit = re.search(r" (?:in (\d+)|an?) (second|minute|hour|day)", ROWS[row]).groups()
    return int(count or 1) * SECONDS[unit]


class Tries(Things):
    """Each way of trying something returns the complaint, or nothing."""

    def post(self, route, method="POST", by="owner", **body):
        reply = self.stage.cast[by].send(method, self.fill(f"/api/v1/{route}"), body)
        return reply.json()["detail"] if reply.status >= 400 else ""

    def submit(self, page, by="owner", **fields):
        reply = self.stage.cast[by].send("POST", page, fields)
        return html.unescape("".join(re.findall(r'class="errorlist.*?</ul>', reply.text)))

    def new_match(self, **terms):
        return self.post("matches/", **{"game": "chess", "seats": [{"user": "owner"}] * 2} | terms)

    def new_note(self, **fields):
        return self.post("matches/{finished}/notes/", seq=3, **fields)

    def new_tournament(self, **terms):
        return self.post("tournaments/", **CUP | terms)

    def new_league(self, **terms):
        return self.post("leagues/", name="Ladder", game="chess", **terms)

    def team(self, **terms):
        return self.post(f"leagues/{self._league(players=[], arbiters=[], boards=1)}/join/", **terms)

    def upload(self, content):
        route = self.fill("tournaments/{tournament}/entries/import/")
        with self.stage.over_http():
            return self.post(route, file=File(content))

    def crowd(self, size):
        return self.stage.backstage("crowd", size)

    def copy(self, table, row, total, **changes):
        """Fills a table with copies of a row, which is far quicker than asking for each."""
        changes = {"id": f"nextval(pg_get_serial_sequence('{table}', 'id'))"} | changes
        fields = ", ".join(f"'{name}', {value}" for name, value in changes.items())
        copies = f"jsonb_populate_record(one, jsonb_build_object({fields}))"
        self.stage.sql(
            f"WITH made AS MATERIALIZED (SELECT {copies} AS copy FROM {table} AS one,"
            f" generate_series(2, %s) AS n WHERE id = %s) INSERT INTO {table} SELECT (copy).* FROM made",
            total,
            row,
        )


@pytest.fixture
def tries(stage):
    stage.backstage("forget_rates")
    stage.sql("DELETE FROM study_import WHERE status = 'running'")
    stage.sql("DELETE FROM reviews_review")
    return Tries(stage)


def fault(content):
    [found] = attempt(content)
    return getattr(found, "detail", "")


def shuffle(moves):
    return " ".join(islice(cycle(["Nf3", "Nf6", "Ng1", "Ng8"]), moves))


def body_of(t, size):
    with t.stage.over_http():
        return t.owner.send("POST", "/api/v1/notices/seen/", b"{}".ljust(size)).json().get("detail", "")


def import_of(t, size):
    with t.stage.over_http():
        return t.post("imports/", file=File(bytes(size)))


def frame_of(t, size):
    with t.player.socket(f"/ws/matches/{t['match']}/") as connection:
        connection.send('{"type": "move", "move": "a"}'.ljust(size))
        return answer_on(connection).get("detail", "")


def file_of(read, size, folder):
    """Its first bytes make it unreadable, so that the rest can be a hole."""
    with (folder / "file").open("wb") as file:
        file.write(b"%PDF-")
        file.truncate(size)
    with pytest.raises(Trouble) as trouble:
        read(folder / "file")
    return str(trouble.value).replace(str(folder), "")


def notes(t, count):
    t = Tries(t.stage)
    t.copy("study_note", t.owner.api(f"matches/{t['finished']}/notes/", seq=3, text="x")["id"], count - 1)
    return t.new_note(text="x")


def chapters(t, count):
    t = Tries(t.stage)
    t.copy("study_chapter", t["chapter"], count - 1)
    return t.post("studies/{study}/chapters/", match=t.finished)


def entries(t, count):
    t = Tries(t.stage)
    t.copy("tournaments_entry", t["entry"], count - 4, name="'P' || n", number="n + 9", user_id="NULL")
    return t.post("tournaments/{tournament}/join/", by="stranger")


def sides(t, count):
    t = Tries(t.stage)
    t.copy("leagues_side", t["side"], count - 4)
    return t.post("leagues/{league}/join/", by="stranger")


def times(t, count):
    offered = [(datetime.now(UTC) + timedelta(hours=1 + hour)).isoformat() for hour in range(count)]
    t = Tries(t.stage)
    assert t.post("pairings/{fixture}/times/", by="player", times=offered[1:]) == ""
    return t.post("pairings/{fixture}/times/", by="player", times=offered[:1])


def review(t, moves):
    job = t.owner.api("imports/", text=f"{shuffle(moves)} 1-0")["id"]
    t.stage.backstage("run_import", job)
    return t.post(f"matches/{t.owner.api(f'imports/{job}/', 'GET')['matches'][0]}/review/")


def import_errors(t, count):
    job = t.owner.send("POST", "/api/v1/imports/", {"file": File(b'{"format": 1}\n' * count)}).json()["id"]
    t.stage.backstage("run_import", job)
    return t.owner.api(f"imports/{job}/", "GET")["errors"][-1]["detail"]


def repeated(page, count, **fields):
    """By a new member, on a page."""

    def last_of(t):
        member = t.stage.account()
        for number in range(count):
            reply = member.send("POST", page, dict.fromkeys(fields, f"{member.name}-{number}"))
        return (
            ""
            if "new-token" in reply.text
            else re.search(r"(You have|A member has at most) \d+", reply.text)[0]
        )

    return last_of


def claims(t, count):
    game = games.load("word-hunt")
    state = game.play(game.start(), games.CHANCE, "grid:s,t,a,r,e,n,o,l,d,i,m,e,qu,a,c,h")
    try:
        for word in ["star", "dime", "stone", "tone", "mole"][:count]:
            state = game.play(state, 0, word)
    except games.IllegalMove as refusal:
        return str(refusal)
    return ""


def record(**fields):
    return fault(json.dumps({"format": "yonder-record/1"} | fields))


def tag(t, length):
    [imported] = attempt(PGN)
    return fault(json.dumps(json.loads(files.WRITERS["json"](imported)) | {"tags": {"Site": "x" * length}}))


SIZES = {
    "request body": body_of,
    "file to import": import_of,
    "CSV or TRF file": lambda t, n: t.upload(b"%PDF-".ljust(n)),
    "frame": frame_of,
    "member's name": lambda t, n: t.submit("/accounts/signup/", "visitor", **t.fill(ERASE), username="x" * n),
    "bot's name": lambda t, n: t.submit("/accounts/bots/", name="x" * n),
    "club's name": lambda t, n: t.submit("/club/", "admin", name="x" * n, sign_up="open"),
    "tokens": lambda t, n: repeated("/accounts/", n - 1, new_token=True)(t),  # they begin with one
    "bots": lambda t, n: repeated("/accounts/bots/", n, name=True)(t),
    "`line` of a new match": lambda t, n: t.new_match(line=[[0, "e4"]] * n),
    "text of an option": lambda t, n: t.new_match(options={"fen": "x" * n}),
    "initial time": lambda t, n: t.new_match(clock={"initial": n}),
    "increment": lambda t, n: t.new_match(clock={"initial": 60, "increment": n}),
    "time for a move": lambda t, n: t.new_match(clock={"days": n}),
    "bank": lambda t, n: t.new_match(clock={"days": 1, "bank": n}),
    "move": lambda t, n: t.post("matches/{match}/moves/", by="player", move="x" * n),
    "key": lambda t, n: t.post("matches/{match}/moves/", by="player", move="a", key="x" * n),
    "words that wait for a verdict": claims,
    "chat message, or a report's remark": lambda t, n: t.post("matches/{match}/chat/", text="x" * n),
    "notes": notes,
    "note's text": lambda t, n: t.new_note(text="x" * n),
    "note's glyphs": lambda t, n: t.new_note(glyphs=[f"${glyph}" for glyph in range(1, n + 1)]),
    "note's marks": lambda t, n: t.new_note(marks=[{"from": "a1", "colour": "red"}] * n),
    "variation": lambda t, n: fault(f"1. e4 ({shuffle(n)})"),
    "variations within variations": lambda t, n: fault("1. e4 " + "(1. d4 " * n + ")" * n),
    "members in a list": lambda t, n: t.new_note(shared_with=t.crowd(n)),
    "title": lambda t, n: t.post("studies/", title="x" * n),
    "chapters": chapters,
    "errors in an import": lambda t, n: import_errors(t, n - 1),  # the last one that it takes ends it
    "events of an imported game": lambda t, n: record(events=[{}] * n),
    "moves, comments and signs of a PGN game": lambda t, n: fault("e5 " * n),
    "tags": lambda t, n: fault("".join(f'[Tag{number} "x"]\n' for number in range(n)) + "\n1. e4 *"),
    "tag": tag,
    "name in a CSV file": lambda t, n: t.upload(b"name\n" + b"x" * n),
    "review": review,
    "entries": entries,
    "rounds": lambda t, n: t.new_tournament(rounds=n),
    "legs, or a team's boards": lambda t, n: t.new_tournament(legs=n) + t.new_league(boards=n),
    "arena": lambda t, n: t.new_tournament(format="arena", minutes=n),
    "reason": lambda t, n: t.post("pairings/{pairing}/result/", kind="void", reason="x" * n),
    "players, pairs or teams": sides,
    "division": lambda t, n: t.new_league(division_size=n),
    "rotation": lambda t, n: t.new_league(rotation=[{"game": "tafl"}] * n),
    "season": lambda t, n: t.new_league(season_days=n),
    "squad": lambda t, n: t.team(team="Rooks", players=t.crowd(n)),
    "team's name": lambda t, n: t.team(team="x" * n),
    "times on offer": times,
    "webhook's address": lambda t, n: t.post("leagues/{closed_league}/webhook/", by="admin", url="x" * n),
}
# At their figure, these are refused for another reason.
NONSENSE = {"`line` of a new match", "text of an option", "move", "errors in an import", "webhook's address"}
NONSENSE |= {"CSV or TRF file", "events of an imported game", "moves, comments and signs of a PGN game"}
READERS = {
    "file for `yonder verify` or `yonder convert`": files.verify_file,
    "club's own word list": word_list.read,
}


SLOW = {"file to import", "notes", "review", "moves, comments and signs of a PGN game", "sockets at once"}


def marked(rows):
    return [pytest.param(row, marks=pytest.mark.thorough if row in SLOW else ()) for row in rows]


def names_figure(row, complaint):
    return bool(re.search(rf"\b{ROWS[row].split()[0].replace(',', ',?')}\b", complaint))


@pytest.mark.parametrize("row", marked(SIZES))
def test_a_size(tries, row):
    at, past = (SIZES[row](tries, most(row) + more) for more in (0, 1))
    assert not names_figure(row, at) if row in NONSENSE else at == ""
    assert names_figure(row, past), past


@pytest.mark.parametrize("row", READERS)
def test_the_size_of_a_file_on_disk(tmp_path, row):
    at, past = (file_of(READERS[row], most(row) + more, tmp_path) for more in (0, 1))
    assert [names_figure(row, at), names_figure(row, past)] == [False, True]


# The limit, for whom it is counted, and the request.
RATES = {
    "changes": ("CHANGES", "stranger", "POST /api/v1/tournaments/{tournament}/join/", {}),
    "attempts at a password": ("LOGINS", "stranger", "POST /accounts/password/", {}),
    "logins": ("LOGINS_FROM_ADDRESS", "visitor", "POST /accounts/login/", {}),
    "sign-ups": ("SIGN_UPS", "visitor", "POST /accounts/signup/", SIGN_UP),
    "new guests": ("GUESTS", "visitor", "POST /games/drop-four/", {}),
    "reset mails": ("RESET_MAILS", "visitor", "POST /accounts/reset/", {"email": "nobody@example.org"}),
    "new bots": ("NEW_BOTS", "stranger", "POST /accounts/bots/", {"name": "{new_name}"}),
    "downloads of your data": ("DOWNLOADS", "stranger", "GET /api/v1/account/export/", {}),
    "starting or changing a vacation": ("VACATIONS", "stranger", "POST /api/v1/vacation/", {}),
    "new matches": ("NEW_MATCHES", "stranger", "POST /games/drop-four/", {}),
    "moves and actions over HTTP": (
        "COMMANDS",
        "player",
        "POST /api/v1/matches/{match}/moves/",
        {"move": "a"},
    ),
    "chat messages": ("CHAT", "stranger", "POST /api/v1/matches/{match}/chat/", {"text": "Hi"}),
    "reports": ("REPORTS", "stranger", "POST /api/v1/matches/{match}/chat/{message}/report/", {}),
    "replays": ("REPLAYS", "visitor", "GET /api/v1/matches/{match}/tree/", {}),
    "exports of many games": ("EXPORTS", "guest", "GET /api/v1/players/north/export/", {}),
    "changes to notes, and a presenter's steps": (
        "NOTES",
        "helper",
        "POST /api/v1/studies/{study}/presenter/",
        {},
    ),
    "new studies": ("STUDIES", "stranger", "POST /api/v1/studies/", {"title": "More"}),
    "imports": ("IMPORTS", "stranger", "POST /api/v1/imports/", {"text": "1. e4"}),
    "reviews": ("REVIEWS", "guest", "POST /api/v1/matches/{finished}/review/", {}),
    "best moves, puzzles' guesses and hints": (
        "ADVICE",
        "stranger",
        "POST /api/v1/matches/{finished}/advice/",
        {"at": 3},
    ),
    "new tournaments and leagues": ("TOURNAMENTS", "rival", "POST /api/v1/tournaments/", CUP),
    "offers of times": (
        "TIMES",
        "player",
        "POST /api/v1/pairings/{fixture}/times/",
        {"times": ["{tomorrow}"]},
    ),
}


def as_documented(name, row):
    limit = getattr(limits, name)
    return (limit.most, limit.seconds) == (most(row), window(row))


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
HELD = {"sockets at once": (HANDSHAKE, 101, 403), "uploads at once": (UPLOAD, 100, 429)}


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
    do("offer_pause", access.acting_seat(table, 1, None, "offer_pause", ""))
    assert sum(step.event.actor == 0 for step in table.log.history) == most("moves and actions in a match")
    with pytest.raises(Refusal, match="still resign"):
        access.acting_seat(table, 1, None, "move", "")
    assert access.acting_seat(table, 1, None, "resign", "") == 0
    assert access.acting_seat(table, 2, None, "move", "") == 1


BY_THEMSELVES = {"frames", "frame that is read to its end", "moves and actions in a match"}
BY_THEMSELVES |= {"imports, notes and copies of notes", "wait for a client that does not read"}


def test_the_wait_for_a_slow_reader_is_the_one_that_the_faults_try():
    assert most("wait for a client that does not read") == sockets.LONGEST_STALL


def test_every_row_is_tried_and_every_limit_has_a_row():
    assert ROWS.keys() == {*SIZES, *READERS, *RATES, *AT_ONCE, *HELD, *BY_THEMSELVES}
    declared = [
        (name, value) for one in (limits, sizes) for name, value in vars(one).items() if name.isupper()
    ]
    rates = {name for name, value in declared if isinstance(value, limits.Limit)}
    assert rates == {name for name, *_ in RATES.values()} | {"FRAMES", "STORED"}
    figures = {getattr(value, "most", value) for _, value in declared if not isinstance(value, str | tuple)}
    assert figures <= {most(row) for row in ROWS}
