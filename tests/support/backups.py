"""Backups, and clubs as earlier releases left them."""

import io
import subprocess
import sys
from hashlib import sha256

import psycopg

from records.table import READ, Table, statement
from records.verify import verify_events
from tests.support.club import Club
from tests.support.shared import ROOT
from yonder.backups import archive
from yonder.local.folder import Folder

PINNED = sorted((ROOT / "tests/backups").glob("*.backup"))
LOAD_WITHOUT_MIGRATING = """
import sys
from django.db import transaction
from yonder.backups import archive, restoring, schema
from yonder.local import club
reader = archive.BackupReader(open(sys.argv[1], "rb"), "the pinned backup")
with club.connected(with_redis=False, may_create=True), transaction.atomic():
    old, columns = schema.Schema(reader.header.migrations), reader.header.columns
    tables = {name: table._replace(columns=columns[name]) for name, table in old.tables().items()}
    restoring.load(reader, old, tables)
"""


def make_club_of_first_release(folder):
    """The tables and rows of its pinned backup."""
    with Club(folder) as club:
        command = [sys.executable, "-c", LOAD_WITHOUT_MIGRATING, PINNED[0]]
        subprocess.run(command, env=club.environment, check=True)


def unpacked(content):
    reader = archive.BackupReader(io.BytesIO(content), "file")
    return reader.header, list(reader.pieces())


def verified_logs(database):
    """Every match's hashes, by its id."""
    logs = {}
    for match, head in database.execute("SELECT id, head FROM records_match").fetchall():
        events = (table := Table(match)).take(database.execute(statement(READ), [0, match]).fetchone())
        verify_events((event.as_json() for event in events), table.seed or None)
        logs[match] = [event.hash for event in events]
        assert logs[match][-1] == head
    return logs


def in_own_database(host, folder):
    """A club whose DATABASE_URL names a new database on the host's server."""
    name, club = "db_" + sha256(bytes(folder)).hexdigest()[:12], Club(folder)
    with host.database() as database:
        database.execute(f"CREATE DATABASE {name}")
    url = Folder(host.folder).postgres_url.replace("/yonder?", f"/{name}?")
    club.environment |= {"DATABASE_URL": url, "REDIS_URL": Folder(host.folder).redis_url}
    club.database = lambda: psycopg.connect(url, autocommit=True)
    return club
