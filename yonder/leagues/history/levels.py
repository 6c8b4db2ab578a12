"""What the divisions of a season's rows are called, and which is above which."""

import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import NamedTuple

from records.formats.record import Unreadable
from yonder.spreadsheets.people import level_of

FINAL = re.compile(
    r"(the )?((semi|quarter|grand)?[ -]?finals?|finale|final (group|round|stage)|play-?offs?|knock-?out)",
    re.IGNORECASE,
)
LOWEST_RATING = 500  # a section with such a number is named for a rating, and the highest is the top
GROUP = re.compile(r"(?:(?:group|gruppe|pool) ?)?([a-z]|[0-9]{1,3})", re.IGNORECASE)
PARALLEL = re.compile(r"(?:division |div\.? ?)?([1-9][0-9]?)[ .-]?([a-z])", re.IGNORECASE)


class DivisionLevel(NamedTuple):
    level: int
    own_name: str
    is_guess: bool = False  # whether only the order of the rows says so


def has_groups(labels: Collection[str], league_has_groups: bool) -> bool:
    others = [label for label in labels if not FINAL.fullmatch(label)]
    if len(others) < len(labels):
        are_groups = all(GROUP.fullmatch(one) and not one.isdigit() for one in others)
        return bool(others) and (league_has_groups or are_groups or len(others) == 1)
    are_divisions = all(re.match("div|level|tier", label, re.IGNORECASE) for label in labels)
    return league_has_groups and len(labels) > 1 and not are_divisions


def usual_order(labels: Collection[str]) -> list[str]:
    """That of the file, in which those with numbers change places so as to be in the order of these."""
    keys = {label: -int(label) if label.isdecimal() else 0 for label in labels}
    keys |= {label: place.level for label in labels if (place := _numbered(label))}
    numbered = iter(sorted(filter(keys.get, labels), key=keys.__getitem__))
    return [next(numbered) if keys[label] else label for label in labels]


def of_groups(labels: Collection[str]) -> dict[str, DivisionLevel]:
    def of(label: str) -> DivisionLevel:
        if FINAL.fullmatch(label):
            return DivisionLevel(1, "Final")
        found = GROUP.fullmatch(label)
        return DivisionLevel(2, f"Group {found[1].upper()}" if found else label or "Group")

    return {label: of(label) for label in labels}


def of_ladder(labels: Collection[str], order: Mapping[str, float]) -> dict[str, DivisionLevel]:
    """If any has a name in the place of a number, all go by `order`, which is by label in small letters."""
    numbered = {label: level for label in labels if (level := _numbered(label))}
    if len(numbered) == len(labels):
        return numbered
    ranks = sorted({order[label.lower()] for label in labels})
    return {
        label: DivisionLevel(
            ranks.index(order[label.lower()]) + 1,
            f"Division {label}" if label.isdigit() else label,
            is_guess=len(labels) > 1,
        )
        for label in labels
    }


def _numbered(label: str) -> DivisionLevel | None:
    """Such as 2, "Division B" or "2a"."""
    if found := PARALLEL.fullmatch(label):
        return DivisionLevel(int(found[1]), f"Division {found[1]}{found[2].upper()}")
    with suppress(Unreadable):
        if (level := level_of(label) or 1) >= LOWEST_RATING:
            return None
        return DivisionLevel(
            level, "" if not label or re.search("[0-9]", label) else f"Division {label[-1].upper()}"
        )
    return None
