"""A club's own dictionary, named by YONDER_WORDS."""

import codecs
import re
from pathlib import Path

from yonder.local.trouble import Trouble

LARGEST = 20 << 20  # bytes
WORD = re.compile(r'\s*"?([A-Za-z]{2,})"?\s*(?:[\s,;]|$)')


def read(path: Path) -> list[str]:
    """The first word of each line. Lines that start with anything but a word of A to Z are left out."""
    try:
        with path.open("rb") as file:
            content = file.read(LARGEST + 1)
    except OSError as error:
        raise Trouble(f"The word list {path} cannot be read: {error.strerror}.") from None
    if len(content) > LARGEST:
        raise Trouble(f"The word list {path} is larger than {LARGEST >> 20} MB.")
    is_wide = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    lines = content.decode("utf-16" if is_wide else "utf-8-sig", errors="replace").splitlines()
    words = [found[1].lower() for line in lines if (found := WORD.match(line))]
    if not words or 2 * len(words) < sum(bool(line.strip()) for line in lines):
        raise Trouble(f"{path} is not a word list: it must be plain text, with one word a line.")
    return words
