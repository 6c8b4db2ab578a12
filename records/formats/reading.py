"""The games of a file, one at a time, whichever format it is in."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, islice
from typing import BinaryIO, NamedTuple

from records.formats import json_reading, json_record
from records.formats.pgn import reading as pgn_reading
from records.formats.pgn import tokens
from records.formats.record import Fault, Record, Unreadable
from records.formats.text import lines_of

JSON = re.compile(r'\A\s*(\[\s*)?\{\s*"[^"]*"\s*:|^\{\s*"format":\s*"yonder-', re.MULTILINE)
LINES_TO_TELL_BY = 50


class FileEntry(NamedTuple):
    number: int
    line: int
    read: Callable[[], Record]  # does the slow part, and raises Fault


def games_in(file: BinaryIO) -> Iterator[FileEntry]:
    """Raises Unreadable."""
    rest = lines_of(file)
    first = list(islice(rest, LINES_TO_TELL_BY))
    lines, number = chain(first, rest), 0
    if JSON.search("".join(line[:1000] for line in first)):
        for number, (line, fields) in enumerate(json_record.split(lines), start=1):
            read = (
                partial(_refuse, fields)
                if isinstance(fields, Fault)
                else partial(json_reading.read, fields, line)
            )
            yield FileEntry(number, line, read)
    else:
        for number, game in enumerate(tokens.split(lines), start=1):
            yield FileEntry(number, game.line, partial(pgn_reading.read, game))
    if not number:
        raise Unreadable("It holds no games. Yonder reads PGN, BPGN and its own JSON records.")


def _refuse(fault: Fault) -> Record:
    raise fault
