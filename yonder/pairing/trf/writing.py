"""Writing a file. Whatever text it is given stays on one line, and in its columns."""

import re
from collections.abc import Iterator

from yonder.pairing.crosstable import USUAL_SCORING, Cell, Competitor
from yonder.pairing.trf import points, virtual_points
from yonder.pairing.trf.file import (
    BIRTH,
    BIRTH_MARK,
    FIRST_CELL,
    NAME_WIDTH,
    PARTICULARS,
    File,
    Particulars,
    Person,
)

CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")
ISO_DATE = re.compile("[0-9]{4}-[0-9]{2}-[0-9]{2}")
AFTER_PLAYERS = re.compile(r"013|2[4-9].|3[0-3].|8..|XXA|(?!XX|BB)[A-Z]{3}")


def write(file: File, ranks: dict[int, int] | None = None) -> str:
    kept = {line[:3] for line in file.records}
    lines = [
        *_particulars(file.particulars),
        *(line for line in _headers(file) if line[:3] not in kept),
        *(_with_birth(file, line) for line in file.records),
    ]
    lines.sort(key=lambda line: (line.startswith("#"), line[:3]))
    lines = [
        *(line for line in lines if not AFTER_PLAYERS.match(line)),
        *(_player(file, one, (ranks or {}).get(one.number, one.number)) for one in file.players),
        *(line for line in lines if AFTER_PLAYERS.match(line)),
    ]
    return "".join(f"{CONTROL.sub(' ', line).rstrip()}\r\n" for line in lines)


def _headers(file: File) -> Iterator[str]:
    yield f"012 {_one_line(file.name)}"
    yield f"062 {len(file.players)}"
    yield f"092 Individual: {'Swiss-System' if file.is_swiss else 'Round Robin'}"
    yield from (f"{code} {file.planned}" for code in ("142", "XXR") if file.planned)
    yield from points.records(file.scoring) if file.scoring != USUAL_SCORING else ()
    yield from virtual_points.records(file.virtual)
    yield from (f"XXP {' '.join(map(str, table))}" for table, _ in file.forbidden)
    if gone := sorted(number for number, round_number in file.absent if not round_number):
        yield f"XXZ {' '.join(map(str, gone))}"
    byes: dict[tuple[int, str], str] = {}
    for (number, round_number), cell in sorted(file.byes.items()):
        kind = (round_number, _cell(cell)[-1])
        byes[kind] = f"{byes.get(kind, '')} {number:4}"
    yield from (f"240 {letter} {number:3}{whose}" for (number, letter), whose in sorted(byes.items()))


def _particulars(particulars: Particulars) -> Iterator[str]:
    for code, name in PARTICULARS.items():
        if value := getattr(particulars, name):
            is_date = name in ("start", "end") and ISO_DATE.fullmatch(value)
            yield f"{code} {value.replace('-', '/') if is_date else value}"
    yield from (f"112 {name}" for name in particulars.deputy_arbiters)
    if any(particulars.round_dates):
        dates = (f"  {date[2:].replace('-', '/'):8}" for date in particulars.round_dates)
        yield "132".ljust(FIRST_CELL) + "".join(dates)


def _with_birth(file: File, line: str) -> str:
    if line[BIRTH] != BIRTH_MARK or not line[4:8].strip().isdecimal():
        return line
    return line.replace(BIRTH_MARK, f"{file.people.get(int(line[4:8]), Person()).born:10.10}")


def _player(file: File, player: Competitor, rank: int) -> str:
    sex, title, federation, fide_id, born = file.people.get(player.number, Person())
    cells = (_cell(cell, (player.number, n) in file.unrated) for n, cell in enumerate(player.cells, start=1))
    return (
        f"001 {player.number:4} {sex:1.1}{title:>3.3} {_one_line(player.name):{NAME_WIDTH}.{NAME_WIDTH}} "
        f"{player.rating or '':>4} {federation:3.3} {fide_id:>11.11} {born:10.10} "
        f"{points.in_columns(player.points)} {rank:4}{''.join(cells)}"
    )


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _cell(cell: Cell, is_unrated: bool = False) -> str:
    if not cell.against:
        return f"  0000 - {'U' if cell.kind == 'bye' else 'ZHF'[int(2 * cell.points)]}"
    signs = {"played": "LDW" if is_unrated else "0=1", "forfeit": "--+", "pending": "   "}
    result = signs[cell.kind][int(2 * cell.points)]
    return f"  {min(cell.against):4} {'-' if cell.seat is None else 'wb'[cell.seat]} {result}"
