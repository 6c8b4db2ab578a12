"""What a TRF file holds."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from yonder.pairing.acceleration import VirtualPoints, baku
from yonder.pairing.crosstable import ABSENT, USUAL_SCORING, Cell, Competitor, Scoring, Seating
from yonder.pairing.schedules import round_robin_rounds

MOST_PLAYERS, MOST_ROUNDS = 9999, 200
FIRST_CELL, CELL_WIDTH = 89, 10
NAME_WIDTH = 33
BIRTH = slice(69, 79)
# Stands for the date in a player's national record, so that `File.records` has nobody's.
BIRTH_MARK = "YYYY/MM/DD"
PARTICULARS = {
    "022": "city",
    "032": "federation",
    "042": "start",
    "052": "end",
    "102": "chief_arbiter",
    "122": "time_control",
}


class BadFile(ValueError):
    """The message names the line, if it is one line's fault."""


class Person(NamedTuple):
    """The rest of a player's line, as it is written."""

    sex: str = ""
    title: str = ""
    federation: str = ""
    fide_id: str = ""
    born: str = ""


@dataclass
class Particulars:
    """A date is such as 2026-09-01, or else as a file has it."""

    city: str = ""
    federation: str = ""
    start: str = ""
    end: str = ""
    chief_arbiter: str = ""
    deputy_arbiters: list[str] = field(default_factory=list)
    time_control: str = ""
    round_dates: list[str] = field(default_factory=list)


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
    is_baku: bool = False  # it says so
    virtual: VirtualPoints = field(default_factory=dict)  # that it lists
    other_system: str = ""  # the name of a way of pairing that Yonder lacks
    has_teams: bool = False
    is_individual: bool = False  # it says so; its teams are then only for a prize
    scoring: Scoring = USUAL_SCORING
    people: dict[int, Person] = field(default_factory=dict)  # by start number
    unrated: set[tuple[int, int]] = field(default_factory=set)  # players and rounds, with W, D or L
    particulars: Particulars = field(default_factory=Particulars)
    records: list[str] = field(default_factory=list)  # the lines that are written back as they are

    @property
    def unsupported(self) -> str:
        """Why its next rounds cannot be paired here, if they cannot."""
        if self.other_system:
            return f"It is paired by the system {self.other_system!r}, which Yonder does not have."
        if self.has_teams and not self.is_individual:
            return "It is a team event, and Yonder pairs only individuals from a TRF file."
        if self.is_baku and not (self.virtual or self.planned):
            return "It is accelerated by the Baku method, which needs the number of rounds in record 142."
        return ""

    @property
    def acceleration(self) -> VirtualPoints:
        return self.virtual or (self.baku if self.is_baku else {})

    @property
    def baku(self) -> VirtualPoints:
        """What that method would give."""
        numbers = [player.number for player in self.players]
        return baku(numbers, self.present_in(1), self.planned or 0, self.scoring.win)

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
