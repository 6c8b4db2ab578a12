"""A club on a Redis or a Postgres that a URL names."""

import json
import subprocess
from types import SimpleNamespace

import pytest
import redis

from tests.support.backups import in_own_database
from tests.support.club import Club, eventually
from tests.support.commands import refused, succeeds
from tests.support.servers import free_port, pgbouncer, running
from yonder.local.folder import Folder
from yonder.local.redis import find_program

PASSWORD = "one,two;three"
USE_EVERY_CLIENT = """
import json
from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.core.cache import cache
from yonder.celery import app
from yonder.web import metrics
uses = {
    "cache": lambda: cache.set("key", 1),
    "celery": lambda: app.send_task("nothing", queue="unserved"),
    "channels": lambda: async_to_sync(get_channel_layer().group_send)("group", {"type": "nothing"}),
    "metrics": lambda: metrics._redis().set("metrics", 1),
}
errors = {}
for name, use in uses.items():
    try:
        use()
    except Exception as error:
        errors[name] = str(error)
print(json.dumps(errors))
"""
CLIENTS = {"cache", "celery", "channels", "metrics"}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """A Redis with a password: on a port, on a socket, and with a self-signed certificate for 127.0.0.1."""
    folder, port, tls_port = tmp_path_factory.mktemp("redis"), free_port(), free_port()
    subject = ["-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1"]
    certify = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-keyout", "key", "-out", "crt"]
    subprocess.run([*certify, *subject], cwd=folder, check=True, capture_output=True)
    (folder / "conf").write_text(
        f'bind 127.0.0.1\nport {port}\nunixsocket socket\nrequirepass "{PASSWORD}"\nsave ""\n'
        f"tls-port {tls_port}\ntls-cert-file crt\ntls-key-file key\ntls-auth-clients no\n"
    )
    with running([find_program(), folder / "conf"], folder / "log", "eady to accept", cwd=folder):
        client = redis.Redis(unix_socket_path=str(folder / "socket"), password=PASSWORD)
        yield SimpleNamespace(client=client, names={"folder": folder, "port": port, "tls": tls_port})


def errors_of_clients(club, server, url):
    server.client.flushall()
    with Club(club.folder) as shell:
        shell.environment["REDIS_URL"] = url.format(password=PASSWORD, **server.names)
        return json.loads(succeeds(shell.shell(USE_EVERY_CLIENT)))


def plays_a_bot(club):
    [player] = club.members("player")
    match = player.create({"bot": 1})
    assert player.move(match, "d").status_code == 201
    return eventually(lambda: player.state(match)["legal_moves"], seconds=120)


@pytest.mark.parametrize(
    "url",
    [
        "redis://:{password}@127.0.0.1:{port}/1?db=2&protocol=2&socket_timeout=9",
        "unix://{folder}/socket?db=2&password={password}",
        "rediss://127.0.0.1:{tls}/2?password={password}&ssl_ca_certs={folder}/crt",
    ],
)
def test_all_clients_read_the_url_alike(club, server, url):
    assert errors_of_clients(club, server, url) == {}
    keyspace = server.client.info("keyspace")
    assert keyspace.keys() == {"db2"}
    assert keyspace["db2"]["keys"] >= 3


@pytest.mark.parametrize(
    "url",
    [
        "rediss://:{password}@127.0.0.1:{tls}",
        "rediss://:{password}@localhost:{tls}?ssl_ca_certs={folder}/crt",
    ],
    ids=["unknown signer", "another name"],
)
def test_every_client_checks_the_certificate(club, server, url):
    errors = errors_of_clients(club, server, url)
    assert {name for name, error in errors.items() if "CERTIFICATE_VERIFY_FAILED" in error} == CLIENTS
    assert not server.client.info("keyspace")


@pytest.mark.thorough
def test_a_club_plays_through_session_pooling_and_tls_and_refuses_transaction_pooling(club, server, tmp_path):
    url = "rediss://127.0.0.1:{tls}?db=3&protocol=2&password={password}&ssl_ca_certs={folder}/crt"
    with in_own_database(club, tmp_path / "data") as pooled:
        pooled.environment.pop("YONDER_BACKUPS", None)
        with pooled.database() as database:
            name = database.info.dbname
        with pgbouncer(Folder(club.folder).path / "postgres/cluster", name) as url_for:
            pooled.environment["REDIS_URL"] = url.format(password=PASSWORD, **server.names)
            pooled.environment["DATABASE_URL"] = url_for("transaction")
            for command in ("serve", "--port", 0), ("worker",), ("manage", "migrate"):
                assert "transaction mode" in refused(pooled.run(*command, timeout=60))
            pooled.environment["DATABASE_URL"] = url_for("session")
            assert plays_a_bot(pooled.start())
            (admin := pooled.visitor()).sign_up("admin", page=pooled.admin_link())
            assert "does not back itself up" in admin.http.get("/club/").text
            pooled.stop()
        assert "Traceback" not in pooled.output()
        assert not (pooled.folder / "backups").exists()
