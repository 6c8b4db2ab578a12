"""Acceleration, as records 250 (FIDE) and XXA (JaVaFo) say it."""

import re

from yonder.pairing.acceleration import VirtualPoints, spans
from yonder.pairing.trf.file import MOST_ROUNDS, BadFile
from yonder.pairing.trf.points import NUMBER, in_columns, number_of

CODES = ("250", "XXA")  # where a file has both, the first counts
SPAN = re.compile(
    rf"250 +(?:(?:{NUMBER}) +)?({NUMBER}) +([0-9]{{1,3}}) +([0-9]{{1,3}}) +([0-9]{{1,4}}) +([0-9]{{1,4}})"
)


def read(line: str, into: dict[int, list[float]]) -> None:
    (_read_span if line.startswith("250") else _read_player)(line, into)


def _read_span(line: str, into: dict[int, list[float]]) -> None:
    if found := SPAN.fullmatch(line):
        points, *figures = found.groups()
    else:  # the last round and the last player may be left blank
        points, *figures = (line[a:b].strip() for a, b in ((9, 13), (14, 17), (18, 21), (22, 26), (27, 31)))
    start, end, first, last = (int(one) if one.isdecimal() else -len(one) for one in figures)
    end, last = end or start, last or first
    if not (0 < start <= end <= MOST_ROUNDS and 0 < first <= last):
        raise BadFile("record 250 must give points, the first and last round, and the first and last player")
    for number in range(first, last + 1):
        own = into.setdefault(number, [])
        own += [0] * (end - len(own))
        if any(own[start - 1 : end]):
            raise BadFile(f"an earlier line has given {number} virtual points in these rounds")
        own[start - 1 : end] = [number_of(points)] * (end - start + 1)


def _read_player(line: str, into: dict[int, list[float]]) -> None:
    number, *figures = line[3:].split()
    if not re.fullmatch("[0-9]{1,4}", number) or len(line) > 9 + 5 * MOST_ROUNDS:
        raise BadFile("record XXA must give a start number, and then points for each round")
    columns = [line[at : at + 4].strip() for at in range(9, len(line), 5)]
    is_aligned = list(filter(None, columns)) == figures  # then a blank is a round without any
    into[int(number)] = [number_of(one or "0") for one in (columns if is_aligned else figures)]


def records(virtual: VirtualPoints) -> list[str]:
    return [
        *(
            f"250      {in_columns(points)} {rounds[0]:3} {rounds[-1]:3} {players[0]:4} {players[-1]:4}"
            for points, rounds, players in spans(virtual)
        ),
        *(f"XXA {number:4} {' '.join(map(in_columns, own))}" for number, own in sorted(virtual.items())),
    ]
