"""A table's rows with their lines, and its columns with their meanings.

Each kind of table is a `SheetKind`. The result shows each guess, and `SheetChoices` overrule them.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from records.formats.choices import Assumed
from records.formats.record import Unreadable
from yonder.spreadsheets import cells
from yonder.spreadsheets.cells import FileRow
from yonder.spreadsheets.writing import unguarded

DELIMITERS = "\t,;|"
ROWS_BEFORE_HEADINGS = 10
SAMPLE = 200  # rows by which the delimiter is chosen
SUMMARIES = ("total", "totals", "sum", "average", "mean")  # of a last row
EXAMPLES, LONGEST_SHOWN = 3, 80


class Meaning(NamedTuple):
    key: str
    label: str
    headings: str  # between spaces, the best first, in small letters and without signs
    looks: str = ""  # a pattern for all of its cells, by which it is known in a table without headings


class SheetKind(NamedTuple):
    meanings: Sequence[Meaning]
    needs: Sequence[Sequence[str]]  # a column for one key of each
    most_rows: int


class SheetChoices(NamedTuple):
    """None leaves it to the reader."""

    columns: Sequence[str] | None = None  # for each a meaning's key, or "" to leave it out
    heading_line: int | None = None  # 0 if there are no headings
    skip: Collection[int] | None = None  # lines
    sheet: str = ""
    encoding: str = ""


class SheetColumn(NamedTuple):
    heading: str
    meaning: str  # empty if it is left out
    examples: list[str]


class SheetRow(NamedTuple):
    line: int
    cells: dict[str, str]  # by meaning
    is_skipped: bool


class Spreadsheet(NamedTuple):
    columns: list[SheetColumn]
    rows: list[SheetRow]
    heading_line: int
    above: list[str]  # the rows before the headings
    problem: str  # why its rows cannot be taken with these columns
    name: str  # in a workbook
    names: list[str]
    encoding: str  # of text


def read(content: bytes, kind: SheetKind, choices: SheetChoices) -> Spreadsheet:
    """Raises Unreadable for what no choice of columns or rows could mend."""
    assumed = Assumed()
    if cells.is_workbook(content):
        name, names, every = cells.of_workbook(content, choices.sheet)
        found: Iterator[FileRow] = iter(every)
    else:
        name, names, lines = "", [], cells.text_lines(content, choices.encoding, assumed)
        found = cells.of_text(lines, _delimiter(lines, kind))
    rows = list(islice(found, ROWS_BEFORE_HEADINGS + kind.most_rows + 1))
    head = _heading_row(rows, kind, choices.heading_line)
    body = [row for row in rows if row.line > head.line]
    if len(body) > kind.most_rows or next(found, None):
        raise Unreadable(f"It has more than {kind.most_rows:,} rows.")
    if not body:
        raise Unreadable("It has no rows below its headings." if rows else "It is empty.")
    width = max(len(row.cells) for row in (head, *body))
    headings = head.cells + [""] * (width - len(head.cells))
    by_column = [[row.cells[n] for row in body if row.cells[n:] and row.cells[n]] for n in range(width)]
    if choices.columns is not None:
        keys = _chosen(choices.columns, kind, width)
    else:
        keys = _by_headings(headings, kind) if head.line else _by_looks(by_column, kind)
    skip = _not_data(head, body) if choices.skip is None else choices.skip
    problem = _lack(keys, kind)
    if not head.line and choices.columns is None and not problem:
        problem = _doubt(keys, by_column)
    return Spreadsheet(
        [
            SheetColumn(heading[:LONGEST_SHOWN], key, [cell[:LONGEST_SHOWN] for cell in filled[:EXAMPLES]])
            for heading, key, filled in zip(headings, keys, by_column, strict=True)
        ],
        [SheetRow(row.line, _by_meaning(keys, row), row.line in skip) for row in body],
        head.line,
        [" ".join(row.cells)[:LONGEST_SHOWN] for row in rows if row.line < head.line],
        problem and f"Line {head.line or body[0].line}: {problem}",
        name,
        names,
        assumed.encoding,
    )


def _by_meaning(keys: Sequence[str], row: FileRow) -> dict[str, str]:
    return {key: unguarded(cell) for key, cell in zip(keys, row.cells, strict=False) if key}


def _delimiter(lines: Sequence[str], kind: SheetKind) -> str:
    """With the right one the most headings are known, and no row is wider than they are."""
    samples = {one: list(islice(cells.of_text(lines, one), SAMPLE)) for one in DELIMITERS}
    heads = {one: _heading_row(rows, kind, None) for one, rows in samples.items()}

    def fit(one: str) -> tuple[int, int, int]:
        head = heads[one]
        too_wide = sum(len(row.cells) > len(head.cells) for row in samples[one] if row.line > head.line)
        return _known(head, kind), -too_wide, len(head.cells)

    if any(head.line for head in heads.values()):
        return max(DELIMITERS, key=fit)
    if all(re.fullmatch(r"[^,;\t|]+(, [^\d@,;\t|]+)?\n?", line) for line in lines[:SAMPLE]):
        return "\t"  # one column, of such as Smith, John
    return max(DELIMITERS, key=lambda one: sum(len(row.cells) > 1 for row in samples[one]))


def _heading_row(rows: Sequence[FileRow], kind: SheetKind, line: int | None) -> FileRow:
    """Line 0 if there is none."""
    if line:
        if not (row := next((row for row in rows if row.line == line), None)):
            raise Unreadable(f"Line {line} is empty, so it cannot have the headings.")
        return row
    first = rows[:ROWS_BEFORE_HEADINGS] if line is None else []
    # A first row with any known heading is no data, even if the heading that is needed is a strange one.
    headed = [row for row in first if not _lack(_by_headings(row.cells, kind), kind)]
    headed = headed or [row for row in first[:1] if _known(row, kind)]
    return max(headed, key=lambda row: _known(row, kind), default=FileRow(0, []))


def _known(row: FileRow, kind: SheetKind) -> int:
    return sum(map(bool, _by_headings(row.cells, kind)))


def _by_headings(headings: Sequence[str], kind: SheetKind) -> list[str]:
    plain, keys = (
        [re.sub(r"[\W_]", "", one[:LONGEST_SHOWN].lower()) for one in headings],
        [""] * len(headings),
    )
    for meaning in kind.meanings:
        if word := next((word for word in meaning.headings.split() if word in plain), None):
            keys[plain.index(word)] = meaning.key
    return keys


def _by_looks(by_column: Sequence[Sequence[str]], kind: SheetKind) -> list[str]:
    keys: list[str] = []
    for filled in by_column:
        free = (one for one in kind.meanings if filled and one.looks and one.key not in keys)
        fitting = (one.key for one in free if all(re.fullmatch(one.looks, cell) for cell in filled))
        keys.append(next(fitting, ""))
    return keys


def _chosen(given: Sequence[str], kind: SheetKind, width: int) -> list[str]:
    labels = {one.key: one.label for one in kind.meanings}
    for key in filter(None, given):
        if key not in labels:
            raise Unreadable(f"A column cannot mean {key[:20]!r}. It can mean {', '.join(labels)}.")
        if given.count(key) > 1:
            raise Unreadable(f"Only one column can be “{labels[key]}”.")
    if any(given[width:]):
        raise Unreadable(f"Meanings are given for {len(given)} columns, and it has {width}.")
    return [*given, *[""] * width][:width]


def _lack(keys: Sequence[str], kind: SheetKind) -> str:
    for group in kind.needs:
        if set(group).isdisjoint(keys):
            return f"no column is headed “{group[0]}”. Head one so, or say what each column means."
    return ""


def _doubt(keys: Sequence[str], by_column: Sequence[Sequence[str]]) -> str:
    """Without headings, a column that is not understood may be the very one that is needed."""
    if any(filled and not key for key, filled in zip(keys, by_column, strict=True)):
        return "the first row has no known heading. Head the columns, or say what each means."
    return ""


def _not_data(head: FileRow, body: Sequence[FileRow]) -> set[int]:
    """Headings that are repeated on each page, and a last row that sums up."""
    lines = {row.line for row in body if row.cells == head.cells}
    if body[1:] and next(filter(None, body[-1].cells)).lower().rstrip(":") in SUMMARIES:
        lines.add(body[-1].line)
    return lines
