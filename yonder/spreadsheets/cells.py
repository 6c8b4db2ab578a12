"""A file's cells, row by row, whether it is text or a workbook."""

import csv
import io
import json
import re
import subprocess
import sys
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from records.formats.choices import Assumed
from records.formats.record import Unreadable
from records.formats.text import lines_of

MOST_LINES = 200_000  # with the empty ones
MOST_COLUMNS = 200
MOST_UNPACKED = 50 << 20
WORKBOOK_MEMORY, WORKBOOK_SECONDS = 512 << 20, 15
ZIP, OLD_OFFICE = b"PK\3\4", b"\xd0\xcf\x11\xe0"
NO_WORKBOOK = "It is not a workbook that can be read. Save it without a password, as .xlsx, .ods or CSV."
TOO_LONG = f"It has more than {MOST_LINES:,} lines."


class FileRow(NamedTuple):
    line: int
    cells: list[str]  # up to the last that is filled


class Worksheet(NamedTuple):
    name: str
    names: list[str]  # of all in its workbook
    rows: list[FileRow]


def is_workbook(content: bytes) -> bool:
    return content.startswith((ZIP, OLD_OFFICE))


def of_workbook(content: bytes, name: str) -> Worksheet:
    """Without a name, the first sheet that has anything in it."""
    if content.startswith(ZIP) and _unpacked_size(content) > MOST_UNPACKED:
        raise Unreadable(f"A workbook unpacks to at most {MOST_UNPACKED >> 20} MB. Save the sheet as CSV.")
    script = str(Path(__file__).with_name("workbook_process.py"))
    command = [sys.executable, "-P", script, name, *map(str, (WORKBOOK_MEMORY, MOST_LINES, MOST_UNPACKED))]
    try:
        done = subprocess.run(
            command, input=content, capture_output=True, timeout=WORKBOOK_SECONDS, check=True
        )
    except (subprocess.CalledProcessError, subprocess.TimeoutExpired):
        raise Unreadable(
            "The sheet is too large, or damaged. Delete any cells far from the table, or save it as CSV."
        ) from None
    if not (found := json.loads(done.stdout)):
        raise Unreadable(NO_WORKBOOK)
    if name and name != found["name"]:
        raise Unreadable(f"It has no sheet called {name!r}. It has {', '.join(found['names'][:10])}.")
    if found["height"] > MOST_LINES:
        raise Unreadable(TOO_LONG)
    return Worksheet(found["name"], found["names"], list(_filled(enumerate(found["rows"], start=1))))


def _unpacked_size(content: bytes) -> int:
    try:
        return sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(content)).infolist())
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        raise Unreadable(NO_WORKBOOK) from None


def text_lines(content: bytes, encoding: str, assumed: Assumed) -> list[str]:
    lines = list(islice(lines_of(io.BytesIO(content), encoding, assumed), MOST_LINES + 1))
    if len(lines) > MOST_LINES:
        raise Unreadable(TOO_LONG)
    if lines and re.fullmatch(r"sep=.\n", lines[0], re.IGNORECASE):
        lines[0] = "\n"
    if sum(line.count('"') for line in lines) % 2:
        for number, line in enumerate(lines, start=1):
            if line.count('"') % 2 and re.search(r'(^|[,;\t])"', line):
                raise Unreadable(f"Line {number}: a quote is never closed.")
    return lines


def of_text(lines: Sequence[str], delimiter: str) -> Iterator[FileRow]:
    return _filled(_split(lines, delimiter))


def _split(lines: Sequence[str], delimiter: str) -> Iterator[tuple[int, list[str]]]:
    reader, start = csv.reader(lines, delimiter=delimiter, skipinitialspace=True), 1
    try:
        for cells in reader:
            yield start, cells
            start = reader.line_num + 1
    except csv.Error:
        raise Unreadable(f"Line {start}: a cell is too long, or its quote is never closed.") from None


def _filled(rows: Iterable[tuple[int, list[str]]]) -> Iterator[FileRow]:
    for line, cells in rows:
        if any(cells[MOST_COLUMNS:]):
            raise Unreadable(f"Line {line}: a table has at most {MOST_COLUMNS} columns.")
        cells = [cell.strip() for cell in cells[:MOST_COLUMNS]]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield FileRow(line, cells)
