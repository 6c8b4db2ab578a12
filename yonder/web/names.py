"""Finding a name however it is typed: in any case, with or without its accents, and in any order of words.

What Postgres knows of case depends on its locale, and `unaccent` is an extension that it may lack. So a
search is a regular expression that lists the characters which can stand for each letter. No index serves
that, so a table of many names also stores the `fragments` of each, which pick the few that are worth trying.
"""

import re
import unicodedata
from collections import defaultdict
from functools import cache
from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest

# Letters that Unicode does not take apart into a plain letter and an accent.
PLAIN = str.maketrans(
    {"ł": "l", "ø": "o", "đ": "d", "ð": "d", "ħ": "h", "ŧ": "t", "ŋ": "n", "æ": "ae", "œ": "oe", "þ": "th"}
    | {"\N{LATIN SMALL LETTER DOTLESS I}": "i", "\N{LATIN SMALL LETTER SCHWA}": "a"}
)
# How a letter is spelt out on a keyboard that lacks it, as in Mueller.
SPELT_OUT = {"ä": "ae", "ö": "oe", "ø": "oe", "ü": "ue", "å": "aa", "đ": "dj"}
LONGEST_SPELLING = 3
LONGEST_SEARCH = 200
CHARACTERS = range(0x20, 0x20000)  # the later planes have neither case nor accents
ACCENTS = "\u0300-\u036f\u0591-\u05c7\u064b-\u065f"  # with the vowel points of Hebrew and Arabic
APOSTROPHES = "'`\u00b4\u02bc\u2018\u2019"
SEPARATORS = "-\\s,._/\u00a0\u2010-\u2015\u3000"
NO_LETTER = f'[{SEPARATORS}{APOSTROPHES}"():;!?@#&+*\\[\\]]'
IGNORED = re.compile(f"[{ACCENTS}{APOSTROPHES}]")


def folded(text: str) -> str:
    """Equal for names that differ only in case, accents and apostrophes."""
    decomposed = unicodedata.normalize("NFKD", IGNORED.sub("", text))
    return IGNORED.sub("", decomposed.casefold()).translate(PLAIN)


@cache
def _characters_by_spelling() -> dict[str, str]:
    found: dict[str, str] = defaultdict(str)
    for character in filter(str.isalnum, map(chr, CHARACTERS)):
        for spelling in {folded(character), SPELT_OUT.get(character.lower(), character)} - {character}:
            if len(spelling) == 1 or character.isalpha():  # not ligatures of digits, such as ½
                found[spelling] += character
    return dict(found)


def _pattern_of_folded(word: str) -> str:
    others, parts = _characters_by_spelling(), []

    def one_of(characters: str) -> str:
        return f"[{re.escape(characters)}][{SEPARATORS}{ACCENTS}{APOSTROPHES}]*"

    while word:
        # One character can stand for several letters, as ß does for ss.
        length = next((n for n in range(LONGEST_SPELLING, 1, -1) if word[:n] in others), 1)
        letters, word = word[:length], word[length:]
        ways = ["".join(one_of(letter + others.get(letter, "")) for letter in letters)]
        if len(letters) > 1:
            ways.append(one_of(others[letters]))
            ways += [unicodedata.normalize("NFD", one) for one in others[letters] if one.lower() in SPELT_OUT]
        parts.append(f"(?:{'|'.join(ways)})")
    return "".join(parts)


def words(text: str) -> list[str]:
    parts = re.split(f"[{SEPARATORS}]+", unicodedata.normalize("NFC", text.replace("\0", "")).lower())
    return [word for word in parts if folded(word)]


def _spellings(word: str) -> list[str]:
    return sorted({folded(word), folded(word.translate(str.maketrans(SPELT_OUT)))})


def patterns(text: str) -> list[str]:
    """One for each word. Text that has none, such as "-", must be there as it is."""
    found = [f"(?:{'|'.join(map(_pattern_of_folded, _spellings(word)))})" for word in words(text)]
    return found or [re.escape(text.replace("\0", ""))]


def have_same_words(one: str, other: str) -> bool:
    """In any order: "Carlsen, Magnus" has those of "Magnus Carlsen"."""
    ours, theirs = ([set(_spellings(word)) for word in words(text)] for text in (one, other))
    return len(ours) == len(theirs) and all(
        any(word & twin for twin in across)
        for own, across in ((ours, theirs), (theirs, ours))
        for word in own
    )


def _runs(letters: str, length: int) -> set[str]:
    return {letters[start : start + length] for start in range(len(letters) - length + 1)}


def fragments(text: str) -> list[str]:
    """Each run of two or three letters, in either spelling. A search may leave out what separates words."""
    spellings = _spellings("".join(words(text)))
    return sorted({run for letters in spellings for length in (2, 3) for run in _runs(letters, length)})


def may_contain(field: str, text: str) -> Q:
    """For a field of `fragments`. It holds wherever `containing` does, and in a few other rows."""
    wanted = Q()
    for spellings in map(_spellings, words(text)):
        runs = [sorted(_runs(letters, 3) or _runs(letters, 2)) for letters in spellings]
        if all(runs):
            wanted &= Q(*((f"{field}__contains", one) for one in runs), _connector=Q.OR)
    return wanted


def _matching_all(field: str, wanted: list[str]) -> Q:
    return Q(*((f"{field}__regex", pattern) for pattern in wanted))


def containing(field: str, text: str) -> Q:
    """Each word of the text is somewhere in the field, perhaps as part of a longer word."""
    return _matching_all(field, patterns(text))


def with_words(field: str, text: str) -> Q:
    """Each word of the text is a whole word of the field, so Smith is not Smithson."""
    return _matching_all(field, [f"(?:^|{NO_LETTER}){word}(?:$|{NO_LETTER})" for word in patterns(text)])


def equal_to(field: str, text: str) -> Q:
    return _matching_all(field, [f"^{''.join(patterns(text))}$"])


class SearchesNames(admin.ModelAdmin[Any]):
    """Adds to what the admin's own search finds in `search_fields`."""

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        found, may_repeat = super().get_search_results(request, queryset, search_term)
        if not search_term or len(search_term) > LONGEST_SEARCH:
            return found, may_repeat
        wanted = Q(pk__in=found.values("pk"))
        for field in self.get_search_fields(request):
            matching = equal_to(field[1:], search_term) if field[0] == "=" else containing(field, search_term)
            wanted |= Q(pk__in=queryset.filter(matching).values("pk"))
        return queryset.filter(wanted), False
