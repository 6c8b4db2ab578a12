"""The games of a file, one at a time, whichever format it is in."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, islice
from typing import BinaryIO, NamedTuple

from records.formats import json_reading, json_record
from records.formats.choices import Assumed, Choices
from records.formats.pgn import languages, tokens
from records.formats.record import Fault, Record, Unreadable
from records.formats.text import lines_of

JSON = re.compile(r'\A\s*(\[\s*)?\{\s*"[^"]*"\s*:|^\{\s*"format":\s*"yonder-', re.MULTILINE)
LINES_TO_TELL_BY = 50


class FileEntry(NamedTuple):
    number: int
    line: int
    read: Callable[[], Record]  # does the slow part, and raises Fault


def games_in(
    file: BinaryIO, choices: Choices | None = None, assumed: Assumed | None = None
) -> Iterator[FileEntry]:
    """Fills in `assumed` as the games are read. Raises Unreadable."""
    choices, assumed = choices or Choices(), assumed or Assumed()
    rest = lines_of(file, choices.encoding, assumed)
    first = list(islice(rest, LINES_TO_TELL_BY))
    lines, number = chain(first, rest), 0
    if JSON.search("".join(line[:1000] for line in first)):
        assumed.format = "json"
        for number, (line, fields) in enumerate(json_record.split(lines), start=1):
            read = (
                partial(_refuse, fields)
                if isinstance(fields, Fault)
                else partial(json_reading.read, fields, line)
            )
            yield FileEntry(number, line, read)
    else:
        for number, (game, clues) in enumerate(languages.with_clues(tokens.split(lines)), start=1):
            assumed.format = "pgn"
            yield FileEntry(number, game.line, partial(languages.read, game, clues, choices.letters, assumed))
    if not number:
        raise Unreadable("It holds no games. Yonder reads PGN, BPGN and its own JSON records.")


def _refuse(fault: Fault) -> Record:
    raise fault
