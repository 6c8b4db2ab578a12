"""The lines of a text file, however it was saved. Each ends with a plain line feed."""

import codecs
import io
from collections.abc import Iterator
from typing import BinaryIO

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
STRAYS = {0: None, 0x1A: None, 0xFEFF: None}  # such as the marks between files that were joined


def lines_of(file: BinaryIO) -> Iterator[str]:
    stream = io.BufferedReader(file)  # type: ignore[type-var]
    wide = _wide_encoding(stream.peek(512)[:512])
    # Latin-1 keeps the bytes, so that each line can be decoded in its own way.
    text = io.TextIOWrapper(stream, wide or "latin-1", errors="replace")
    while line := text.readline(LONGEST_LINE + 1):
        if len(line) > LONGEST_LINE:
            raise Unreadable(f"It has a line of more than {LONGEST_LINE >> 20} MB.")
        if not line.isascii() or "\0" in line or "\x1a" in line:
            line = (line if wide else _decode(line.encode("latin-1"))).translate(STRAYS)
        yield line


def _wide_encoding(start: bytes) -> str | None:
    for mark, kind in NOT_TEXT.items():
        if start.startswith(mark):
            raise Unreadable(f"It is {kind}, not plain text. Unpack it, or save it as text.")
    if start.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    for encoding, high_bytes in ("utf-16-le", start[1::2]), ("utf-16-be", start[::2]):
        if 2 * high_bytes.count(0) > len(high_bytes):
            return encoding
    return None


def _decode(line: bytes) -> str:
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode("cp1252", errors="replace")
