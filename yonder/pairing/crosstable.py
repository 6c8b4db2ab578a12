"""Who met whom, and how it went. Players are known by their start numbers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

WIN, DRAW = 1.0, 0.5

# A "bye" is the pairing's, for whoever is left over. Any other round without an opponent is "absent".
Kind = Literal["played", "forfeit", "bye", "absent", "pending"]
Seating = tuple[int, ...]  # players in the order of their seats; one alone has a bye


class Cell(NamedTuple):
    kind: Kind
    points: float = 0
    against: Mapping[int, float] = {}  # by opponent, what was scored against them
    seat: int | None = None
    # Where each game gives points: the share of each that is over, or None for one that was lost unplayed.
    games: Sequence[float | None] | None = None

    @property
    def is_meeting(self) -> bool:
        return self.kind in ("played", "pending")

    @property
    def is_voluntary_gap(self) -> bool:
        """FIDE's "voluntary unplayed round": a bye that was asked for, an absence, or a loss by forfeit."""
        return self.kind in ("absent", "forfeit") and self.points < WIN


ABSENT = Cell("absent")


class Scoring(NamedTuple):
    """What results are worth in the standings. A cell holds its share of a win, whatever the scoring."""

    win: float = WIN
    draw: float = DRAW
    loss: float = 0
    bye: float = WIN
    games: int = 1  # that give points in a round

    def of_share(self, share: float) -> float:
        """At a larger table, a share can lie between those of a loss, a draw and a win."""
        if share <= DRAW:
            return self.loss + (self.draw - self.loss) * share / DRAW
        return self.draw + (self.win - self.draw) * (share - DRAW) / DRAW

    def of_cell(self, cell: Cell) -> float:
        """Only a game that was played earns the points for a loss."""
        if cell.games is not None:
            return sum(self.of_share(share) for share in cell.games if share is not None)
        if cell.kind == "bye":
            return self.games * self.bye * cell.points
        return self.games * self.of_share(cell.points) if cell.points or cell.kind == "played" else 0

    def against(self, cell: Cell, opponent: int) -> float:
        """What a round gave against one opponent."""
        if len(cell.against) == 1 and cell.games is not None:
            return self.of_cell(cell)
        return self.games * self.of_share(cell.against[opponent])


USUAL_SCORING = Scoring()


@dataclass
class Competitor:
    number: int
    name: str
    cells: list[Cell] = field(default_factory=list)  # by round; in an arena, by game
    rating: int | None = None
    scoring: Scoring = USUAL_SCORING
    score: float | None = None  # where a system works out points of its own

    @property
    def points(self) -> float:
        return round(sum(map(self.scoring.of_cell, self.cells)), 6) if self.score is None else self.score

    def met(self) -> list[int]:
        """Once for each game. A forfeit is no meeting."""
        return [opponent for cell in self.cells if cell.is_meeting for opponent in cell.against]

    def seats(self) -> list[int]:
        return [cell.seat for cell in self.cells if cell.is_meeting and cell.seat is not None]

    def free_points(self) -> int:
        """How often a whole point came without play."""
        return sum(
            cell.kind == "bye" or (cell.kind != "played" and cell.points == WIN) for cell in self.cells
        )


class Unpairable(Exception):
    """The message tells the organiser why."""


def seated(table: Sequence[Competitor]) -> Seating:
    """The first seat goes to whoever has had it less, or else less lately."""

    def claim(player: Competitor) -> tuple[int, list[int]]:
        signs = [2 * seat - 1 for seat in player.seats()]
        return sum(signs), [*signs[::-1], 0]

    return tuple(one.number for one in sorted(table, key=claim, reverse=True))


def shares(ranks: Sequence[float]) -> list[float]:
    """Points by rank: the share of the others that each has beaten, a tie counting half."""
    return [(sum(_score(own, other) for other in ranks) - DRAW) / (len(ranks) - 1) for own in ranks]


def _score(own: float, other: float) -> float:
    return WIN if own < other else DRAW if own == other else 0


def played_cells(table: Seating, ranks: Sequence[float]) -> list[Cell]:
    return [
        Cell(
            "played",
            points,
            {other: _score(ranks[seat], ranks[n]) for n, other in enumerate(table) if n != seat},
            seat,
        )
        for seat, points in enumerate(shares(ranks))
    ]


def games_behind(own: float, other: float) -> list[float]:
    """The shares of the games in a score such as 2½ to 1½. Where that leaves it open, they count as draws."""
    decided = [WIN if own > other else 0] * round(abs(own - other))
    return decided + [DRAW] * round(2 * min(own, other))


def score(points: float) -> str:
    return f"{int(points) or ''}½" if points % 1 == DRAW else figure(points)


def figure(number: float) -> str:
    return f"{round(number, 2):g}"
