"""The lines of a text file, however it was saved. Each ends with a plain line feed."""

import io
import json
from collections.abc import Iterator
from typing import BinaryIO

from bs4.dammit import UnicodeDammit

from records.formats.record import Unreadable

LONGEST_LINE = 50 << 20
NOT_TEXT = {
    b"PK\3\4": "a ZIP archive",
    b"\x1f\x8b": "a gzip archive",
    b"BZh9": "a bzip2 archive",
    b"\x28\xb5\x2f\xfd": "a Zstandard archive",
    b"%PDF-": "a PDF",
    b"{\\rtf": "rich text",
    b"\xd0\xcf\x11\xe0": "an Office document",
}
# Latin-1 takes any bytes, so the library never goes on to a statistical guess.
ENCODINGS = ["utf-8", "windows-1252", "latin-1"]
STRAYS = {0: None, 0x1A: None, 0xFEFF: None}  # such as the marks between files that were joined


def lines_of(file: BinaryIO) -> Iterator[str]:
    """Each line is decoded by itself, as joined files mix encodings. Raises Unreadable."""
    text = _as_unicode(file)
    while line := text.readline(LONGEST_LINE + 1):
        saved = line.encode(errors="surrogateescape")
        if len(saved) > LONGEST_LINE:
            raise Unreadable(f"It has a line of more than {LONGEST_LINE >> 20} MB.")
        if not line.isascii() or "\0" in line or "\x1a" in line:
            line = str(UnicodeDammit(saved, ENCODINGS).unicode_markup).translate(STRAYS)
        yield line


def _as_unicode(file: BinaryIO) -> io.TextIOWrapper:
    """Line ends can only be found once UTF-16 is told from UTF-8. Bytes that are not UTF-8 are kept."""
    stream = io.BufferedReader(file)  # type: ignore[type-var]
    start = stream.peek()
    for mark, kind in NOT_TEXT.items():
        if start.startswith(mark):
            raise Unreadable(f"It is {kind}, not plain text. Unpack it, or save it as text.")
    encoding = json.detect_encoding(start)
    return io.TextIOWrapper(
        stream, encoding, "surrogateescape" if encoding.startswith("utf-8") else "replace"
    )
