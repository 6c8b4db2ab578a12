"""Reading a list of names as people paste it."""

import re
import unicodedata
from collections.abc import Iterable

NUMBERING = re.compile(r"^(?:[(#]?\d+(?:[.):、．]\s*|\s+(?:[-–]\s+)?)|[-–•*·]\s*)")
HEADING = re.compile(
    r"(?:(?:first|last|given|family|full|(?:sur|fore)?names?|pupils?|students?|no|nr|class|e?mail)\b|\W)+",
    re.IGNORECASE,
)
JOINERS = "\u200c\u200d"  # invisible, but some scripts are spelled with them


def tidy(name: str) -> str:
    spaced = " ".join(unicodedata.normalize("NFC", name).split())
    return "".join(c for c in spaced if c in JOINERS or not unicodedata.category(c).startswith("C")).strip()


def has_letters(text: str) -> bool:
    return any(letter.isalpha() for letter in text)


def pasted(text: str) -> list[str]:
    """One a line, without numbering, a heading, or a spreadsheet's cells of numbers and mail addresses."""
    lines = [line for line in text.splitlines() if tidy(line)]
    if len(lines) == 1 and (";" in lines[0] or lines[0].count(",") > 1):  # one comma is "Surname, Given"
        lines = [part for part in lines[0].split(";" if ";" in lines[0] else ",") if tidy(part)]
    if len(lines) > 1 and HEADING.fullmatch(tidy(lines[0])):
        del lines[0]
    return [_name_in(line) for line in lines]


def _name_in(line: str) -> str:
    cells = [tidy(cell).strip('",') for cell in re.split(r"[\t;]", line)]
    words = [cell for cell in cells if has_letters(cell) and "@" not in cell]
    return NUMBERING.sub("", " ".join(words)) or tidy(line)


def told_apart(names: Iterable[str], taken: Iterable[str] = ()) -> list[str]:
    """A namesake gets a number."""
    seen, distinct = {name.casefold() for name in taken}, []
    for name in names:
        shown, number = name, 1
        while shown.casefold() in seen:
            number += 1
            shown = f"{name} ({number})"
        seen.add(shown.casefold())
        distinct.append(shown)
    return distinct
