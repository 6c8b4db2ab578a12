"""Word games never open a dictionary. A word is a claim, and waits for the referee's verdict."""

import re
from collections.abc import Sequence
from typing import Final, NamedTuple

from games.core.errors import IllegalMove

VALID: Final = "valid"
INVALID: Final = "invalid"
VERDICTS = (VALID, INVALID)
END: Final = "end"  # the referee closes the game to new claims
MOST_PENDING = 3  # for each seat


class Claim(NamedTuple):
    seat: int
    move: str
    words: tuple[str, ...]  # all must be in the dictionary: the word itself, then any that cross it

    def why_refused(self, unknown: Sequence[str]) -> str:
        """A sentence for the claimant, given the words that the dictionary lacks."""
        word = unknown[0] if unknown else self.words[0]
        crossing = "" if word == self.words[0] else "The crossing word "
        return f"{crossing}{word.upper()} is not in the dictionary."


def read_word(text: str, shortest: int) -> str:
    word = text.strip()
    if not re.fullmatch("[A-Za-z]*", word):
        raise IllegalMove("A word has only the letters A to Z.")
    if len(word) < shortest:
        raise IllegalMove(f"That is too short: a word needs {shortest} letters.")
    return word.lower()


def queued(pending: tuple[Claim, ...], claim: Claim) -> tuple[Claim, ...]:
    if sum(other.seat == claim.seat for other in pending) >= MOST_PENDING:
        raise IllegalMove(f"{MOST_PENDING} of your words are still being checked. Wait for one of them.")
    return (*pending, claim)


def oldest(pending: Sequence[Claim], verdict: str) -> Claim:
    """The claim that a move of the referee answers."""
    if verdict not in VERDICTS:
        raise IllegalMove("The referee cannot play that now.")
    if not pending:
        raise IllegalMove("No word is waiting for a verdict.")
    return pending[0]
