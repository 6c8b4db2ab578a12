"""`yonder backup` and `yonder restore`, and the backups that earlier releases wrote."""

import gzip
import io
import json
import re
import signal
import stat
import threading
import time
from contextlib import ExitStack
from functools import cache
from itertools import cycle

import psycopg
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.backups import PINNED, in_own_database, unpacked, verified_logs
from tests.support.classes import log_in, make_class
from tests.support.client import Client
from tests.support.club import Club, alive, eventually
from tests.support.commands import refused, succeeds
from tests.support.homework import add_exercise, add_goal, assign, exercise_route, opening_study
from tests.support.studies import new_study
from yonder.backups import archive, restoring
from yonder.backups.schema import CACHE
from yonder.local.errors import CommandError
from yonder.local.locks import exclusive

WHOLE = PINNED[0].read_bytes()
JUDGE = "from yonder.exercises.tasks import judge_goal; judge_goal({!r})"
KNIGHTS = ["g1f3", "g8f6", "f3g1", "f6g8"]


def packed(header, pieces):
    archive.write(file := io.BytesIO(), header, pieces)
    return file.getvalue()


def forged(rows=(), **fields):
    """The pinned backup with changes, and a checksum that fits."""
    header, pieces = unpacked(WHOLE)
    changes = {name: change(getattr(header, name)) for name, change in fields.items()}
    return packed(header._replace(**changes), [*pieces, *rows])


def with_a_bad_row():
    """Of one table only, which saves seconds of migrating."""
    header, table = unpacked(WHOLE)[0], "django_session"
    small = header._replace(migrations=["sessions.0001_initial"], columns={table: header.columns[table]})
    return packed(small, [archive.Piece(table, b"not a row\n")])


def includes(found, expected):
    """A later release may add fields to a reply."""
    if isinstance(expected, dict):
        return all(name in found and includes(found[name], value) for name, value in expected.items())
    if isinstance(expected, list):
        return len(found) == len(expected) and all(map(includes, found, expected))
    return found == expected


