"""A club as it is run in public: behind HTTPS, with metrics and a log."""

import http.client
import json
import logging
import re
import secrets
import select
import socket
from contextlib import closing
from types import SimpleNamespace

import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.support.client import Client
from tests.support.club import Club, eventually
from yonder.local import running
from yonder.web import logs

METRICS_TOKEN = secrets.token_urlsafe()
UVICORNS_KEEP_ALIVE, CADDYS_KEEP_ALIVE = 5, 120  # seconds, by default
SECRET, SESSION = "Zq7-canary_0123456789x", "canary0123456789session"
# Every route with a parameter called `secret` or `token`, with that filled in.
SECRET_ROUTES = f"""
from django.urls import get_resolver
for name, [[(path, parameters)], *_] in get_resolver().reverse_dict.items():
    if isinstance(name, str) and {{"secret", "token"}} & set(parameters):
        print("/" + path % dict.fromkeys(parameters, "{SECRET}"))
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory, template):
    """Two web processes and no worker. The first is behind a proxy, whose headers the tests send."""
    folder = tmp_path_factory.mktemp("public")
    with Club(folder, template=template) as public, Club(folder) as other:
        with socket.create_server(("127.0.0.1", 0)) as free:
            public.port = free.getsockname()[1]
        host = f"club.example.org:{public.port}"
        public.environment |= {"YONDER_URL": f"https://{host}", "YONDER_METRICS_TOKEN": METRICS_TOKEN}
        public.start("web")
        [direct] = other.start("web").members("player")
        proxied = Client(public.url, direct.name, direct.token)
        proxied.http.headers.update({"Host": host, "X-Forwarded-Proto": "https"})
        yield SimpleNamespace(public=public, other=other, direct=direct, proxied=proxied, host=host)


def scrape(club):
    """Each sample's value, by its name and its process's id or its queue."""
    reply = club.visitor().http.get("/metrics", headers={"Authorization": f"Bearer {METRICS_TOKEN}"})
    assert reply.status_code == 200, reply.text
    return {
        (name, labels.get("queue") or labels.get("process", "").rpartition(":")[2]): value
        for family in text_string_to_metric_families(reply.text)
        for name, labels, value, *_ in family.samples
    }


def test_djangos_checks_for_deployment_find_nothing(site):
    checked = site.public.run("manage", "check", "--deploy", "--fail-level", "DEBUG")
    assert checked.stdout == "System check identified no issues (2 silenced).\n", checked.stderr


def test_only_health_and_metrics_are_served_without_https(site):
    visitor = site.public.visitor()
    assert visitor.http.get("/healthz").json() == {"status": "ok"}
    assert visitor.http.get("/archive/").headers["Location"] == f"https://{site.host}/archive/"
    page = site.proxied.http.get("/accounts/login/")
    assert (page.status_code, "Secure" in page.headers["Set-Cookie"]) == (200, True)


def test_browsers_are_held_to_https_on_this_host_alone(site):
    assert site.proxied.http.get("/").headers["Strict-Transport-Security"] == "max-age=31536000"
    assert "Strict-Transport-Security" not in site.direct.http.get("/").headers


@pytest.mark.thorough
def test_an_idle_connection_is_kept_for_longer_than_the_proxy_keeps_it(site):
    with closing(http.client.HTTPConnection("127.0.0.1", site.public.port, timeout=30)) as connection:
        connection.request("GET", "/healthz")
        connection.getresponse().read()
        was_closed, _, _ = select.select([connection.sock], [], [], UVICORNS_KEEP_ALIVE + 2)
    assert not was_closed
    assert running.KEEP_ALIVE > CADDYS_KEEP_ALIVE


def test_metrics_need_their_token(site):
    for header in "", "Bearer", "Bearer wrong", f"Token {site.direct.token}":
        assert (
            site.public.visitor().http.get("/metrics", headers={"Authorization": header}).status_code == 403
        )
    assert site.other.visitor().http.get("/metrics", headers={"Authorization": "Bearer"}).status_code == 404


def test_one_process_reports_the_moves_sockets_and_queues_of_all(site):
    here, there = str(site.public.process.pid), str(site.other.process.pid)
    assert scrape(site.public)["yonder_queue_depth", "bots"] == 0
    match = site.direct.create({"user": "player"})
    with site.direct.socket(match) as connection:
        connection.wait_for("state")
        for _ in range(2):  # the repeat is not stored, and no more is the illegal move
            assert site.proxied.move(match, "a", seat=0, key="once").is_success
        assert not site.proxied.move(match, "nonsense", seat=1).is_success
        for seat in 1, 0:
            assert site.direct.move(match, "b", seat=seat).is_success
        eventually(lambda: scrape(site.public).get(("yonder_moves_total", there)) == 2)
        found = scrape(site.public)
    assert found["yonder_moves_total", here] == found["yonder_move_seconds_count", here] == 1
    assert found["yonder_move_seconds_sum", here] > 0
    assert (found["yonder_sockets", here], found["yonder_sockets", there]) == (0, 1)

    site.direct.move(site.direct.create({"bot": 1}), "a")
    eventually(lambda: scrape(site.public)["yonder_queue_depth", "bots"])
    eventually(lambda: scrape(site.public)["yonder_sockets", there] == 0)


def test_errors_are_logged_as_json_and_without_secrets(site):
    listed = site.public.shell(SECRET_ROUTES)
    paths, earlier = listed.stdout.split(), len(site.public.output())
    assert len(paths) >= 5, listed.stderr
    breaking = "ALTER TABLE records_match ADD CONSTRAINT broken CHECK (false) NOT VALID"
    with site.public.database() as database:
        database.execute(f"{breaking}; ALTER TABLE django_session RENAME TO mislaid")
        database.execute("ALTER TABLE leagues_calendarkey RENAME TO lost")
        try:
            made = site.proxied.post("matches/", game="rummy", seats=[{"user": "player"}, {"open": True}])
            replies = [
                site.proxied.http.get(path, headers={"Cookie": f"sessionid={SESSION}"}) for path in paths
            ]
        finally:
            database.execute("ALTER TABLE records_match DROP CONSTRAINT broken")
            database.execute("ALTER TABLE mislaid RENAME TO django_session")
            database.execute("ALTER TABLE lost RENAME TO leagues_calendarkey")
    assert {reply.status_code for reply in (made, *replies)} == {500}

    log = site.public.output()[earlier:]
    errors = [line for line in map(json.loads, log.splitlines()) if line["logger"] == "django.request"]
    assert errors[0].items() >= {"level": "ERROR", "path": "/api/v1/matches/", "status": 500}.items()
    assert 'violates check constraint "broken"' in errors[0]["exception"]
    assert {path.split("/")[1] for path in paths} <= {error["path"].split("/")[1] for error in errors}
    # The failing row has the seed.
    assert not re.search(rf"{SECRET}|{SESSION}|{site.direct.token}|[0-9a-f]{{32}}", log)


@pytest.mark.parametrize("formatter", logs.FORMATTERS.values())
@pytest.mark.parametrize(
    ("before", "secret", "after"),
    [
        ("postgres://yonder:", "p@ss:word", "@db/club"),
        ("redis://:", "short", "@cache:6379/0"),
        ("rediss://cache?ssl_password=", "short", "&db=2"),
        ("host=db password=", "short", " dbname=club"),
        ("Authorization: Bearer ", SECRET, ""),
        ("a token ", "5e" * 32, " was given"),
        ("Cookie: csrftoken=", SECRET, "; theme=dark"),
        ("/matches/abc/?invite=", "0123456789abcdef0123", "&seat=1"),
        ("Moment(seed=", repr(bytes(range(32))), ")"),
        ("Moment(seed=", repr(bytes(range(36, 68))), ")"),
        ("Moment(seed=", repr(bytes(range(30, 62))), ")"),
        ("the key is ", "a setting's own secret", "."),
    ],
)
def test_a_secret_is_taken_out_and_the_rest_stays(formatter, before, secret, after):
    record = logging.makeLogRecord({"name": "yonder", "msg": before + secret + after})
    written = formatter(["a setting's own secret", "", "club"]).format(record)
    assert before + logs.HIDDEN + after in written
