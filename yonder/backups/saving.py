"""`yonder backup`: one snapshot of the database, streamed into a file."""

import os
from collections.abc import Generator, Iterable
from contextlib import closing
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from typing import IO, Any

import psycopg
from django.conf import settings
from django.db import Error, connection, transaction
from django.db.migrations.recorder import MigrationRecorder

from yonder.backups import archive
from yonder.backups.archive import Header, Piece
from yonder.backups.schema import SESSION, Schema, Table
from yonder.local import club
from yonder.local.drafts import replacing
from yonder.local.folder import Folder
from yonder.local.trouble import Trouble

LAST_ID = """
SELECT last_value FROM pg_sequences
WHERE format('%%I.%%I', schemaname, sequencename) = pg_get_serial_sequence(%s, %s) AND last_value IS NOT NULL
"""


def back_up(path: Path) -> str:
    _check_there_is_a_club(Folder.from_environment())
    if path.exists() and not (path.is_file() and (not path.stat().st_size or archive.is_backup(path))):
        raise Trouble(f"{path} exists and is not a backup, so it is left alone. Name another file.")
    try:
        # It is not migrated, so that a new release can save a club as the old one left it.
        with replacing(path) as file, club.opened(with_redis=False, migrated=False):
            _save(file)
    except (Error, psycopg.Error) as error:
        raise Trouble(f"Cannot read the database, so nothing was saved: {str(error).strip()}") from None
    return f"Saved the club in {path}: {path.stat().st_size:,} bytes."


def _check_there_is_a_club(folder: Folder) -> None:
    """A mistyped folder must not give a good backup of a new, empty club."""
    if not os.environ.get("DATABASE_URL") and not (folder.path / "postgres").is_dir():
        raise Trouble(f"There is no club in {folder.path}. Name its folder with --data, or set DATABASE_URL.")
    if not os.environ.get("YONDER_SECRET_KEY") and not folder.key_file.exists():
        raise Trouble(f"The club's secret key is not in {folder.path}. Set YONDER_SECRET_KEY, or --data.")


def _save(file: IO[bytes]) -> None:
    if not (migrations := _applied_migrations()):
        raise Trouble("There is no club in the database.")
    schema = Schema(migrations)
    if schema.unknown:
        raise Trouble(f"The database is of a newer release, with {schema.unknown[0]}. Back it up with that.")
    tables = schema.tables().values()
    with transaction.atomic(), connection.connection.cursor() as cursor:
        cursor.execute(f"SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY; {SESSION}")
        # These hold off only a migration. They come before the snapshot, which the first query takes.
        for table in tables:
            cursor.execute(table.statement("LOCK {table} IN ACCESS SHARE MODE"))
        if _applied_migrations() != migrations:
            raise Trouble("The database is being migrated. Try again in a moment.")
        header = Header(
            release=version("yonder"),
            made_at=datetime.now(UTC).isoformat(timespec="seconds"),
            secret_key=str(settings.SECRET_KEY),
            migrations=migrations,
            columns={table.name: table.columns for table in tables},
            last_ids={
                table.name: last
                for table in tables
                if table.counted
                for (last,) in cursor.execute(LAST_ID, [table.name, table.counted])
            },
        )
        with closing(_pieces(cursor, tables)) as pieces:
            archive.write(file, header, pieces)


def _applied_migrations() -> list[str]:
    return sorted(".".join(key) for key in MigrationRecorder(connection).applied_migrations())


def _pieces(cursor: psycopg.Cursor[Any], tables: Iterable[Table]) -> Generator[Piece]:
    for table in tables:
        with cursor.copy(table.statement("COPY {table} ({columns}) TO STDOUT")) as rows:
            gathered = bytearray()
            for row in rows:
                if len(gathered) + len(row) > archive.PIECE:
                    yield Piece(table.name, bytes(gathered))
                    gathered.clear()
                gathered += row
            yield Piece(table.name, bytes(gathered))
