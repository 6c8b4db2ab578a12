"""The lines of a text file, however it was saved. Each ends with a plain line feed."""

import codecs
import io
import json
import re
from collections.abc import Iterator
from typing import BinaryIO

from records.formats.choices import Assumed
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
NOT_FOR_FILES = {"idna", "punycode", "unicode-escape", "raw-unicode-escape", "charmap"}  # Python has these
UNDECODED = re.compile("[\ud800-\udfff]")


def checked_encoding(name: str) -> str:
    """Python's own name for it. Raises ValueError."""
    try:
        "a".encode(name)  # which refuses codecs that are not for text, such as zip
        known = codecs.lookup(name).name
    except (LookupError, ValueError):
        known = ""
    if not known or known in NOT_FOR_FILES:
        raise ValueError(f"There is no encoding called {name[:40]!r}. Some are utf-8, cp1250 and cp1251.")
    return known


def lines_of(file: BinaryIO, encoding: str = "", assumed: Assumed | None = None) -> Iterator[str]:
    """Without an encoding, each line is decoded by itself, as joined files mix them. Raises Unreadable."""
    text, assumed = _as_unicode(file, encoding), assumed or Assumed()
    assumed.encoding = assumed.encoding or text.encoding.removesuffix("-sig")
    number = 0
    try:
        while line := text.readline(LONGEST_LINE + 1):
            number += 1
            if encoding and UNDECODED.search(line):
                raise Unreadable(f"Line {number} is not in the encoding {text.encoding}. Name another.")
            saved = line.encode(errors="surrogateescape")
            if len(saved) > LONGEST_LINE:
                raise Unreadable(f"It has a line of more than {LONGEST_LINE >> 20} MB.")
            if not line.isascii() or "\0" in line or "\x1a" in line:
                line = _decoded(saved, assumed).translate(STRAYS)
            yield line
    except UnicodeError:
        raise Unreadable(f"It is not in the encoding {text.encoding}. Name another.") from None


def _decoded(saved: bytes, assumed: Assumed) -> str:
    from bs4.dammit import UnicodeDammit  # slow to import, and most processes read no file

    found = UnicodeDammit(saved, ENCODINGS)
    if found.original_encoding != "utf-8" and not assumed.is_encoding_guessed:
        assumed.encoding, assumed.is_encoding_guessed = str(found.original_encoding), True
    return str(found.unicode_markup)


def _as_unicode(file: BinaryIO, named: str) -> io.TextIOWrapper:
    """Line ends can only be found once UTF-16 is told from UTF-8. Bytes that do not decode are kept."""
    stream = io.BufferedReader(file)  # type: ignore[type-var]
    start = stream.peek()
    for mark, kind in NOT_TEXT.items():
        if start.startswith(mark):
            raise Unreadable(f"It is {kind}, not plain text. Unpack it, or save it as text.")
    encoding = json.detect_encoding(start)
    if named and encoding == "utf-8":  # as in a browser, a byte order mark counts for more than a name
        return io.TextIOWrapper(stream, named, "surrogateescape")
    return io.TextIOWrapper(
        stream, encoding, "surrogateescape" if encoding.startswith("utf-8") else "replace"
    )
