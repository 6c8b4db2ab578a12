"""Rows to a CSV file that a spreadsheet opens safely."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r\n]")


def write(rows: Iterable[Sequence[str | float]], is_start: bool = True) -> bytes:
    """A file starts with the mark by which Excel knows UTF-8. What would be a formula gets an apostrophe."""
    file = io.StringIO()
    guarded = ([f"'{c}" if isinstance(c, str) and FORMULA.match(c) else c for c in row] for row in rows)
    csv.writer(file).writerows(guarded)
    return file.getvalue().encode("utf-8-sig" if is_start else "utf-8")


def unguarded(cell: str) -> str:
    """Without the apostrophe that `write` adds."""
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell[1:]) else cell
