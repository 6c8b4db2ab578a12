import time
from collections import defaultdict
from functools import cache
from itertools import chain
from random import Random
from string import ascii_lowercase

from games.core.strategy import Instinct
from games.word_thief.rules import State, WordThief
from games.words.vocabulary import vocabulary

# By level
SECONDS = {1: 10, 2: 8, 3: 6, 4: 4, 5: 2.5}
MOST_FROM_POOL = {1: 1, 2: 2, 3: 3, 4: 5, 5: 30}  # letters beyond the shortest word
MOST_ADDED = {1: 0, 2: 1, 3: 2, 4: 3, 5: 30}  # in a steal
USUAL_FLIP = 4
RAREST_FIRST = "qjxzwkvfybhgmpudclotnraise"

# A number holds six bits of count for each letter. If a subtraction leaves every top bit set, none ran short.
UNITS = {letter: 1 << 6 * n for n, letter in enumerate(ascii_lowercase)}
GUARDS = sum(unit << 5 for unit in UNITS.values())


def tally(letters: str) -> int:
    return sum(map(UNITS.__getitem__, letters))


@cache
def tallies(level: int) -> dict[int, dict[str, list[tuple[int, str]]]]:
    """By each word's length and its two rarest letters, so that few words need a look."""
    found: dict[int, dict[str, list[tuple[int, str]]]] = defaultdict(lambda: defaultdict(list))
    for word in vocabulary(level):
        found[len(word)]["".join(sorted(set(word), key=RAREST_FIRST.index)[:2])].append((tally(word), word))
    return found


def makes(level: int, length: int, pool: str, old: str) -> list[str]:
    """The words of one length that use all of the old word, and take the rest from the pool."""
    kept, supply = tally(old), tally(pool + old) | GUARDS
    letters = set(pool + old)
    likely = (entries for rarest, entries in tallies(level)[length].items() if letters.issuperset(rarest))
    fitting = (entry for entry in chain.from_iterable(likely) if (supply - entry[0]) & GUARDS == GUARDS)
    return [
        word
        for counts, word in fitting
        if ((counts | GUARDS) - kept) & GUARDS == GUARDS and not (old and old in word)
    ]


class WordThiefStrategy(Instinct[WordThief, State]):
    good_lead = 310
    good_lead_among_many = 480

    def pause(self, level: int) -> float:
        """It hurries where the tiles come fast."""
        flip: int = self.game.options["flip_seconds"]
        return SECONDS[level] * max(0.5, min(1, flip / USUAL_FLIP))

    def choose(self, state: State, seat: int, level: int, deadline: float, rng: Random) -> str | None:
        if any(claim.seat == seat for claim in state.pending):
            return None
        shortest, size = self.game.options["min_length"], min(len(state.pool), 15)
        # What each kind of word would gain: its letters, and as many again for those that an opponent loses.
        plans = [
            (length, length, "")
            for length in range(shortest, min(size, shortest + MOST_FROM_POOL[level]) + 1)
        ]
        plans += [
            (added + (0 if owner == seat else 2 * len(old)), len(old) + added, old)
            for owner, bank in enumerate(state.banks)
            for old in bank
            for added in range(1, min(size, MOST_ADDED[level]) + 1)
        ]
        rng.shuffle(plans)
        for _, length, old in sorted(plans, key=lambda plan: -plan[0]):
            # Short of time, it still looks at the pool.
            if (not old or time.monotonic() < deadline) and (words := makes(level, length, state.pool, old)):
                return rng.choice(words) + (f"<{old}" if old else "")
        return None
