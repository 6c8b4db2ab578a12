"""Dates of birth as people write them. One is read into as much of 1990-05-17 as it tells."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import UTC, date, datetime, timedelta

from records.formats.record import Unreadable

EARLIEST = 1800
SERIAL_ZERO = date(1899, 12, 30)  # from which a spreadsheet counts days
MONTHS = (
    "january januar janvier enero",
    "february februar février febrero",
    "march märz mrz mars marzo",
    "april avril abril",
    "may mai mayo",
    "june juni juin junio",
    "july juli juillet julio",
    "august août agosto",
    "september septembre septiembre",
    "october oktober octobre octubre",
    "november novembre noviembre",
    "december dezember décembre diciembre",
)
TIME = re.compile(r"[t ,]+[0-9]{1,2}:[0-9]{2}.*")
EITHER_WAY = re.compile(r"([0-9]{1,2}) ?[/-] ?([0-9]{1,2}) ?[/-] ?[0-9]{2,4}\b")


def is_month_first(column: Iterable[str]) -> bool | None:
    """Of such dates as 05/17/1990. None if none of them shows it."""
    pairs = [(int(found[1]), int(found[2])) for found in map(EITHER_WAY.match, column) if found]
    if any(first > 12 for first, _ in pairs):
        return False
    return any(second > 12 for _, second in pairs) or None


def is_ambiguous(cell: str) -> bool:
    found = EITHER_WAY.match(cell)
    return bool(found and int(found[1]) != int(found[2]))


def read(cell: str, month_first: bool = False) -> str:
    plain = TIME.sub("", unicodedata.normalize("NFKC", cell[:60]).lower())
    if not plain.strip("0/.- "):
        return ""
    today = datetime.now(UTC).date()
    try:
        year, month, day = _parts(plain, month_first and bool(EITHER_WAY.match(plain)), today)
        born = date(year, month or 1, day or 1)
    except ValueError:
        raise Unreadable(f"The date of birth {cell[:30]!r} is not a date such as 1990-05-17.") from None
    if born.year < EARLIEST or born > today:
        raise Unreadable(f"The date of birth {cell[:30]!r} is in the future, or too long ago.")
    return born.isoformat()[: 4 if not month else 10 if day else 7]


def _parts(plain: str, month_first: bool, today: date) -> tuple[int, int, int]:
    """The year, the month and the day, with 0 for what is not known."""
    plain = re.sub(r"^([0-9]{4,8})[.,]0+$", r"\1", plain)
    if re.fullmatch("[0-9]{5}", plain):
        return (SERIAL_ZERO + timedelta(int(plain))).timetuple()[:3]
    plain = re.sub(r"^([0-9]{4})([0-9]{2})([0-9]{2})$", r"\1-\2-\3", plain)
    numbers = re.findall("[0-9]+", plain)
    words = [one for one in re.findall(r"[^\W\d]+", plain) if one not in ("st", "nd", "rd", "th", "of", "de")]
    if not numbers or len(numbers) + len(words) > 3 or words[1:] or max(map(len, numbers)) > 4:
        raise ValueError
    is_year_first = len(numbers[0]) == 4
    year = numbers.pop(0 if is_year_first else -1)
    rest = list(map(int, numbers if is_year_first or month_first else reversed(numbers)))
    month, day, *_ = *map(_month, words), *rest, 0, 0
    if len(year) == 2 and day:  # the latest that is past
        return today.year - (today.year - int(year)) % 100, month, day
    if len(year) != 4:
        raise ValueError
    return int(year), month, day


def _month(word: str) -> int:
    found = [
        n for n, names in enumerate(MONTHS, start=1) if any(one.startswith(word) for one in names.split())
    ]
    [month] = found
    return month
