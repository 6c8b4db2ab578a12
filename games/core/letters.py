"""The letters that different languages write for king, queen, rook, bishop and knight."""

import re
from collections.abc import Iterable
from functools import lru_cache

ENGLISH = "KQRBN"
LANGUAGES = {
    ENGLISH: "English",
    "KDTLS": "German or Scandinavian",
    "RDTFC": "French",
    "RDTAC": "Spanish or Italian",
    "KDTLP": "Dutch",
    "RDTBC": "Portuguese",
    "KHWGS": "Polish",
    "KDVSJ": "Czech or Slovak",
    "KVBFH": "Hungarian",
    "RDTNC": "Romanian",
    "KDTLR": "Finnish",
    "KDHBR": "Icelandic",
    "ŞVKFA": "Turkish",
    "КрФЛСК": "Russian",
    "КрФТСК": "Ukrainian",
    "ЦДТОК": "Bulgarian",
}
PAWN = "P"  # which some English writers put before a pawn's move
# People who type Cyrillic mix in the Latin letters that look the same.
LOOKALIKES = {"К": ["K"], "С": ["C"], "Т": ["T"], "О": ["O"], "Кр": ["Kp", "Kр", "Кp"]}
CAPITAL = "[A-ZÀ-ÖØ-ÞĀ-ſЀ-Я]"
LETTER = rf"{CAPITAL}[pр]?"
FILE = "[a-hасе]"  # the last three are Cyrillic
TAKES = "[xх×:–—-]"
SQUARES = rf"{FILE}?[1-8]?{TAKES}?{FILE}[1-8]"
TO_LAST_RANK = rf"(?:{FILE}[27]?{TAKES}?)?{FILE}[18]"
# Its only group is the letter of the piece that moves, is dropped, or is promoted to.
NAMED_PIECE = re.compile(
    rf"^(?:(?={LETTER}(?:{SQUARES}|@))|{TO_LAST_RANK}[=/]? ?\(?)({LETTER})", re.MULTILINE
)


def checked(text: str) -> str:
    """Letters as a person gave them, in the form of those in LANGUAGES. Raises ValueError."""
    text = re.sub(r"[\s,]", "", text)
    letters = re.findall(LETTER, text := text.upper() if len(text) == len(ENGLISH) else text)
    if "".join(letters) != text or not len(letters) == len(set(letters)) == len(ENGLISH):
        raise ValueError(
            "Give five different letters, for king, queen, rook, bishop and knight, as in KDTLS."
        )
    return text


def named(letters: str) -> str:
    return f"{letters} ({LANGUAGES[letters]})" if letters in LANGUAGES else letters


@lru_cache(100)
def meanings(letters: str) -> dict[str, str]:
    """The English letter for each of these."""
    own = dict(zip(re.findall(LETTER, letters), ENGLISH, strict=True))
    alike = {other: meant for letter, meant in own.items() for other in LOOKALIKES.get(letter, ())}
    return {PAWN: PAWN} | alike | own


def used_in(moves: Iterable[str]) -> frozenset[str]:
    """A pawn's drop has a P in any language, so it tells nothing."""
    return frozenset(NAMED_PIECE.findall("\n".join(moves).replace(f"{PAWN}@", "@")))


def in_english(move: str, letters: str) -> str | None:
    """None if the move has a letter that is not among these."""
    if not (found := NAMED_PIECE.match(move)):
        return move
    meant = meanings(letters).get(found[1])
    return meant and move[: found.start(1)] + meant + move[found.end(1) :]
