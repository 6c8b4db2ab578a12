from collections.abc import Iterator
from itertools import chain

from games.word_thief.rules import State, WordThief
from games.word_thief.strategy import makes
from games.words.vocabulary import EVERY_WORD

MOST_TAKEN = 15  # from the pool


def find_words(game: WordThief, state: State) -> Iterator[str]:
    """One longest word from the pool, and one longest steal of each banked word."""
    for old in dict.fromkeys(["", *chain(*state.banks)]):
        lengths = range(len(old) + min(len(state.pool), MOST_TAKEN), len(old), -1)
        if word := next(
            (word for length in lengths for word in makes(EVERY_WORD, length, state.pool, old)), ""
        ):
            yield f"{word}<{old}" if old else word
