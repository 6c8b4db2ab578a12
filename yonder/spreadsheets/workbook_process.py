"""Prints one sheet of the workbook on standard input as JSON, or null if it is no workbook.

It is a process of its own because calamine takes memory for every cell between the first and the last, and
aborts if there is none. Two cells in far corners would otherwise end the web process.
"""

import io
import json
import resource
import sys
from contextlib import suppress
from typing import Any

from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum


def _text(cell: object) -> str:
    if isinstance(cell, CellError):
        return cell.value
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell).replace("\0", "")


def _sheet(content: bytes, wanted: str, most_lines: int) -> dict[str, Any]:
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    sheets = [one for one in book.sheets_metadata if one.typ == SheetTypeEnum.WorkSheet]
    names = [one.name for one in sorted(sheets, key=lambda one: one.visible != SheetVisibleEnum.Visible)]
    found: dict[str, Any] = {"name": "", "names": names, "height": 0, "rows": []}
    for name in [wanted] if wanted in names else names:
        sheet = book.get_sheet_by_name(name)
        found |= {"name": name, "height": sheet.end[0] + 1 if sheet.end else 0}
        if 0 < found["height"] <= most_lines:
            rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
            found["rows"] = [list(map(_text, row)) for row in rows]
        if found["height"]:
            break
    return found


def main(wanted: str, memory: int, most_lines: int, most_text: int) -> None:
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with suppress(ValueError):  # macOS has no such limit, so there only the time is limited
        resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
    try:
        text = json.dumps(_sheet(sys.stdin.buffer.read(), wanted, most_lines))
    except CalamineError as error:
        if "limit exceeded" in str(error):
            raise
        text = "null"
    if len(text) > most_text:  # many cells can share one long text
        sys.exit(1)
    print(text)


if __name__ == "__main__":
    main(sys.argv[1], *map(int, sys.argv[2:]))
