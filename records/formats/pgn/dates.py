"""The day in a game's tags, of which only the year or the month may be known."""

import re
from datetime import date

from games.core.scoresheet import Tags

DATE = re.compile(r"([12][0-9]{3})(?:\D([0-9]{1,2})(?:\D([0-9]{1,2}))?)?")


def known_date(tags: Tags) -> tuple[date, int] | None:
    """The first day that it can be, and how many of its year, month and day are known."""
    for name in "Date", "UTCDate", "date":
        if found := DATE.match(tags.get(name, "")):
            year, month, day = (int(part or 0) for part in found.groups())
            try:
                first = date(year, month or 1, day or 1)
            except ValueError:
                continue
            if not month:
                return first, 1
            return first, 3 if day else 2
    return None


def text(tags: Tags) -> str:
    """Such as "11 Jul 1972", "Jul 1972" or "1972". Empty if there is no date."""
    if not (found := known_date(tags)):
        return ""
    first, known = found
    return " ".join([str(first.day), f"{first:%b}", str(first.year)][-known:])
