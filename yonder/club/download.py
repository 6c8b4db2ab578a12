"""A member's data as a ZIP file, written while it is sent."""

import io
from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import orjson
from django.db.models import Q, QuerySet
from django.http import StreamingHttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header

from games import catalog
from records import disclosure
from records.models import Match
from records.seating import read_table
from yonder.accounts.actions.checks import check_member
from yonder.accounts.models import User
from yonder.accounts.user_relations import relations
from yonder.play.queries import lists
from yonder.study import access, exports
from yonder.study.models import Study
from yonder.study.queries.readings import read_chapters
from yonder.web import limits

ACCOUNT = (
    "username",
    "email",
    "new_email",
    "former_names",
    "date_joined",
    "last_login",
    "is_organiser",
    "is_staff",
)
BATCH = 500
CHUNK = 64 << 10

File = tuple[str, Iterable[bytes]]


def response(user: User) -> StreamingHttpResponse:
    check_member(user, "Sign up to download your data.")
    limits.DOWNLOADS.hit(user.pk)
    headers = {
        "Content-Type": "application/zip",
        "Content-Disposition": content_disposition_header(True, f"{user.username}-data.zip") or "",
        "Cache-Control": "no-store",
    }
    return StreamingHttpResponse(exports.streamed(_zipped(_files(user))), headers=headers)


def _files(user: User) -> Iterator[File]:
    yield "account.json", [_line({column: getattr(user, column) for column in ACCOUNT})]
    for relation in relations():
        if relation.file and (rows := relation.of(user)).exists():
            yield (
                f"{relation.file}.jsonl",
                map(_line, _in_batches(rows, relation.columns, relation.properties)),
            )
    still_secret: list[str] = []
    yield "matches.jsonl", _records(user, still_secret)
    for match_id in still_secret:
        yield f"in-play/{match_id}.jsonl", _as_seen(user, match_id)
    for study in Study.objects.filter(owner=user):
        readings = read_chapters(access.Visit(study, user.pk, may_edit=True))
        chapters = (
            exports.write(reading, "json", True)
            for reading in readings
            if disclosure.is_open(reading.table.log)
        )
        yield f"studies/{study.pk}.jsonl", chapters


def _records(user: User, still_secret: list[str]) -> Iterator[bytes]:
    """Adds to `still_secret` those that have no record yet. One of a missing game is only among the seats."""
    own = Match.objects.filter(Q(creator=user) | Q(lists.has_seat(user=user)), game__in=catalog.slugs())
    for row in _in_batches(own, "id"):
        table = read_table(row["id"])
        if disclosure.is_open(table.log):
            yield exports.write(access.Reading(user.pk, table), "json", with_notes=True)
        else:
            still_secret.append(table.id)


def _as_seen(user: User, match_id: str) -> Iterator[bytes]:
    table = read_table(match_id)
    seat = next(iter(table.seats_of(user.pk)), None)
    return (_line(disclosure.event(table.log, seq, seat)) for seq in range(1, table.log.seq + 1))


def _in_batches(
    rows: QuerySet[Any], columns: str, properties: Sequence[tuple[str, str]] = ()
) -> Iterator[dict[str, Any]]:
    """No cursor would do, as the connection is given back between chunks."""
    later, keys = Q(), columns.replace("__", "_").split()
    while batch := list(rows.filter(later).order_by("pk").values_list("pk", *columns.split())[:BATCH]):
        whole = rows.in_bulk([row[0] for row in batch]) if properties else {}
        for pk, *values in batch:
            more = {key: attrgetter(attribute)(whole[pk]) for key, attribute in properties if pk in whole}
            yield dict(zip(keys, values, strict=True)) | more
        later = Q(pk__gt=batch[-1][0])


def _line(value: object) -> bytes:
    return orjson.dumps(value, default=str, option=orjson.OPT_APPEND_NEWLINE | orjson.OPT_UTC_Z)


class _Pipe(io.RawIOBase):
    """It cannot seek, so `ZipFile` never goes back to what has been sent."""

    def __init__(self) -> None:
        self.unsent = bytearray()

    def write(self, data: Any) -> int:
        self.unsent += data
        return len(data)

    def drain(self) -> bytes:
        chunk, self.unsent = bytes(self.unsent), bytearray()
        return chunk


def _zipped(files: Iterable[File]) -> Iterator[bytes]:
    pipe = _Pipe()
    with ZipFile(pipe, "w") as archive:
        for name, lines in files:
            entry = ZipInfo(name, timezone.now().timetuple()[:6])
            entry.compress_type = ZIP_DEFLATED
            with archive.open(entry, "w") as file:
                for line in lines:
                    file.write(line)
                    if len(pipe.unsent) >= CHUNK:
                        yield pipe.drain()
    yield pipe.drain()
