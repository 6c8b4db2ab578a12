"""The dictionary: ENABLE, a public-domain list by Alan Beale and M. Cooper, and some newer words.

Only the referee's task, the bots and the list of missed words open it. The rules never do.
"""

import gzip
from bisect import bisect_left
from collections.abc import Sequence
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent
_own: list[str] = []


def use(words: Sequence[str]) -> None:
    """Replaces the dictionary for this process. Call it before any word game is played."""
    _own[:] = sorted(set(words))


@cache
def _standard() -> list[str]:
    enable = gzip.decompress((FOLDER / "enable.txt.gz").read_bytes()).decode().split()
    return sorted([*enable, *set((FOLDER / "newer.txt").read_text().split()).difference(enable)])


def all_words() -> list[str]:
    """Sorted, and in lower case."""
    return _own or _standard()


def first_from(words: Sequence[str], prefix: str) -> str:
    """The first of the sorted words that begins with the prefix, or ""."""
    index = bisect_left(words, prefix)
    return words[index] if index < len(words) and words[index].startswith(prefix) else ""


def is_word(text: str) -> bool:
    word = text.strip().lower()
    return bool(word) and first_from(all_words(), word) == word
