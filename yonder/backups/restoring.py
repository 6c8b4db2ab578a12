"""`yonder restore`: the whole file is checked first, and then loaded in one transaction."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import groupby
from pathlib import Path
from typing import Any

import psycopg
from django.db import Error, connection, transaction
from psycopg import sql

from yonder import version
from yonder.backups.archive import BackupReader
from yonder.backups.schema import CACHE, SESSION, Schema, TableSchema
from yonder.local import club, migrating
from yonder.local.drafts import replacing
from yonder.local.errors import CommandError
from yonder.local.folder import Folder
from yonder.local.locks import try_lock

LOCK = "serve.lock"
FOREIGN_KEYS = """
SELECT conrelid::regclass::text, conname, pg_get_constraintdef(oid) FROM pg_constraint
WHERE contype = 'f' AND conrelid = ANY (%s::regclass[])
"""


def restore(path: Path) -> str:
    if path.exists() and not path.is_file():
        raise CommandError(f"{path} is not a file. A backup is read twice, so it cannot come from a pipe.")
    with path.open("rb") as file:
        first_reading = BackupReader(file, str(path))
        header, folder = first_reading.header, Folder.from_environment()
        _check_is_free(folder)
        for _ in first_reading.pieces():
            pass
        _check_key(folder, header.secret_key)
        os.environ["YONDER_SECRET_KEY"] = header.secret_key  # or the settings would make a new one
        club.set_up_django()
        schema = _schema_of(first_reading)
        tables = _tables_of(first_reading, schema)
        reader = BackupReader(file, str(path))
        if reader.header != header:
            raise reader.damaged("it changed while it was being read")
        try:
            with _claimed(folder), club.connected(with_redis=False, may_create=True), transaction.atomic():
                load(reader, schema, tables)
                _bring_up_to_date(schema)
                with replacing(folder.key_file) as key_file:
                    key_file.write(header.secret_key.encode())
                with connection.cursor() as cursor:
                    cursor.execute("SELECT count(*) FROM records_match")
                    (matches,) = cursor.fetchone()
        except (Error, psycopg.Error) as error:
            reason = str(error).strip().partition("\n")[0]  # the rest can quote a row
            raise CommandError(f"Nothing was restored. The database says: {reason}") from None
    return f"Restored the club as it was at {header.made_at}, with {matches:,} matches."


def _check_is_free(folder: Folder, claimed: bool = False) -> None:
    if not claimed and (lock := folder.path / LOCK).exists():
        with lock.open() as file:
            if not try_lock(file):
                raise _in_use(folder)
    if os.environ.get("DATABASE_URL") or not folder.path.exists():
        return
    if {entry.name for entry in folder.path.iterdir()} - {LOCK, "lost+found"}:
        raise CommandError(f"{folder.path} is not empty, and may hold a club. Name a new folder with --data.")


def _in_use(folder: Folder) -> CommandError:
    return CommandError(f"{folder.path} is in use: Yonder is running on it. Name a new folder with --data.")


def _check_key(folder: Folder, key: str) -> None:
    """Under another key, everyone would be logged out, and links that were sent would not work."""
    if (given := os.environ.get("YONDER_SECRET_KEY")) and given != key:
        raise CommandError(
            "YONDER_SECRET_KEY is not the backup's key. Unset it, and the right one is written to "
            f"{folder.key_file}."
        )
    if folder.key_file.exists() and folder.key_file.read_bytes().strip() != key.encode():
        raise CommandError(f"{folder.key_file} is another club's key. Name a new folder with --data.")


def _schema_of(reader: BackupReader) -> Schema:
    schema = Schema(reader.header.migrations)
    if schema.unknown:
        raise CommandError(
            f"{reader.name} is from a newer release, Yonder {reader.header.release}. This is "
            f"{version.running()}, which lacks the migration {schema.unknown[0]}. Upgrade Yonder first."
        )
    if not schema.nodes or schema.has_gaps():
        raise reader.damaged("its list of migrations has gaps")
    return schema


def _tables_of(reader: BackupReader, schema: Schema) -> dict[str, TableSchema]:
    """The file chooses the order of each table's columns, and nothing more."""
    tables, listed = schema.tables(), reader.header.columns
    expected = {name: sorted(table.columns) for name, table in tables.items()}
    if {name: sorted(columns) for name, columns in listed.items()} != expected:
        raise reader.damaged("its tables are not those that its migrations make")
    return {name: table._replace(columns=listed[name]) for name, table in tables.items()}


