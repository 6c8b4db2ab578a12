"""The JSON record: one match a line. docs/record.md is its description."""

import codecs
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from typing import Any

import orjson

from records import disclosure
from records.log import Log
from records.match.events import Event, stamp, to_time

FORMAT = "yonder-record/1"
ENVELOPE = ("seq", "kind", "actor", "at", "hash")
SPACE = re.compile(r"\s*")


class Unreadable(ValueError):
    pass


def write(match_id: str, log: Log, seed: bytes, players: Sequence[str | None]) -> bytes:
    match = log.match
    record = {
        "format": FORMAT,
        "id": match_id,
        "game": match.game.slug,
        "options": match.game.options,
        "players": players,
        "status": match.status,
        "outcome": match.outcome,
        "seed": disclosure.seed(log, seed),
        "head": match.event.hash,
        "events": [step.event.as_json() for step in log.history],
        "notes": [],
    }
    return orjson.dumps(record, option=orjson.OPT_APPEND_NEWLINE)


def read(content: bytes) -> Iterator[dict[str, Any]]:
    """The records of a file, also after an editor has indented it, re-encoded it or made it one array."""
    text, decoder, offset = _decode(content), json.JSONDecoder(), 0
    while (space := SPACE.match(text, offset)) and (start := space.end()) < len(text):
        try:
            value, offset = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            raise Unreadable(f"Line {error.lineno} is not JSON: {error.msg}.") from None
        except (RecursionError, ValueError):
            raise Unreadable("The JSON is nested too deeply, or holds too long a number.") from None
        for record in value if isinstance(value, list) else [value]:
            if not isinstance(record, dict) or record.get("format") != FORMAT:
                line = text.count("\n", 0, start) + 1
                raise Unreadable(f'Line {line} is not a record: its "format" must be "{FORMAT}".')
            yield record


def _decode(content: bytes) -> str:
    try:
        return content.decode(json.detect_encoding(content)).replace(codecs.BOM_UTF8.decode(), "")
    except UnicodeDecodeError:
        # Only names can be affected: all that is hashed is ASCII.
        return content.decode("cp1252", errors="replace")


def read_event(fields: Mapping[str, Any]) -> Event:
    if missing := [name for name in ENVELOPE if name not in fields]:
        raise Unreadable(f"it has no {missing[0]!r}")
    try:
        at = to_time(datetime.fromisoformat(fields["at"]))
    except (TypeError, ValueError):
        at = None
    if at is None or stamp(at) != fields["at"]:
        raise Unreadable("its time is not written like 2026-01-31T18:05:09.250Z")
    data = {name: value for name, value in fields.items() if name not in ENVELOPE}
    return Event(fields["seq"], fields["kind"], fields["actor"], data, at, fields["hash"])
