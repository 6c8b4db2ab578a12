"""A pairing, with its legs and its result."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from records.match.endings import NO_SHOW
from yonder.pairing.crosstable import WIN, Cell, Table, played_cells
from yonder.tournaments.models import Entry

OVER = ("finished", "aborted")
STILL_NOW = timedelta(minutes=15)  # for how long an offer to play at once can be taken up


class Leg(NamedTuple):
    number: int
    match_id: str
    status: str
    seq: int
    outcome: dict[str, Any] | None

    @property
    def is_no_show(self) -> bool:
        return bool(self.outcome and self.outcome["reason"] == NO_SHOW)


class Result(NamedTuple):
    kind: str  # one of RESULTS, or "bye"
    ranks: Sequence[float]
    scores: Sequence[float] = ()  # what each has scored over all the legs

    @classmethod
    def of_scores(cls, scores: Sequence[float]) -> "Result":
        return cls("played", [1 + sum(other > own for other in scores) for own in scores], scores)

    @property
    def winners(self) -> list[int]:
        """By place in the pairing."""
        if self.kind == "void" or (self.kind == "played" and len(set(self.ranks)) == 1):
            return []
        best = min(self.ranks) if self.kind == "played" else 1
        return [place for place, rank in enumerate(self.ranks) if rank == best]


class Ruling(NamedTuple):
    result: Result
    legs: int


@dataclass
class Board:
    """A pairing, with all that bears on it."""

    id: int
    round: int
    number: int
    entries: list[Entry]
    lineups: dict[str, list[int | None]] = field(default_factory=dict)
    offers: dict[str, list[str]] = field(default_factory=dict)
    starts_at: datetime | None = None
    tried: list[int] = field(default_factory=list)
    legs: list[Leg] = field(default_factory=list)
    ruling: Ruling | None = None
    result: Result | None = None
    is_rest: bool = False  # a round robin's round off, which scores nothing

    @property
    def table(self) -> Table:
        return tuple(entry.number for entry in self.entries)

    @property
    def title(self) -> str:
        return " – ".join(entry.name for entry in self.entries)

    @property
    def is_struck(self) -> bool:
        return len(self.entries) == 2 and any(entry.is_struck for entry in self.entries)

    @property
    def open_legs(self) -> list[Leg]:
        return [leg for leg in self.legs if leg.status not in OVER]

    def leg(self, number: int) -> Leg | None:
        return next((leg for leg in self.legs if leg.number == number), None)

    def seating(self, leg: int) -> list[Entry]:
        turn = leg % len(self.entries)
        return self.entries[turn:] + self.entries[:turn]

    def offered(self, entry: Entry, now: datetime) -> list[datetime]:
        """The times that can still be taken up."""
        times = map(datetime.fromisoformat, self.offers.get(str(entry.pk), ()))
        return [time for time in times if time > now - STILL_NOW]

    def lineup(self, team: Entry, size: int) -> list[int | None]:
        """A team's players by board, with None where it has nobody.

        A game that has been made keeps its player. Any other board goes to the substitute who was chosen
        for it, or else to the first of the squad who has no board for either team.
        """
        made, chosen = {leg.number for leg in self.legs}, self.lineups.get(str(team.pk)) or [None] * size
        seated = {users[number] for users in self.lineups.values() for number in made}
        free = [user for user in team.squad if user not in seated]
        kept = {n: user for n, user in enumerate(chosen) if n in made or user in free}
        rest = (user for user in free if user not in kept.values())
        return [kept[number] if number in kept else next(rest, None) for number in range(size)]

    def cells(self) -> list[Cell]:
        table, result = self.table, self.result
        if len(table) == 1:
            return [Cell("absent") if self.is_rest else Cell("bye", WIN)]
        if self.is_struck:
            return [Cell("absent")] * len(table)
        if result and result.kind != "forfeit":
            return (
                played_cells(table, result.ranks)
                if result.kind == "played"
                else [Cell("absent")] * len(table)
            )
        points = [WIN * bool(result and place in result.winners) for place in range(len(table))]
        return [
            Cell(
                "forfeit" if result else "pending",
                own,
                {other: own for other in table if other != number},
                seat,
            )
            for seat, (number, own) in enumerate(zip(table, points, strict=True))
        ]
