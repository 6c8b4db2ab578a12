"""Works out which piece letters each game is written in, from its moves and from the games around it."""

import math
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from games.core import letters
from games.core.letters import ENGLISH, LANGUAGES, PAWN
from records.formats.choices import Assumed
from records.formats.pgn import reading, tags
from records.formats.pgn.tokens import WrittenGame
from records.formats.record import Fault, Record

GAMES_TO_TELL_BY, TOKENS_TO_TELL_BY = 20, 20_000
ASK = "Name the file's letters with --letters, or in the import's field for letters."


class Clues(NamedTuple):
    used: frozenset[str]  # the piece letters in one game's moves
    likely: list[str]  # the languages that have those, and those of the games around it


def with_clues(games: Iterator[WrittenGame]) -> Iterator[tuple[WrittenGame, Clues]]:
    """Plays no moves, so an import that is resumed finds the same clues."""
    first, likely = _look_ahead(games)
    for game in chain(first, games):
        used = _used_in(game)
        # Where files were joined, the language may change.
        fitting = _having(used, likely) or _having(used, LANGUAGES)
        likely = fitting or likely
        yield game, Clues(used, fitting)


def _look_ahead(games: Iterator[WrittenGame]) -> tuple[list[WrittenGame], list[str]]:
    """The first game may have too few pieces to tell by."""
    first, likely, size = [], list(LANGUAGES), 0
    for game in games:
        first.append(game)
        size += len(game.tokens)
        likely = _having(_used_in(game), likely) or likely
        if len(likely) == 1 or len(first) == GAMES_TO_TELL_BY or size > TOKENS_TO_TELL_BY:
            break
    return first, likely


def _used_in(game: WrittenGame) -> frozenset[str]:
    try:
        if not tags.scoresheets()[tags.slug_of(game.tags)].has_piece_letters:
            return frozenset()
    except ValueError:  # an unknown variant, which reading it will report
        return frozenset()
    return letters.used_in([text for kind, text, _ in game.tokens if kind == "move"])


def _having(used: frozenset[str], languages: Iterable[str]) -> list[str]:
    return [one for one in languages if used <= letters.meanings(one).keys()]


def read(game: WrittenGame, clues: Clues, chosen: str, assumed: Assumed) -> Record:
    """Raises Fault."""
    if game.fault or not clues.used:
        return reading.read(game, chosen)
    if chosen:
        language, record = chosen, reading.read(game, chosen)
    else:
        language, record = _work_out(game, clues, assumed)
    if language not in assumed.letters:
        assumed.letters.append(language)
    return record


def _work_out(game: WrittenGame, clues: Clues, assumed: Assumed) -> tuple[str, Record]:
    tries = {one: _attempt(game, one) for one in _distinct(clues.used, clues.likely) or [ENGLISH]}
    legal = {one: found for one, found in tries.items() if isinstance(found, Record)}
    # English comes first. But Pf3 is as likely a Dutch knight's move as an English pawn's.
    if (english := tries.get(ENGLISH)) and (PAWN not in clues.used or len(tries) == 1):
        if isinstance(english, Fault):
            raise _advised(english, _doubt_about_english(game, clues.used))
        assumed.are_letters_guessed |= len(legal) > 1
        return ENGLISH, english
    if len(legal) > 1:
        choices = " and with ".join(map(letters.named, legal))
        raise Fault(game.line, f"Its moves are legal with the piece letters {choices}. {ASK}")
    if legal:
        return legal.popitem()
    faults = {one: found for one, found in tries.items() if isinstance(found, Fault)}
    language = max(faults, key=lambda one: _reach(faults[one]))
    raise _advised(faults[language], f"It was read with the piece letters {letters.named(language)}.")


def _distinct(used: frozenset[str], languages: list[str]) -> list[str]:
    """The first of each group of languages that agree on these letters."""
    firsts: dict[tuple[str, ...], str] = {}
    for language in languages:
        firsts.setdefault(tuple(letters.meanings(language)[letter] for letter in used), language)
    return list(firsts.values())


def _attempt(game: WrittenGame, language: str) -> Record | Fault:
    try:
        return reading.read(game, language)
    except Fault as fault:
        return fault


def _reach(fault: Fault) -> float:
    return math.inf if fault.moves_read is None else fault.moves_read


def _advised(fault: Fault, doubt: str) -> Fault:
    """Only a bad move can come from the letters."""
    if not doubt or fault.moves_read is None:
        return fault
    return Fault(fault.line, f"{fault.detail} {doubt} {ASK}")


def _doubt_about_english(game: WrittenGame, used: frozenset[str]) -> str:
    """A game with only English letters may just be mistyped, so others are suggested and not assumed."""
    if not (languages := _having(used, LANGUAGES)):
        encoding = "" if "".join(used).isascii() else " If they look garbled, the encoding is wrong."
        return f"No language that Yonder knows has the piece letters {' '.join(sorted(used)[:12])}.{encoding}"
    for language in _distinct(used, languages)[1:]:
        if isinstance(_attempt(game, language), Record):
            return f"The game is legal with the piece letters {letters.named(language)}."
    return ""