@contextmanager
def _claimed(folder: Folder) -> Iterator[None]:
    """Keeps `serve` and other restores out. After a failure, the folder is as it was found."""
    missing = [place for place in (folder.path, *folder.path.parents) if not place.exists()]
    ours = [folder.path / name for name in ("postgres", folder.key_file.name, LOCK)]
    new = [path for path in ours if not path.exists()]
    folder.create()
    with (folder.path / LOCK).open("a") as lock:
        if not try_lock(lock):
            raise _in_use(folder)
        _check_is_free(folder, claimed=True)
        try:
            yield
        except BaseException:
            for path in new:
                if path.is_dir():
                    shutil.rmtree(path)
                path.unlink(missing_ok=True)
            if missing and folder.short != folder.path:
                folder.short.unlink(missing_ok=True)
            with suppress(OSError):
                for place in missing:
                    place.rmdir()
            raise


def load(reader: BackupReader, schema: Schema, tables: dict[str, TableSchema]) -> None:
    """Makes the tables as they were, and fills them."""
    with connection.connection.cursor() as cursor:
        cursor.execute(SESSION)
        cursor.execute("SELECT pg_advisory_xact_lock(%s)", [migrating.LOCK])
        if connection.introspection.table_names():
            raise CommandError(
                "The database is not empty, and may hold a club. Name a new one in DATABASE_URL."
            )
        migrating.migrate_to(schema.last_migrations())
        with _foreign_keys_set_aside(cursor, list(tables)):
            _fill(cursor, reader, tables)


def _bring_up_to_date(schema: Schema) -> None:
    migrating.migrate_to(schema.loader.graph.leaf_nodes())
    migrating.add_permissions()
    with connection.connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            cursor.execute(sql.SQL("ANALYZE {}").format(sql.Identifier(table)))


@contextmanager
def _foreign_keys_set_aside(cursor: psycopg.Cursor[Any], tables: list[str]) -> Iterator[None]:
    """Putting one back checks all its rows in one join, where Postgres would queue a check for each."""
    keys = [
        (sql.SQL(table), sql.Identifier(name), sql.SQL(definition))
        for table, name, definition in cursor.execute(FOREIGN_KEYS, [tables])
    ]
    for table, name, _ in keys:
        cursor.execute(sql.SQL("ALTER TABLE {} DROP CONSTRAINT {}").format(table, name))
    yield
    for key in keys:
        cursor.execute(sql.SQL("ALTER TABLE {} ADD CONSTRAINT {} {}").format(*key))


def _fill(cursor: psycopg.Cursor[Any], reader: BackupReader, tables: dict[str, TableSchema]) -> None:
    for table in tables.values():
        # A migration can add rows. The backup's heartbeat makes the time since then an outage.
        if cursor.execute(table.statement("SELECT FROM {table} LIMIT 1")).rowcount:
            cursor.execute(table.statement("DELETE FROM {table}"))
    for name, pieces in groupby(reader.pieces(), lambda piece: piece.table):
        if name == CACHE:
            raise reader.damaged("it has snapshots, which no backup holds")
        with cursor.copy(tables[name].statement("COPY {table} ({columns}) FROM STDIN")) as copy:
            for piece in pieces:
                copy.write(piece.content)
    for table in tables.values():
        if table.counted and (last := reader.header.last_ids.get(table.name)):
            cursor.execute(
                "SELECT setval(pg_get_serial_sequence(%s, %s), %s)", [table.name, table.counted, last]
            )
