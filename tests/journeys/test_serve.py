"""`yonder serve` and its private servers, as real processes."""

import os
import shutil
import signal
import stat
import subprocess
import sys
from pathlib import Path

import psutil
import pytest
import redis

from tests.support.club import Club, alive, eventually
from tests.support.commands import refused
from tests.support.shared import ROOT
from yonder.local.folder import Folder


def plays_a_bot(club):
    [player] = club.members("player")
    match = player.create({"bot": 1})
    return player.move(match, "d").status_code == 201 and eventually(
        lambda: player.state(match)["legal_moves"]
    )


def test_it_is_safe_by_default(club):
    visitor = club.visitor()
    policy = visitor.http.get("/").headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy
    assert "URLconf" not in visitor.http.get("/nowhere/").text
    assert visitor.http.get("/static/css/base.css").status_code == 200
    assert stat.S_IMODE((club.folder / "secret-key").stat().st_mode) == 0o600


def test_a_static_file_is_the_same_from_memory_and_is_not_sent_twice(club):
    http, path = club.visitor().http, "/static/admin/js/vendor/jquery/jquery.js"
    first, again = http.get(path), http.get(path)
    assert again.content == first.content
    assert {**again.headers, "date": ""} == {**first.headers, "date": ""}
    for condition, value, status in (
        ("If-None-Match", first.headers["ETag"], 304),
        ("If-None-Match", '"older"', 200),
        ("If-Modified-Since", first.headers["Last-Modified"], 304),
        ("Range", "bytes=0-9", 206),
    ):
        assert http.get(path, headers={condition: value}).status_code == status
    assert http.get("/static/nothing.js").status_code == 404


def test_the_parts_are_forked_and_hold_neither_the_supervisors_lock_nor_a_port_that_is_not_theirs(club):
    parts = [child for child in psutil.Process(club.process.pid).children() if "yonder" in child.name()]
    assert {part.name() for part in parts} == {"yonder-web", "yonder-bots", "yonder-words", "yonder-jobs"}
    for part in parts:
        assert not any(file.path.endswith("serve.lock") for file in part.open_files())
        ports = [one.laddr.port for one in part.net_connections("tcp") if one.status == psutil.CONN_LISTEN]
        assert set(ports) == ({club.port} if part.name() == "yonder-web" else set())


def test_private_servers_are_on_sockets_in_private_folders(club):
    for name in "postgres", "redis":
        home = (club.folder / name).stat()
        assert (stat.S_IMODE(home.st_mode), home.st_uid) == (0o700, os.geteuid())
    with club.database() as database:
        assert database.execute("SHOW listen_addresses").fetchone() == ("",)
        assert database.execute("SHOW fsync").fetchone() == ("on",)
    assert redis.Redis.from_url(Folder(club.folder).redis_url).config_get("port") == {"port": "0"}


def test_a_second_serve_and_a_taken_port_get_a_plain_message(club, new_club):
    assert "already running" in refused(club.run("serve", "--port", 0))
    assert f"Port {club.port} is already in use" in refused(new_club.run("serve", "--port", club.port))


@pytest.mark.parametrize(
    ("variables", "named"),
    [
        ({"DATABASE_URL": "sqlite:///club.db"}, "DATABASE_URL must look like"),
        ({"DATABASE_URL": "postgres:///club?host=HERE"}, "Cannot use the database"),
        ({"DATABASE_URL": "postgres:///club?host=HERE", "REDIS_URL": "unix://HERE/none"}, "REDIS_URL"),
        (
            {"DATABASE_URL": "postgres:///club?host=HERE", "REDIS_URL": "redis://:hunter/2@localhost"},
            "REDIS_URL must",
        ),
        (
            {"YONDER_URL": "http://localhost", "YONDER_SMTP_URL": "smtp://me:hunter/2@localhost"},
            "Percent-encode",
        ),
        ({"YONDER_URL": "club.example.org"}, "YONDER_URL must look like"),
        ({"YONDER_URL": "https://club.example.org:port"}, "YONDER_URL must look like"),
        (
            {"YONDER_URL": "http://localhost", "YONDER_SMTP_URL": "smtp://me:hunterß@localhost:1"},
            "only ASCII",
        ),
        ({"YONDER_URL": "http://localhost", "YONDER_SMTP_URL": "smtp://m%C3%A9:hunter@localhost:1"}, "ASCII"),
        (
            {
                "YONDER_URL": "http://localhost",
                "YONDER_SMTP_URL": "smtp://localhost:1",
                "YONDER_MAIL_FROM": "a b",
            },
            "YONDER_MAIL_FROM",
        ),
        ({"REDIS_URL": "unix://HERE/none?password=hunter&decode_responses=1"}, "does not take"),
        ({"REDIS_URL": "unix://HERE/none?ssl_cert_reqs=required"}, "does not take"),
        ({"REDIS_URL": "unix://HERE/none?protocol=4"}, "2 or 3"),
        ({"YONDER_BACKUPS": "backups"}, "full path"),
        ({"YONDER_DATA": "/dev/null/club"}, "as the data folder"),
    ],
)
def test_a_bad_setting_gets_a_plain_message(new_club, tmp_path, variables, named):
    new_club.environment |= {name: value.replace("HERE", str(tmp_path)) for name, value in variables.items()}
    complaint = refused(new_club.run("serve", "--port", 0))
    assert named in complaint
    assert "hunter" not in complaint


