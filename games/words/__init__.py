"""The dictionary: ENABLE, a public-domain list by Alan Beale and M. Cooper, and some newer words."""

import gzip
from bisect import bisect_left
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent


@cache
def all_words() -> list[str]:
    """Sorted, and in lower case."""
    enable = gzip.decompress((FOLDER / "enable.txt.gz").read_bytes()).decode().split()
    return sorted({*enable, *(FOLDER / "newer.txt").read_text().split()})


def is_word(text: str) -> bool:
    words, word = all_words(), text.strip().lower()
    index = bisect_left(words, word)
    return index < len(words) and words[index] == word
