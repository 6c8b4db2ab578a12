"""Reading a whole file, and checking that its lines agree."""

import re
from collections.abc import Iterable

from yonder.pairing.crosstable import ABSENT, WIN, Scoring
from yonder.pairing.trf import headers, players, points, virtual_points
from yonder.pairing.trf.file import BadFile, File, Person


def read(lines: Iterable[str]) -> File:
    file = File("", [])
    found: dict[int, players.PlayerLine] = {}  # by player
    places: dict[int, int] = {}  # by player, the line
    worth: dict[str, float] = {}
    virtual: dict[str, dict[int, list[float]]] = {code: {} for code in virtual_points.CODES}
    for at, line in enumerate(map(str.rstrip, lines), start=1):
        code, value = line[:3].upper(), line[3:].strip()
        if (line.lstrip().startswith("#") and code != "###") or _is_ruler(line):
            continue
        try:
            if code == "001":
                number = (own := players.read(line)).player.number
                if number in places:
                    raise BadFile(f"start number {number} is also on line {places[number]}")
                found[number], places[number] = own, at
            elif code != "###" and re.match(r"\W*0?0?1\s+[0-9]+\s", line):
                raise BadFile("a player's line must start with 001, in the first column")
            elif code in virtual and value:
                virtual_points.read(line, virtual[code])
            else:
                worth |= points.read(code, value) if code in points.CODES and value else {}
                headers.read(file, line)
        except BadFile as fault:
            raise BadFile(f"Line {at}: {fault}.") from None
    if not found:
        raise BadFile("It has no players. In a TRF file, each is a line that starts with 001.")
    for number in sorted(found):
        _add(file, found[number])
    _check_games(file, places)
    totals = {number: own.total for number, own in found.items() if own.total is not None}
    file.scoring = _scoring(file, places, totals, points.candidates(worth))
    for player in file.players:
        player.scoring = file.scoring
    _enter_byes(file)
    file.first_seat = _first_seat(file)
    listed = next(filter(None, virtual.values()), {})
    file.virtual = {number: _trimmed(own) for number, own in listed.items() if any(own) and number in found}
    return file


def _add(file: File, line: players.PlayerLine) -> None:
    number = line.player.number
    file.players.append(line.player)
    file.people[number] = line.person._replace(
        born=line.person.born or file.people.get(number, Person()).born
    )
    file.absent |= {(number, round_number) for round_number in line.absences}
    file.unrated |= {(number, round_number) for round_number in line.unrated}


def _trimmed(by_round: list[float]) -> list[float]:
    return by_round[: max(number for number, given in enumerate(by_round, start=1) if given)]


def _is_ruler(line: str) -> bool:
    """Some programs number the columns, in tens, above the players."""
    tens = line.split()
    return len(tens) > 2 and tens == [str(number) for number in range(1, len(tens) + 1)]


def _check_games(file: File, places: dict[int, int]) -> None:
    by_number = {player.number: player for player in file.after(file.paired)}
    for player in by_number.values():
        for index, cell in enumerate(player.cells):
            for opponent in cell.against:
                where = (
                    f"Line {places[player.number]}: in round {index + 1}, {player.number} meets {opponent}"
                )
                if opponent not in by_number or opponent == player.number:
                    raise BadFile(f"{where}, who is not another player of the file.")
                theirs = by_number[opponent].cells[index]
                is_same_game = player.number in theirs.against and theirs.kind == cell.kind
                are_opposed = cell.kind == "forfeit" or theirs.seat != cell.seat
                if not (is_same_game and are_opposed and cell.points + theirs.points <= WIN):
                    raise BadFile(f"{where}, but line {places[opponent]} tells it otherwise.")
    if strangers := {one for table, _ in file.forbidden for one in table} - by_number.keys():
        raise BadFile(f"A forbidden pair names {min(strangers)}, who is not a player of the file.")


def _scoring(file: File, places: dict[int, int], totals: dict[int, float], tried: list[Scoring]) -> Scoring:
    """The first with which the totals add up.

    Byes yet to come may be counted or not, as may a round that is still being played.
    """
    paired, wrong = file.paired, {}
    is_open = any(player.cells[-1].kind == "pending" for player in file.after(paired) if player.cells)
    counted = (None, paired, paired - 1) if is_open else (None, paired)
    for scoring in tried:
        scores = {player.number: list(map(scoring.of_cell, player.cells)) for player in file.players}
        sums = {one: [float(points.in_columns(sum(scores[one][:n]))) for n in counted] for one in totals}
        wrong[scoring] = [(one, sums[one][0]) for one in totals if totals[one] not in sums[one]]
        if not wrong[scoring]:
            return scoring
    nearest = min(tried, key=lambda scoring: len(wrong[scoring]))
    number, made = wrong[nearest][0]
    raise BadFile(
        f"Line {places[number]}: it gives {totals[number]:g} points, but its results make {made:g}, "
        f"at {points.describe(nearest)}."
    )


def _enter_byes(file: File) -> None:
    by_number, paired = {player.number: player for player in file.players}, file.paired
    for (number, round_number), cell in file.byes.items():
        if number in by_number and round_number > paired:
            cells = by_number[number].cells
            cells += [ABSENT] * (round_number - len(cells))
            cells[round_number - 1] = cell
            file.absent.add((number, round_number))


def _first_seat(file: File) -> int:
    """That of the top player in round 1. Down the top half, the sides alternate."""
    seats = [p.cells[0].seat for p in file.players if p.cells and p.cells[0].against]
    return next((seat ^ (place % 2) for place, seat in enumerate(seats) if seat is not None), file.first_seat)
