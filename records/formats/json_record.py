"""The JSON record: one match a line. docs/record.md is its description."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from typing import Any

import orjson

from games.core.transcript import Heading
from records.formats.record import Fault, Record
from records.match.events import LogEvent, stamp, to_time

FORMAT = "yonder-record/1"
ENVELOPE = ("seq", "kind", "actor", "at", "hash")
BETWEEN = re.compile(r"[\s,\[\]]*")  # records, which may also be the items of an array


def write(record: Record) -> bytes:
    fields = {
        "format": FORMAT,
        "id": record.id,
        "game": record.game.slug,
        "options": record.game.options,
        "players": record.players,
        "event": record.event,
        "imported": record.imported,
        "tags": record.tags,
        "chapter": record.chapter and _chapter(record.chapter),
        "status": record.status,
        "outcome": record.outcome,
        "seed": record.seed and record.seed.hex(),
        "head": record.events[-1].hash,
        "events": [event.as_json() for event in record.events],
        "notes": record.notes,
    }
    if record.ruling:
        fields["ruling"] = record.ruling._asdict()
    return orjson.dumps(fields, option=orjson.OPT_APPEND_NEWLINE)


def _chapter(chapter: Heading) -> dict[str, Any]:
    return {name: value for name, value in chapter._asdict().items() if value is not None}


def split(lines: Iterable[str]) -> Iterator[tuple[int, dict[str, Any] | Fault]]:
    """Each record with the line on which it starts, also if an editor has indented them or made one array."""
    rest = iter(lines)
    for number, line in enumerate(rest, start=1):
        is_indented = re.fullmatch(r'[\s\[]*[\[{]\s*("\w+":\s*"[^"]*",\s*)?', line)
        if is_indented or "{" in line:
            yield from _values(line + "".join(rest) if is_indented else line, number)


def _values(text: str, line: int) -> Iterator[tuple[int, dict[str, Any] | Fault]]:
    decoder, first, start, end = json.JSONDecoder(), line, 0, 0
    while (gap := BETWEEN.match(text, end)) and gap.end() < len(text):
        line, start = line + text.count("\n", start, gap.end()), gap.end()
        try:
            value, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            at = first + text.rstrip().count("\n", 0, error.pos)
            yield line, Fault(at, f"It is not JSON: {error.msg.removesuffix(' at').lower()}.")
            indent = text[text.rfind("\n", 0, start) + 1 : start]
            if not (
                following := re.compile(rf"^\}}?{re.escape(indent)}(?=\{{)", re.MULTILINE).search(
                    text, start + 1
                )
            ):
                return
            end = following.end()
            continue
        except (RecursionError, ValueError):
            yield line, Fault(line, "The JSON is nested too deeply, or holds too long a number.")
            return
        is_record = isinstance(value, dict) and value.get("format") == FORMAT
        yield (
            line,
            value if is_record else Fault(line, f'It is not a record: its "format" must be "{FORMAT}".'),
        )


def read_event(fields: Mapping[str, Any]) -> LogEvent:
    if missing := [name for name in ENVELOPE if name not in fields]:
        raise ValueError(f"it has no {missing[0]!r}")
    try:
        at = to_time(datetime.fromisoformat(fields["at"]))
    except (TypeError, ValueError):
        at = None
    if at is None or stamp(at) != fields["at"]:
        raise ValueError("its time is not written like 2026-01-31T18:05:09.250Z")
    if type(fields["seq"]) is not int or type(fields["actor"]) not in (int, str, type(None)):
        raise TypeError
    if not re.fullmatch("[0-9a-f]{64}", fields["hash"]):
        raise ValueError("its hash is not 64 hexadecimal digits")
    data = {name: value for name, value in fields.items() if name not in ENVELOPE}
    return LogEvent(fields["seq"], fields["kind"], fields["actor"], data, at, fields["hash"])