def tables_in(database):
    return {
        name for (name,) in database.execute("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
    }


def rows_of(database, table, columns):
    database.execute("SET TimeZone = UTC")
    listed = ", ".join(f'"{column}"' for column in columns)
    with database.cursor().copy(f"COPY {table} ({listed}) TO STDOUT") as rows:
        return sorted(map(bytes, rows))


@pytest.fixture(scope="module")
def restore(tmp_path_factory):
    """Each backup once. It gets no worker, as a pinned club has mail, pushes and posts that wait."""

    @cache
    def club_of(backup):
        club = clubs.enter_context(Club(tmp_path_factory.mktemp("restored") / "new folder"))
        assert "Restored the club" in succeeds(club.run("restore", backup))
        club.expected = json.loads(backup.with_suffix(".json").read_text())
        with club.start("web").database() as database:  # in case this machine's date is before the backup's
            database.execute("UPDATE records_heartbeat SET at = least(at, now())")
            database.execute("DELETE FROM records_outage WHERE ended > now()")
        club.member = Client(club.url, club.expected["member"], club.expected["demo_token"])
        started.append(club)
        return club

    with ExitStack() as clubs:
        started = []
        yield club_of
        assert not any("Traceback" in club.output() for club in started)


@pytest.fixture
def restored(restore):
    """The latest release's club, which has the most in it."""
    return restore(PINNED[-1])


@pytest.mark.parametrize("backup", PINNED, ids=lambda path: path.stem)
def test_a_pinned_backup_is_still_read(restore, backup):
    restored = restore(backup)
    with restored.database() as database:
        logs = verified_logs(database)
        with pytest.raises(psycopg.errors.RestrictViolation):
            database.execute("UPDATE records_event SET kind = kind")
    assert logs.keys() == restored.expected["heads"].keys()
    assert all(head in logs[match] for match, head in restored.expected["heads"].items())
    for route, reply in restored.expected["replies"].items():
        assert includes(restored.member.get(route).json(), reply), route
    assert stat.S_IMODE((restored.folder / "secret-key").stat().st_mode) == 0o600


def test_a_backup_during_play_gives_a_club_that_carries_on(restored, tmp_path):
    player, browser, file = restored.member, restored.visitor(), tmp_path / "club.backup"
    browser.log_in(player.name)
    calendar = re.search(r"/calendar/\S+\.ics", browser.http.get("/fixtures/").text)[0]
    seats = [{"user": player.name}, {"open": True}]
    private = player.post("matches/", game="chess", seats=seats, visibility="private").json()
    timed = player.create({"user": player.name}, clock={"initial": 600, "increment": 0})
    with restored.database() as database:
        beaten = "SELECT FROM records_heartbeat, records_match AS m WHERE m.id = %s AND at > updated_at"
        eventually(lambda: database.execute(beaten, [timed]).rowcount)
    [rival] = restored.members("rival")
    slow = rival.create(player, clock={"days": 3})
    assert player.put(f"matches/{slow}/plan/", lines=[["a", "b"]]).is_success
    assert player.put(f"matches/{slow}/notepad/", text="Keep left.").is_success
    assert player.post("seeks/", game="chomp", clock={"days": 3}).is_success
    group, (study, chapter) = make_class(restored, 1, rival), opening_study(rival)
    homework, [pupil] = assign(group, study), group.pupils
    assert pupil.post(f"{homework}attempts/", chapter=chapter, moves=["a4"]).is_success
    add_goal(rival, second_study := new_study(rival, "private"))
    add_exercise(rival, second_study, ["d"], game="drop-four")
    practice = assign(group, second_study)
    goal, missed = (exercise_route(pupil, practice, index) for index in (0, 1))
    goal_match = pupil.post(f"{goal}matches/").json()["match"]
    assert pupil.post(f"{missed}give-up/").is_success
    [card] = pupil.get("training/").json()["results"]
    acknowledged, done = [], threading.Event()

    def play():
        while not done.is_set():
            match = player.create({"user": player.name}, game="chess")
            for seat, move in zip(cycle((0, 1)), KNIGHTS):
                acknowledged.append((match, player.move(match, move, seat=seat).json()["seq"]))
                done.wait(0.03)

    (playing := threading.Thread(target=play)).start()
    try:
        before = list(eventually(lambda: acknowledged))
        succeeds(restored.run("backup", file))
    finally:
        done.set()
        playing.join()
    assert len(acknowledged) > len(before)
    assert (stat.S_IMODE(file.stat().st_mode), list(tmp_path.iterdir())) == (0o600, [file])

    header, pieces = unpacked(file.read_bytes())
    with in_own_database(restored, tmp_path / "data") as copy:
        succeeds(copy.run("restore", file))
        with copy.database() as database:
            logs = verified_logs(database)
            assert tables_in(database) == {*header.columns, "django_migrations"}
            for table, columns in header.columns.items():
                saved = b"".join(piece.content for piece in pieces if piece.table == table)
                assert rows_of(database, table, columns) == sorted(saved.splitlines(keepends=True))
            [(stopped,)] = database.execute("SELECT at FROM records_heartbeat")
        assert all(len(logs[match]) >= seq for match, seq in before)
        assert "not empty" in refused(copy.run("restore", file))

        eventually(lambda: time.time() - stopped.timestamp() > 4)  # a shorter gap is no outage
        player = player.at(copy.start("web"))
        with copy.database() as database:
            gap = "SELECT extract(epoch FROM ended - began) * 1000 FROM records_outage WHERE began = %s"
            [lost] = eventually(lambda: database.execute(gap, [stopped]).fetchone())
        assert sum(event.get("ms", 0) for event in player.events(timed)) >= lost > 4000
        assert player.move(timed, "d", seat=0).status_code == 201
        assert rival.at(copy).move(slow, "a").json()["to_move"] == [0]
        assert player.get(f"matches/{slow}/notepad/").json()["text"] == "Keep left."
        assert rival.at(copy).post("seeks/", game="chomp", clock={"days": 3}).json()["match"]
        assert "mended the rows of 0." in succeeds(copy.run("rebuild"))
        pupil = log_in(copy, vars(pupil))
        assert pupil.get("training/").json()["results"] == [card]
        assert pupil.post(f"{goal}matches/").json()["match"] == goal_match
        assert pupil.move(goal_match, "a").json()["status"] == "finished"
        succeeds(copy.shell(JUDGE.format(goal_match)))  # in the place of a worker
        assert rival.at(copy).get(f"{practice}results/").json()["results"][0]["solved"] == 1
        assert pupil.post(f"{homework}attempts/", chapter=chapter, moves=["e4", "Nf3"]).is_success
        [row] = rival.at(copy).get(f"{homework}results/").json()["results"]
        assert (row["solved"], row["attempts"]) == (1, 2)
        trained = pupil.post(f"training/{card['id']}/attempts/", moves=["d"])
        assert trained.json().get("status") == "solved", trained.text
        assert copy.visitor().log_in(player.name).url.path == "/"
        (again := copy.visitor()).http.cookies = browser.http.cookies
        assert again.http.get("/accounts/").status_code == again.http.get(calendar).status_code == 200
        (friend := copy.visitor()).sign_up("newcomer")
        invitation = f"/matches/{private['id']}/"
        assert friend.http.get(invitation).status_code != 200
        assert friend.http.get(invitation, params={"invite": private["invite"]}).status_code == 200


@pytest.mark.thorough  # the pinned backups are of older schemas too
def test_a_backup_of_an_older_schema_is_migrated(restored, tmp_path):
    with (
        in_own_database(restored, tmp_path / "old") as old,
        in_own_database(restored, tmp_path / "new") as new,
    ):
        succeeds(old.run("manage", "migrate", "records", "0002", "--skip-checks"))
        with old.database() as database:
            database.execute("""
                INSERT INTO records_match (id, seed, visibility, created_at, game, options, rated, status,
                    seq, head, to_move, updated_at, awaits_worker)
                VALUES ('old', '', 'public', '2020-02-03 12:00Z', 'chess', '{}', false, 'aborted', 0, '',
                    '{}', now(), false)""")
        succeeds(old.run("backup", tmp_path / "old.backup"))
        assert "leagues_league" not in unpacked((tmp_path / "old.backup").read_bytes())[0].columns
        succeeds(new.run("restore", tmp_path / "old.backup"))
        with new.database() as database, restored.database() as present:
            assert tables_in(database) == tables_in(present)
            filled_in = database.execute(
                "SELECT played_on::text, b.id FROM records_match LEFT JOIN records_backlog AS b ON true"
            ).fetchall()
        assert filled_in == [("2020-02-03", None)]


@given(st.integers(10, len(WHOLE) - 1), st.integers(1, 255))  # gzip's first ten bytes hold no content
def test_no_change_or_cut_goes_unnoticed(place, bits):
    with pytest.raises(CommandError):
        unpacked(WHOLE[:place])
    changed = WHOLE[:place] + bytes([WHOLE[place] ^ bits]) + WHOLE[place + 1 :]
    try:
        assert unpacked(changed) == unpacked(WHOLE)  # deflate has a few bits of padding
    except CommandError as trouble:
        assert re.search("is damaged|not a file that|newer release", str(trouble))  # noqa: PT017


def test_a_row_can_be_longer_than_a_piece():
    row = b"x" * (2 * archive.PIECE + 1) + b"\n"
    _, pieces = unpacked(packed(unpacked(WHOLE)[0], [archive.Piece("study_import", row)]))
    assert (len(pieces), b"".join(piece.content for piece in pieces)) == (3, row)


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"", "not a file that"),
        (gzip.compress(b"-- PostgreSQL database dump\n"), "not a file that"),
        (gzip.decompress(WHOLE), "has been unpacked"),
        (gzip.compress(b"yonder backup 2\n"), "newer release"),
        (gzip.compress(b"yonder backup 1\n" + b"[" * 5_000_000), "cannot be read"),
        (gzip.compress(gzip.decompress(WHOLE).replace(b"Demo Cup", b"Demo Cap")), "checksum"),
        (WHOLE + WHOLE, "follows its end"),
        (forged(secret_key=lambda _: 7), "header"),
        (forged([archive.Piece("../elsewhere", b"1\n")]), "no proper table"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_reader_says_what_is_wrong(content, reason):
    with pytest.raises(CommandError, match=reason):
        unpacked(content)


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (WHOLE[:-1], "cut short"),
        (forged(migrations=lambda names: [*names, "records.9999_later"]), "newer release"),
        (forged(columns=lambda tables: tables | {"records_outage": ["id) FROM STDIN; --"]}), "its tables"),
        (with_a_bad_row(), "The database says"),
    ],
    ids=["cut", "newer", "sql", "bad row"],
)
def test_a_refused_file_leaves_nothing_behind(tmp_path, content, reason):
    (file := tmp_path / "file").write_bytes(content)
    with Club(tmp_path / "deep" / "data") as club:
        assert reason in refused(club.run("restore", file))
    assert list(tmp_path.iterdir()) == [file]


