"""FIDE's Tournament Report File, for individual events."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from yonder.pairing.crosstable import ABSENT, DRAW, WIN, Cell, Competitor, Kind, Seating
from yonder.pairing.schedules import round_robin_rounds

MOST_PLAYERS, MOST_ROUNDS = 9999, 200
FIRST_CELL, CELL_WIDTH = 89, 10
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

# Record 192 is a code, and 092 is free text.
KNOWN_SYSTEMS = re.compile(
    r"FIDE_DUTCH(_202[56])?(_BAKU)?|(BERGER|FIDE|CUSTOM)_(DOUBLE)?ROUNDROBIN(_G[0-9]+)?|"
)
OTHER_SYSTEMS = re.compile(r"team|dubov|burstein|\blim\b|keizer|knock|scheveningen|schiller", re.IGNORECASE)


class BadFile(ValueError):
    """The message names the line, if it is one line's fault."""


@dataclass
class File:
    name: str
    players: list[Competitor]  # their cells may go past the last paired round, with byes that were asked for
    planned: int | None = None  # rounds
    is_swiss: bool = True
    is_double: bool = False  # it says so
    first_seat: int = 0
    absent: set[tuple[int, int]] = field(default_factory=set)  # players and rounds; 0 is the next round
    forbidden: list[tuple[Seating, range]] = field(default_factory=list)
    byes: dict[tuple[int, int], Cell] = field(default_factory=dict)  # that have lines of their own
    is_accelerated: bool = False
    other_system: str = ""  # the name of a way of pairing that Yonder lacks
    has_teams: bool = False
    is_individual: bool = False  # it says so; its teams are then only for a prize

    @property
    def unsupported(self) -> str:
        """Why its next rounds cannot be paired here, if they cannot."""
        if self.other_system:
            return f"It is paired by the system {self.other_system!r}, which Yonder does not have."
        if self.has_teams and not self.is_individual:
            return "It is a team event, and Yonder pairs only individuals from a TRF file."
        return "It asks for accelerated pairings, which Yonder does not make." if self.is_accelerated else ""

    @property
    def paired(self) -> int:
        """The last round in which anyone had an opponent."""
        return max(
            (n for p in self.players for n, cell in enumerate(p.cells, start=1) if cell.against), default=0
        )

    @property
    def cycles(self) -> int:
        """How often all meet, if it is a round robin."""
        is_long = max(self.planned or 0, self.paired) > round_robin_rounds(len(self.players), 2)
        return 2 if is_long or (self.is_double and not self.planned) else 1

    def after(self, rounds: int) -> list[Competitor]:
        return [replace(p, cells=[*p.cells, *[ABSENT] * rounds][:rounds]) for p in self.players]

    def present_in(self, number: int) -> list[int]:
        if number <= self.paired:
            return [p.number for p in self.after(number) if p.cells[-1].kind != "absent"]
        return [p.number for p in self.players if not {(p.number, number), (p.number, 0)} & self.absent]


def read(lines: Iterable[str]) -> File:
    file = File("", [])
    places: dict[int, int] = {}  # by player, the line
    stated: dict[int, float] = {}
    for at, line in enumerate(lines, start=1):
        if line.lstrip().startswith("#") or _is_ruler(line):
            continue
        try:
            if line.startswith("001"):
                player, points, absences = _read_aligned(line.rstrip())
                if player.number in places:
                    raise BadFile(f"start number {player.number} is also on line {places[player.number]}")
                places[player.number] = at
                stated |= {} if points is None else {player.number: points}
                file.players.append(player)
                file.absent |= {(player.number, number) for number in absences}
            elif re.match(r"\W*0?0?1\s+[0-9]+\s", line):
                raise BadFile("a player's line must start with 001, in the first column")
            else:
                _read_header(file, line[:3].upper(), line[3:].strip())
        except BadFile as fault:
            raise BadFile(f"Line {at}: {fault}.") from None
    if not file.players:
        raise BadFile("It has no players. In a TRF file, each is a line that starts with 001.")
    file.players.sort(key=lambda player: player.number)
    _check_games(file, places)
    _check_points(file, places, stated)
    _enter_byes(file)
    file.first_seat = _first_seat(file)
    return file


def _is_ruler(line: str) -> bool:
    """Some programs number the columns, in tens, above the players."""
    tens = line.split()
    return len(tens) > 2 and tens == [str(number) for number in range(1, len(tens) + 1)]


def _read_header(file: File, code: str, value: str) -> None:
    numbers = [int(number) for number in re.findall(r"\b[0-9]{1,4}\b", value)]
    if code == "012":
        file.name = value
    elif code in ("XXR", "142") and value:
        if not value.isdecimal() or len(value) > 3 or int(value) > MOST_ROUNDS:
            raise BadFile(f"the number of rounds must be a number up to {MOST_ROUNDS}")
        file.planned = int(value) or None
    elif code in ("092", "192"):
        file.is_accelerated |= "baku" in value.lower()
        file.is_double |= bool(re.search("double|_G2$", value, re.IGNORECASE))
        file.is_swiss = file.is_swiss and not re.search(r"robin|berger|\brr\b", value, re.IGNORECASE)
        if OTHER_SYSTEMS.search(value) or (code == "192" and not KNOWN_SYSTEMS.fullmatch(value.upper())):
            file.other_system = value[:60]
        file.is_individual |= bool(re.search("individual|dutch", value, re.IGNORECASE))
    elif code in ("013", "310") and value:
        file.has_teams = True
    elif code in ("XXC", "152"):
        file.first_seat = int("black1" in value.lower() or value.upper() == "B")
    elif code == "XXZ":
        file.absent |= {(number, 0) for number in numbers}
    elif code == "240" and value:
        if value[0] not in "FHZ" or not 0 < (numbers or [0])[0] <= MOST_ROUNDS:
            raise BadFile("a bye is F, H or Z, then a round, then start numbers")
        file.byes |= {(number, numbers[0]): ALONE[value[0]] for number in numbers[1:]}
    elif code == "XXP":
        file.forbidden.append((tuple(numbers), range(MOST_ROUNDS + 1)))
    elif code == "260" and len(numbers) > 3:
        file.forbidden.append((tuple(numbers[2:]), range(numbers[0], numbers[1] + 1)))
    elif code in ("XXA", "250"):
        file.is_accelerated = True


