"""A club's own dictionary, named by YONDER_WORDS."""

import re
from pathlib import Path

from records.formats.record import Unreadable
from records.formats.text import lines_of
from yonder.local.errors import CommandError

LARGEST = 20 << 20  # bytes
WORD = re.compile(r'\s*"?([A-Za-z]{2,})"?\s*(?:[\s,;]|$)')


def read(path: Path) -> list[str]:
    """The first word of each line. Lines that start with anything but a word of A to Z are left out."""
    try:
        if path.stat().st_size > LARGEST:
            raise CommandError(f"The word list {path} is larger than {LARGEST >> 20} MB.")
        with path.open("rb") as file:
            lines = list(lines_of(file))
    except OSError as error:
        raise CommandError(f"The word list {path} cannot be read: {error.strerror}.") from None
    except Unreadable:
        lines = []
    words = [found[1].lower() for line in lines if (found := WORD.match(line))]
    if not words or 2 * len(words) < sum(bool(line.strip()) for line in lines):
        raise CommandError(f"{path} is not a word list: it must be plain text, with one word a line.")
    return words