def test_a_file_with_snapshots_is_refused():
    """Without a database, since it takes seconds to migrate one."""
    header = unpacked(WHOLE)[0]._replace(columns={CACHE: ["match_id", "content", "signature"]})
    file = io.BytesIO(packed(header, [archive.Piece(CACHE, b"a row\n")]))
    with pytest.raises(CommandError, match="it has snapshots"):
        restoring._fill(None, archive.BackupReader(file, "file"), {})


@pytest.mark.parametrize("sign", ["postgres", "postgres/cluster/.s.PGSQL.5432"], ids=["early", "loading"])
def test_a_restore_that_is_stopped_again_and_again_leaves_nothing_behind(tmp_path, sign):
    with Club(tmp_path / "data") as club:
        club.launch("restore", PINNED[0])
        eventually((club.folder / sign).exists)
        time.sleep(0.3)
        started = club.family()
        for sent in cycle([signal.SIGINT, signal.SIGTERM]):
            club.process.send_signal(sent)
            time.sleep(0.02)
            if club.process.poll() is not None:
                break
        assert club.process.returncode != 0
        assert "Traceback" not in club.output()
    assert not alive(started)
    assert not list(tmp_path.iterdir())


def test_a_folder_in_use_and_another_key_are_refused(tmp_path):
    with exclusive(lock := tmp_path / "serve.lock"), Club(tmp_path) as served:
        assert "in use" in refused(served.run("restore", PINNED[0]))
    lock.unlink()
    (own := tmp_path / "letter").write_text("Mine")
    with Club(tmp_path) as other:
        assert "not empty" in refused(other.run("restore", PINNED[0]))
        other.environment["YONDER_SECRET_KEY"] = "another"
        assert "not the backup's key" in refused(other.run("restore", PINNED[0], "--data", tmp_path / "new"))
    assert list(tmp_path.iterdir()) == [own]


@pytest.mark.thorough
def test_a_backup_that_cannot_be_made_harms_no_file(restored, tmp_path):
    (letter := tmp_path / "letter").write_text("Mine")
    (earlier := tmp_path / "earlier").write_bytes(WHOLE)
    assert "not a backup" in refused(restored.run("backup", letter))
    assert "Cannot write" in refused(restored.run("backup", tmp_path / "nowhere" / "file"))
    assert "no club" in refused(restored.run("backup", earlier, "--data", tmp_path / "mistyped"))
    with Club(restored.folder) as cut_off:
        cut_off.environment["DATABASE_URL"] = f"postgres:///club?host={tmp_path}"
        assert "nothing was saved" in refused(cut_off.run("backup", earlier))
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == {letter: b"Mine", earlier: WHOLE}
