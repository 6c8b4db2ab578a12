"""A backup: one snapshot of the database, streamed into a file."""

import errno
import os
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from typing import IO, Any

import psycopg
from django.conf import settings
from django.db import Error, connection, transaction
from django.db.migrations.recorder import MigrationRecorder

from yonder import version
from yonder.backups import archive
from yonder.backups.archive import Header, Piece
from yonder.backups.schema import CACHE, SESSION, Schema, TableSchema
from yonder.local.drafts import replacing
from yonder.local.errors import CommandError

RESERVE = 256 << 20  # bytes that a backup leaves free, or a tenth of a small disk
LAST_ID = """
SELECT last_value FROM pg_sequences
WHERE format('%%I.%%I', schemaname, sequencename) = pg_get_serial_sequence(%s, %s) AND last_value IS NOT NULL
"""


def save(path: Path) -> None:
    """It reads the tables of any earlier release too, so that a club can be saved before it is migrated."""
    _check_may_replace(path)
    try:
        with replacing(path) as file:
            _save(file)
    except (Error, psycopg.Error) as error:
        raise CommandError(f"Cannot read the database, so nothing was saved: {str(error).strip()}") from None


def _check_may_replace(path: Path) -> None:
    if not path.exists() or (path.is_file() and not path.stat().st_size):
        return
    if not (path.is_file() and archive.is_backup(path)):
        raise CommandError(f"{path} exists and is not a backup, so it is left alone. Name another file.")
    if archive.key_of(path) not in (None, settings.SECRET_KEY):
        raise CommandError(
            f"{path} is a backup of a club with another secret key, so it is left alone. "
            "Check --data, or name another file."
        )


def _save(file: IO[bytes]) -> None:
    if not (migrations := _applied_migrations()):
        raise CommandError("There is no club in the database.")
    schema = Schema(migrations)
    if schema.unknown:
        raise CommandError(
            f"The database is of a newer release, with {schema.unknown[0]}. Back it up with that."
        )
    tables = schema.tables().values()
    with transaction.atomic(), connection.connection.cursor() as cursor:
        cursor.execute(f"SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY; {SESSION}")
        # These hold off only a migration. They come before the snapshot, which the first query takes.
        for table in tables:
            cursor.execute(table.statement("LOCK {table} IN ACCESS SHARE MODE"))
        if _applied_migrations() != migrations:
            raise CommandError("The database is being migrated. Try again in a moment.")
        header = Header(
            release=version.running(),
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
        with closing(_pieces(cursor, (one for one in tables if one.name != CACHE))) as pieces:
            archive.write(file, header, _while_there_is_room(file, pieces))


def _applied_migrations() -> list[str]:
    return sorted(".".join(key) for key in MigrationRecorder(connection).applied_migrations())


def _pieces(cursor: psycopg.Cursor[Any], tables: Iterable[TableSchema]) -> Generator[Piece]:
    for table in tables:
        with cursor.copy(table.statement("COPY {table} ({columns}) TO STDOUT")) as rows:
            gathered = bytearray()
            for row in rows:
                if len(gathered) + len(row) > archive.PIECE:
                    yield Piece(table.name, bytes(gathered))
                    gathered.clear()
                gathered += row
            yield Piece(table.name, bytes(gathered))


def _while_there_is_room(file: IO[bytes], pieces: Iterable[Piece]) -> Iterator[Piece]:
    """Stops well before the disk is full, as Postgres may be on it, and play would stop too."""
    for piece in pieces:
        disk = os.fstatvfs(file.fileno())
        reserve = min(RESERVE, disk.f_blocks * disk.f_frsize // 10)
        if disk.f_blocks and disk.f_bavail * disk.f_frsize - len(piece.content) < reserve:
            reason = f"the disk is nearly full, and its last {reserve >> 20} MB are left for play"
            raise OSError(errno.ENOSPC, reason)
        yield piece