def test_it_refuses_a_database_that_a_newer_release_has_migrated(new_club):
    new_club.members("early")
    later = "INSERT INTO django_migrations (app, name, applied) VALUES ('records', '9999_later', now())"
    script = f"from django.db import connection; connection.cursor().execute({later!r})"
    assert new_club.shell(script).returncode == 0
    assert "newer release, with the migration records.9999_later" in refused(new_club.run("rebuild"))


def test_calls_for_workers_do_not_wait_for_a_redis_that_is_away(new_club):
    new_club.members("early")
    script = "from yonder.jobs.dispatch import start_job\nfor n in range(100): start_job('tally_openings', n)"
    done = new_club.shell(script)
    assert done.stderr.count("waits for the sweep") == 100


def test_it_starts_on_a_private_address_under_a_public_name(new_club):
    new_club.environment["YONDER_URL"] = "https://club.example.org"
    new_club.members("early")
    new_club.launch("serve", "--host", "127.0.0.2", "--port", "0")
    eventually(lambda: "Yonder is open at https://club.example.org/" in new_club.output(), seconds=100)


@pytest.mark.thorough
def test_tokens_made_while_stopped_work_and_a_signal_stops_everything(tmp_path):
    with Club(tmp_path / ("a long name, with spaces, and ünicode " * 3)) as club:
        [early] = club.members("early")
        assert not (club.folder / "postgres/cluster/data/postmaster.pid").exists()
        club.start("serve", "--workers", "2")
        early.at(club).create({"bot": 1})
        family = club.family()
        assert sum("yonder web" in command for command in family.values()) == 2
        assert club.stop(signal.SIGINT) == 0
        assert not alive(family)
        assert "Traceback" not in club.output()


def test_serve_revives_a_web_process_and_after_kill_9_of_itself_nothing_is_left(new_club):
    new_club.start().kill("yonder web")
    assert plays_a_bot(new_club)
    family = new_club.family()
    new_club.stop(signal.SIGKILL)
    eventually(lambda: not alive(family))
    assert plays_a_bot(new_club.start())


@pytest.mark.thorough
def test_it_uses_the_servers_that_urls_name(club, new_club):
    with club.database() as database:
        database.execute("CREATE DATABASE other ENCODING 'SQL_ASCII' TEMPLATE template0")
    theirs = Folder(club.folder)
    new_club.environment["DATABASE_URL"] = theirs.postgres_url.replace("/yonder?", "/other?")
    new_club.environment["REDIS_URL"] = theirs.redis_url
    assert plays_a_bot(new_club.start())
    assert not {"postgres", "redis"} & {path.name for path in new_club.folder.iterdir()}


@pytest.mark.thorough
def test_it_fetches_servers_from_conda_forge(new_club):
    new_club.environment["YONDER_SERVERS"] = "conda-forge"
    assert plays_a_bot(new_club.start())
    assert (new_club.folder / "postgres/cluster/data/PG_VERSION").read_text() == "18\n"
    # The data keeps to its major version, whatever the machine has.
    new_club.stop()
    del new_club.environment["YONDER_SERVERS"]
    assert new_club.run("token", "again").returncode == 0


def test_it_works_the_same_from_a_wheel(tmp_path):
    uv, environment = Path(sys.executable).with_name("uv"), tmp_path / "venv"
    subprocess.run([uv, "build", "--quiet", "--out-dir", tmp_path, ROOT], check=True)
    subprocess.run([uv, "venv", "--quiet", "--python", sys.executable, environment], check=True)
    install = [uv, "pip", "install", "--quiet", "--python", environment, "-c", ROOT / "requirements.lock"]
    subprocess.run([*install, *tmp_path.glob("*.whl")], check=True)
    with Club(tmp_path / "data", program=environment / "bin/yonder") as club:
        assert plays_a_bot(club.start())
        for page in (
            "/",
            "/games/tafl/rules/",
            "/static/js/match/main.js",
            "/static/admin/css/base.css",
            "/api/",
        ):
            assert club.visitor().http.get(page).status_code == 200
    shutil.rmtree(environment)
