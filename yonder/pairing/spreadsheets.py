"""Players from a CSV file as spreadsheets save it, and rows to one that they open safely."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from yonder.pairing.trf import BadFile

LONGEST_NAME = 70
HEADINGS = {
    "name": ("name", "player", "username", "member", "playername", "fullname", "names", "players"),
    "first": ("firstname", "givenname", "forename"),
    "last": ("lastname", "surname", "familyname"),
    "partner": ("partner",),
    # A player's rating is the first of these that they have.
    "rating": ("rating", "elo", "rtg"),
    "international rating": (
        *("eloint", "ratingint", "rtgint", "rtgi", "irtg", "internationalrating"),
        *("fiderating", "ratingfide", "fideelo", "elofide", "fidertg", "standardrating"),
    ),
    "national rating": ("elonat", "ratingnat", "rtgnat", "rtgn", "nrtg", "nationalrating", "dwz"),
}
ROWS_BEFORE_HEADINGS = 10
SUMMARIES = ("total", "totals", "sum", "average", "mean")  # of a last row
NO_RATING = ("", "-", "–", "n/a", "na", "none", "null", "unrated")
FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r\n]")


Rows = list[tuple[int, list[str]]]  # each with its line


class ListedPlayer(NamedTuple):
    line: int
    name: str
    partner: str = ""
    rating: int | None = None


def read_entrants(lines: Iterable[str]) -> list[ListedPlayer]:
    """A column headed "name", and perhaps "partner" and "rating". Without headings, a name a line."""
    text = list(lines)
    if text and re.fullmatch(r"sep=.\n", text[0], re.IGNORECASE):
        text[0] = "\n"
    if "".join(text).count('"') % 2 and (
        odd := [
            n for n, line in enumerate(text, 1) if re.search(r'(^|[,;\t])"', line) and line.count('"') % 2
        ]
    ):
        raise BadFile(f"Line {odd[0]}: a quote is never closed.")
    readings = [_rows(text, delimiter) for delimiter in ",;\t|"]
    headed = [
        (columns, rows[n + 1 :], len(rows[n][1])) for rows in readings for n, columns in _headings(rows)
    ]
    columns, rows = max(headed, key=_fit)[:2] if headed else _bare(readings)
    entrants = [
        _entrant(line, cells, columns) for line, cells in rows if _columns(cells) != columns or not headed
    ]
    if entrants and entrants[-1].name.lower().rstrip(":") in SUMMARIES:
        entrants.pop()
    if not entrants:
        raise BadFile("It names no players.")
    return entrants


def _fit(reading: tuple[dict[str, int], Rows, int]) -> tuple[int, int]:
    """With the right delimiter the most headings are known, and no row is wider than they are."""
    columns, rows, width = reading
    return len(columns), -sum(any(cells[width:]) for _, cells in rows)


def _rows(lines: Sequence[str], delimiter: str) -> Rows:
    reader, rows, start = csv.reader(lines, delimiter=delimiter, skipinitialspace=True), [], 1
    try:
        for cells in reader:
            if "".join(cells).strip():
                rows.append((start, [cell.strip() for cell in cells]))
            start = reader.line_num + 1
    except csv.Error:
        raise BadFile(f"Line {start}: a cell is too long, or its quote is never closed.") from None
    return rows


def _columns(cells: Sequence[str]) -> dict[str, int]:
    plain = [re.sub(r"[\W_]", "", cell.lower()) for cell in cells]
    found = (
        (field, [plain.index(word) for word in words if word in plain]) for field, words in HEADINGS.items()
    )
    return {field: places[0] for field, places in found if places}


def _headings(rows: Rows) -> list[tuple[int, dict[str, int]]]:
    found = ((n, _columns(cells)) for n, (_, cells) in enumerate(rows[:ROWS_BEFORE_HEADINGS]))
    return [(n, columns) for n, columns in found if {"name", "last"} & columns.keys()]


def _bare(
    readings: Sequence[Rows],
) -> tuple[dict[str, int], Rows]:
    rows = max(readings, key=lambda rows: sum(len(cells) for _, cells in rows))
    if all(re.fullmatch(r"[^,;\t]+(, \D+)?", ",".join(cells)) for _, cells in readings[-1]):
        rows = readings[-1]  # such as Smith, John
    for line, cells in rows:
        if _columns(cells) or any(cells[2:]) or not re.fullmatch("[0-9]*", "".join(cells[1:2])):
            raise BadFile(f'Line {line}: the first row must head the column of names with "name".')
    return {"name": 0, "rating": 1}, rows


def _entrant(line: int, cells: Sequence[str], columns: dict[str, int]) -> ListedPlayer:
    said = {field: cells[place] for field, place in columns.items() if place < len(cells)}
    # Beside a column for one part of the name, "name" holds the other.
    parts = [said.get(part, said.get("name", "")) for part in ("last", "first")]
    name = ", ".join(dict.fromkeys(filter(None, parts)))
    name = said.get("name") or name if {"first", "last"} <= columns.keys() else name
    if "\n" in name:
        raise BadFile(f"Line {line}: the name runs over several lines. Is a quote not closed?")
    name = " ".join((name[1:] if name.startswith("'") and FORMULA.match(name[1:]) else name).split())
    if not 0 < len(name) <= LONGEST_NAME or re.search(r"[\x00-\x1f\x7f-\x9f]|^\W*$", name):
        raise BadFile(f"Line {line}: a name must be text of 1 to {LONGEST_NAME} characters.")
    ratings = [_rating(line, said.get(field, "")) for field in HEADINGS if field.endswith("rating")]
    return ListedPlayer(line, name, said.get("partner", ""), next(filter(None, ratings), None))


def _rating(line: int, cell: str) -> int | None:
    rating = re.sub(r"^([1-9])[,.' \xa0\u202f]([0-9]{3})\b", r"\1\2", cell)
    if not (number := re.fullmatch(r"([0-9]{1,4})([.,]0+)?", rating)) and rating.lower() not in NO_RATING:
        raise BadFile(f"Line {line}: the rating {rating[:20]!r} is not a whole number.")
    return int(number[1]) if number else None


def write(rows: Iterable[Sequence[str | float]]) -> bytes:
    """With the mark by which Excel knows UTF-8. Text that would be a formula gets an apostrophe."""
    file = io.StringIO()
    guarded = ([f"'{c}" if isinstance(c, str) and FORMULA.match(c) else c for c in row] for row in rows)
    csv.writer(file).writerows(guarded)
    return file.getvalue().encode("utf-8-sig")