def _read_aligned(line: str) -> tuple[Competitor, float | None, list[int]]:
    """Some programs count a name's columns in bytes."""
    try:
        return _read_player(line.expandtabs().replace("\xa0", " "))
    except BadFile:
        name = line.encode()[14:47].decode(errors="ignore")
        if name.isascii():
            raise
        return _read_player(line[:14] + name.ljust(33) + line[14 + len(name) :])


def _read_player(line: str) -> tuple[Competitor, float | None, list[int]]:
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
    absences = []
    for count, start in enumerate(range(FIRST_CELL, len(line), CELL_WIDTH), start=1):
        text = line[start : start + CELL_WIDTH].ljust(CELL_WIDTH)
        player.cells.append(cell := _read_cell(text, count))
        if text.strip() and not cell.against:
            absences.append(count)
    return player, float(points) if points else None, absences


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


def _check_games(file: File, places: dict[int, int]) -> None:
    players = {player.number: player for player in file.after(file.paired)}
    for player in players.values():
        for index, cell in enumerate(player.cells):
            for opponent in cell.against:
                where = (
                    f"Line {places[player.number]}: in round {index + 1}, {player.number} meets {opponent}"
                )
                if opponent not in players or opponent == player.number:
                    raise BadFile(f"{where}, who is not another player of the file.")
                theirs = players[opponent].cells[index]
                is_same_game = player.number in theirs.against and theirs.kind == cell.kind
                are_opposed = cell.kind == "forfeit" or theirs.seat != cell.seat
                if not (is_same_game and are_opposed and cell.points + theirs.points <= WIN):
                    raise BadFile(f"{where}, but line {places[opponent]} tells it otherwise.")
    if strangers := {one for table, _ in file.forbidden for one in table} - players.keys():
        raise BadFile(f"A forbidden pair names {min(strangers)}, who is not a player of the file.")


def _check_points(file: File, places: dict[int, int], stated: dict[int, float]) -> None:
    """A pairing's bye is worth whatever makes them all add up.

    Byes yet to come may be counted or not, as may a round that is still being played.
    """
    paired, wrong = file.paired, []
    is_open = any(player.cells[-1].kind == "pending" for player in file.after(paired) if player.cells)
    counted = (None, paired, paired - 1) if is_open else (None, paired)
    for worth in WIN, DRAW, 0:
        for player in file.players:
            player.cells = [c._replace(points=worth) if c.kind == "bye" else c for c in player.cells]
        sums = {p.number: [sum(cell.points for cell in p.cells[:n]) for n in counted] for p in file.players}
        wrong.append([(number, sums[number][0]) for number in stated if stated[number] not in sums[number]])
        if not wrong[-1]:
            return
    number, points = min(wrong, key=len)[0]
    raise BadFile(
        f"Line {places[number]}: it gives {stated[number]:g} points, but its results make {points:g}, "
        "at 1 for a win and ½ for a draw."
    )


def _enter_byes(file: File) -> None:
    players, paired = {player.number: player for player in file.players}, file.paired
    for (number, round_number), cell in file.byes.items():
        if number in players and round_number > paired:
            cells = players[number].cells
            cells += [ABSENT] * (round_number - len(cells))
            cells[round_number - 1] = cell
            file.absent.add((number, round_number))


def _first_seat(file: File) -> int:
    """That of the top player in round 1. Down the top half, the sides alternate."""
    seats = [p.cells[0].seat for p in file.players if p.cells and p.cells[0].against]
    return next((seat ^ (place % 2) for place, seat in enumerate(seats) if seat is not None), file.first_seat)


def write(file: File, ranks: dict[int, int] | None = None) -> str:
    lines = [
        f"012 {_one_line(file.name)}",
        f"062 {len(file.players)}",
        f"092 Individual: {'Swiss-System' if file.is_swiss else 'Round Robin'}",
    ]
    lines += [f"{code} {file.planned}" for code in ("142", "XXR") if file.planned]
    lines += [f"XXP {' '.join(map(str, table))}" for table, _ in file.forbidden]
    if gone := sorted(number for number, round_number in file.absent if not round_number):
        lines.append(f"XXZ {' '.join(map(str, gone))}")
    for player in file.players:
        rank = (ranks or {}).get(player.number, player.number)
        head = f"001 {player.number:4}      {_one_line(player.name):33.33} {player.rating or '':>4}"
        lines.append(f"{head:80}{player.points:4.1f} {rank:4}" + "".join(map(_write_cell, player.cells)))
    return "".join(f"{line.rstrip()}\r\n" for line in lines)


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _write_cell(cell: Cell) -> str:
    if not cell.against:
        return f"  0000 - {'U' if cell.kind == 'bye' else 'ZHF'[int(2 * cell.points)]}"
    result = {"played": "0=1", "forfeit": "--+", "pending": "   "}[cell.kind][int(2 * cell.points)]
    return f"  {min(cell.against):4} {'-' if cell.seat is None else 'wb'[cell.seat]} {result}"
