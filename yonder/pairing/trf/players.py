"""Reading a player's line, record 001."""

import re
from typing import NamedTuple

from yonder.pairing.crosstable import DRAW, WIN, Cell, Competitor, Kind
from yonder.pairing.trf.file import BIRTH, CELL_WIDTH, FIRST_CELL, MOST_ROUNDS, BadFile, Person

CELL = re.compile(r"  ([ 0-9]{4}) ([wbWB -]) ([-+=01WDLHFUZwdlhfuz½ ])")
RESULTS: dict[str, tuple[Kind, float]] = {
    **dict.fromkeys("1W", ("played", WIN)),
    **dict.fromkeys("=D½", ("played", DRAW)),
    **dict.fromkeys("0L", ("played", 0)),
    **{"+": ("forfeit", WIN), "-": ("forfeit", 0), " ": ("pending", 0)},
}
ALONE: dict[str, Cell] = {
    **dict.fromkeys("U+", Cell("bye", WIN)),
    **dict.fromkeys("F1W", Cell("absent", WIN)),
    **dict.fromkeys("H=D½", Cell("absent", DRAW)),
    **dict.fromkeys("Z-0L ", Cell("absent")),
}


class PlayerLine(NamedTuple):
    player: Competitor
    person: Person
    total: float | None
    absences: list[int]  # rounds
    unrated: list[int]


def read(line: str) -> PlayerLine:
    """Some programs count a name's columns in bytes."""
    by_letters = line.expandtabs().replace("\xa0", " ")
    name = line.encode()[14:47].decode(errors="ignore")
    if name.isascii():
        return _read_player(by_letters)
    by_bytes = line[:14] + name.ljust(33) + line[14 + len(name) :]
    likelier, other = sorted([by_letters, by_bytes], key=_filled_gaps)
    try:
        return _read_player(likelier)
    except BadFile:
        return _read_player(other)


def _filled_gaps(line: str) -> int:
    """How many of the columns between the fields are not blank."""
    return sum(bool(line[column : column + 1].strip()) for column in (47, 52, 56, 68, 79, 84))


def _read_player(line: str) -> PlayerLine:
    number, rating, points = line[4:8].strip(), line[48:52].strip(), line[80:84].strip().replace(",", ".")
    if not re.fullmatch("0*[1-9][0-9]*", number) or line[8:9].strip():
        raise BadFile("columns 5 to 8 must hold a start number")
    if not re.fullmatch(r"([0-9]+(\.[0-9]*)?|\.5)?", points) or (line[79:80] + line[84:85]).strip():
        raise BadFile("columns 81 to 84 must hold the points")
    if len(line) > FIRST_CELL + CELL_WIDTH * MOST_ROUNDS:
        raise BadFile(f"it has more than {MOST_ROUNDS} rounds")
    player = Competitor(
        int(number), line[14:47].strip(), rating=int(rating) or None if rating.isdecimal() else None
    )
    absences, unrated = [], []
    for count, start in enumerate(range(FIRST_CELL, len(line), CELL_WIDTH), start=1):
        text = line[start : start + CELL_WIDTH].ljust(CELL_WIDTH)
        player.cells.append(cell := _read_cell(text, count))
        if text.strip() and not cell.against:
            absences.append(count)
        if cell.against and text[-1].upper() in "WDL":
            unrated.append(count)
    person = Person(
        *(text.strip() for text in (line[9:10], line[10:13], line[53:56], line[57:68], line[BIRTH]))
    )
    return PlayerLine(player, person, float(points) if points else None, absences, unrated)


def _read_cell(text: str, number: int) -> Cell:
    found = CELL.fullmatch(text)
    if found and re.fullmatch(" *[0-9]*", found[1]):
        opponent = int(found[1].strip() or 0)
        seat = {"w": 0, "b": 1}.get(found[2].lower())
        result = found[3].upper()
        if not opponent:
            return ALONE[result]
        kind, points = RESULTS.get(result, RESULTS["-"] if result == "Z" else ("absent", 0))
        if kind == "forfeit" or (kind != "absent" and seat is not None):
            return Cell(kind, points, {opponent: points}, seat)
    start = FIRST_CELL + CELL_WIDTH * (number - 1) + 3
    raise BadFile(f"round {number}, from column {start}, is {text.strip()!r}, and not a result like '12 w 1'")
