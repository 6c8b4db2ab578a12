"""The backup file: a gzipped header, each table's rows in pieces, and a checksum. It needs no database."""

import gzip
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from typing import IO, Any, NamedTuple

import orjson

from yonder.local.errors import CommandError

MAGIC, FORMAT = b"yonder backup ", 1
PIECE = 1 << 20  # the most bytes in a piece, or in a line of JSON
COMPRESSION = 2  # most of the bulk is hashes, which higher levels take longer over and hardly shrink
UNPACKING_ERRORS = (gzip.BadGzipFile, EOFError, zlib.error)


class Header(NamedTuple):
    release: str
    made_at: str
    secret_key: str
    migrations: list[str]  # as "app.name"
    columns: dict[str, list[str]]  # by table
    last_ids: dict[str, int]  # by table


class Piece(NamedTuple):
    """Some of a table's rows, in the text format of Postgres's COPY."""

    table: str
    content: bytes


def write(file: IO[bytes], header: Header, pieces: Iterable[Piece]) -> None:
    digest = sha256()
    with gzip.GzipFile("", "wb", COMPRESSION, file, mtime=0) as packed:

        def put(content: bytes) -> None:
            digest.update(content)
            packed.write(content)

        put(b"%s%d\n" % (MAGIC, FORMAT) + _line(header._asdict()))
        for table, content in pieces:
            for start in range(0, len(content), PIECE):
                part = content[start : start + PIECE]
                put(_line({"table": table, "bytes": len(part)}) + part)
        put(_line({"sha256": digest.hexdigest()}))


def _line(fields: dict[str, Any]) -> bytes:
    return orjson.dumps(fields, option=orjson.OPT_APPEND_NEWLINE)


def is_backup(path: Path) -> bool:
    with suppress(*UNPACKING_ERRORS), gzip.open(path) as file:
        return file.read(len(MAGIC)) == MAGIC
    return False


def key_of(path: Path) -> str | None:
    """The secret key, which tells one club's backups from another's. None if it cannot be read."""
    with suppress(CommandError), path.open("rb") as file:
        return BackupReader(file, str(path)).header.secret_key
    return None


class BackupReader:
    """Reads the header at once. Nothing that it gave is to be believed until `pieces` has come to its end."""

    def __init__(self, file: IO[bytes], name: str) -> None:
        file.seek(0)
        self.unpacked, self.name, self.digest = gzip.GzipFile(fileobj=file, mode="rb"), name, sha256()
        self._check_format(file)
        fields = self._read_json()
        if fields.keys() != set(Header._fields) or not _is_well_typed(header := Header(**fields)):
            raise self.damaged("its header is not as Yonder writes it")
        self.header = header

    def pieces(self) -> Iterator[Piece]:
        while True:
            expected = self.digest.hexdigest()
            fields = self._read_json()
            if "sha256" in fields:
                break
            table, size = fields.get("table"), fields.get("bytes")
            is_listed = isinstance(table, str) and table in self.header.columns
            if not is_listed or type(size) is not int or not 0 < size <= PIECE:
                raise self.damaged("a piece has no proper table and size")
            yield Piece(str(table), self._read(size))
        if fields["sha256"] != expected:
            raise self.damaged("its checksum does not match")
        if self._read(1):
            raise self.damaged("something follows its end")

    def damaged(self, how: str) -> CommandError:
        return CommandError(f"{self.name} is damaged: {how}. Nothing was restored.")

    def _check_format(self, file: IO[bytes]) -> None:
        opening = file.read(len(MAGIC))
        file.seek(0)
        if opening == MAGIC:
            raise CommandError(f"{self.name} has been unpacked. Pack it again with gzip.")
        line = self._read_line() if opening.startswith(b"\x1f\x8b") else b""
        if not line.startswith(MAGIC):
            raise CommandError(f"{self.name} is not a file that `yonder backup` wrote.")
        number = line.removeprefix(MAGIC).removesuffix(b"\n")
        if not number.isdigit() or len(number) > 9:
            raise self.damaged("its first line was changed")
        if int(number) > FORMAT:
            raise CommandError(
                f"{self.name} is in format {int(number)}, of a newer release. Upgrade Yonder first."
            )

    def _read_json(self) -> dict[str, Any]:
        if not (line := self._read_line()):
            raise self.damaged("it is cut short")
        with suppress(orjson.JSONDecodeError):
            if isinstance(fields := orjson.loads(line), dict):
                return fields
        raise self.damaged("a line of it cannot be read")

    def _read_line(self) -> bytes:
        with self._unpacking():
            self.digest.update(line := self.unpacked.readline(PIECE))
        return line

    def _read(self, size: int) -> bytes:
        with self._unpacking():
            self.digest.update(content := self.unpacked.read(size))
        return content

    @contextmanager
    def _unpacking(self) -> Iterator[None]:
        try:
            yield
        except EOFError:
            raise self.damaged("it is cut short") from None
        except UNPACKING_ERRORS:
            raise self.damaged("it cannot be unpacked") from None


def _is_well_typed(header: Header) -> bool:
    def are_words(words: object) -> bool:
        return isinstance(words, list) and all(isinstance(one, str) and one.isprintable() for one in words)

    return (
        are_words([header.release, header.made_at])
        and isinstance(header.secret_key, str)
        and bool(header.secret_key)
        and "\0" not in header.secret_key
        and are_words(header.migrations)
        and isinstance(header.columns, dict)
        and all(map(are_words, header.columns.values()))
        and isinstance(header.last_ids, dict)
        and all(type(last) is int for last in header.last_ids.values())
    )
