"""The words that bots know: the commonest ones at low levels, and never an offensive one."""

import codecs
from functools import cache

from games.words import FOLDER, all_words, is_word

# By level, how far down the list of English words by frequency it knows. The top level knows them all.
COMMONEST = {1: 2_500, 2: 6_000, 3: 14_000, 4: 28_000}
EVERY_WORD = 5  # that level


@cache
def unspoken() -> frozenset[str]:
    """Slurs, obscenities, and words that do not suit a class of children.

    The file is in ROT13, so that nobody reads it by accident."""
    return frozenset(codecs.decode((FOLDER / "unspoken.txt").read_text(), "rot13").split())


@cache
def vocabulary(level: int) -> list[str]:
    """Sorted."""
    if level not in COMMONEST:
        return [word for word in all_words() if word not in unspoken()]
    from wordfreq import top_n_list  # slow to import, and only bots need it

    return sorted(set(filter(is_word, top_n_list("en", COMMONEST[level], "small"))) - unspoken())
