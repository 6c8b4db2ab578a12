"""A tournament as it stands, read in a fixed number of queries. Its results are worked out here."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import cached_property
from typing import Any, NamedTuple

import games
from records.match.endings import NO_SHOW
from records.match.refusal import Refusal
from yonder.pairing import schedules, swiss
from yonder.pairing.crosstable import WIN, Cell, Player, Table, played_cells, shares
from yonder.pairing.standings import Standing, standings
from yonder.tournaments import models
from yonder.tournaments.models import RESULTS, Entry, Round, Tournament

MOST_REPLAYS = 8  # of a knockout's draw; then the better seed goes on
OVER = ("finished", "aborted")


class Leg(NamedTuple):
    number: int
    match_id: str
    status: str
    seq: int
    outcome: dict[str, Any] | None


class Result(NamedTuple):
    kind: str  # one of RESULTS, or "bye"
    ranks: Sequence[float]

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
    legs: list[Leg] = field(default_factory=list)
    ruling: Ruling | None = None
    result: Result | None = None

    @property
    def table(self) -> Table:
        return tuple(entry.number for entry in self.entries)

    @property
    def title(self) -> str:
        return " – ".join(entry.name for entry in self.entries)

    @property
    def open_legs(self) -> list[Leg]:
        return [leg for leg in self.legs if leg.status not in OVER]

    def seating(self, leg: int) -> list[Entry]:
        turn = leg % len(self.entries)
        return self.entries[turn:] + self.entries[:turn]

    def cells(self) -> list[Cell]:
        table, result = self.table, self.result
        if len(table) == 1:
            return [Cell("bye", WIN)]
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


class Progress:
    def __init__(self, tournament: Tournament) -> None:
        self.tournament, self.game = tournament, games.load(tournament.game, tournament.options)
        self.entries = {entry.pk: entry for entry in tournament.entries.all()}
        self.by_number = {entry.number: entry for entry in self.entries.values()}
        self.rounds = list(Round.objects.filter(tournament=tournament))
        self.boards: dict[int, Board] = {}
        pairings = models.Pairing.objects.filter(round__tournament=tournament).order_by(
            "round__number", "board"
        )
        for pk, number, board, ids in pairings.values_list("id", "round__number", "board", "entries"):
            if all(one in self.entries for one in ids):
                self.boards[pk] = Board(pk, number, board, [self.entries[one] for one in ids])
        legs = models.Leg.objects.filter(pairing__round__tournament=tournament)
        for leg in legs.values_list(
            "pairing", "number", "match", "match__status", "match__seq", "match__outcome"
        ):
            if leg[0] in self.boards:
                self.boards[leg[0]].legs.append(Leg(*leg[1:]))
        rulings = tournament.decisions.filter(kind__in=RESULTS)
        for ruled, kind, ranks, count in rulings.values_list("pairing_number", "kind", "ranks", "legs"):
            if ruled in self.boards:
                self.boards[ruled].ruling = Ruling(Result(kind, ranks), count)
        for one in self.boards.values():
            one.result = self._result(one)

    # The shape of the event

    @property
    def format(self) -> str:
        return self.tournament.format

    @cached_property
    def table_size(self) -> int:
        return len(self.game.teams) or self.game.seats

    @property
    def is_fixed_by_seeds(self) -> bool:
        return self.format == "knockout" or (self.format == "round_robin" and self.table_size == 2)

    def seats_of(self, side: int) -> tuple[int, ...]:
        return self.game.teams[side] if self.game.teams else (side,)

    @cached_property
    def paired(self) -> int:
        """How many rounds are published."""
        return sum(bool(one.published_at) for one in self.rounds)

    @property
    def has_preview(self) -> bool:
        return len(self.rounds) > self.paired

    @cached_property
    def field(self) -> list[Entry]:
        """Those who were there at the start, or would be if it were now."""
        if not self.paired:
            return [e for e in self.active if e.checked_in or not self.tournament.check_in]
        return [entry for entry in self.entries.values() if entry.is_starter]

    @property
    def active(self) -> list[Entry]:
        return [entry for entry in self.entries.values() if entry.status == "active"]

    @property
    def planned(self) -> int:
        """How many rounds it has. A knockout may end sooner."""
        tournament, count = self.tournament, max(2, len(self.field))
        if self.format == "arena":
            return 1
        if self.format == "knockout":
            return max(schedules.knockout_rounds(count), self.paired + (len(self.survivors) > 1))
        if self.format == "swiss":
            return tournament.rounds or schedules.knockout_rounds(count)
        meetings = (
            swiss.most_rounds(count) if self.table_size == 2 else -(-(count - 1) // (self.table_size - 1))
        )
        return tournament.rounds or meetings * tournament.cycles

    @property
    def ends_at(self) -> datetime | None:
        began = self.rounds[0].published_at if self.rounds and self.format == "arena" else None
        return began + timedelta(minutes=self.tournament.minutes or 0) if began else None

    def is_over(self, now: datetime) -> bool:
        if not self.paired or self.pending:
            return False
        if self.ends_at:
            return now >= self.ends_at
        return len(self.survivors) < 2 if self.format == "knockout" else self.paired >= self.planned

    # Pairings and results

    def of_round(self, number: int) -> list[Board]:
        return [board for board in self.boards.values() if board.round == number]

    @cached_property
    def published(self) -> list[Board]:
        return [board for board in self.boards.values() if board.round <= self.paired]

    @cached_property
    def pending(self) -> list[Board]:
        return [board for board in self.published if not board.result]

    def named(self, name: str) -> Entry:
        """By the entry's name, or either partner's."""
        wanted = name.strip().lower()
        for entry in self.entries.values():
            if wanted in (entry.name.lower(), *(entry.name.lower().split(" & ") if entry.partner_id else ())):
                return entry
        raise Refusal("bad_request", f"Nobody in this tournament is called {name!r}.")

    def entry_of(self, user_id: int | None) -> Entry | None:
        return next((entry for entry in self.entries.values() if user_id in entry.users), None)

    def _result(self, board: Board) -> Result | None:
        if len(board.entries) == 1:
            return Result("bye", [1])
        ruling = board.ruling
        legs = board.legs[ruling.legs if ruling else 0 :]
        result = self._by_legs(board, legs) if legs else ruling and ruling.result
        if result and self.must_replay(board, result):
            is_endless = len(board.legs) >= self.tournament.legs + MOST_REPLAYS
            return Result("played", [entry.number for entry in board.entries]) if is_endless else None
        return result

    def must_replay(self, board: Board, result: Result) -> bool:
        is_drawn = result.kind == "played" and not result.winners and len(board.entries) == 2
        return self.format == "knockout" and (is_drawn or result.kind == "void")

    def _by_legs(self, board: Board, legs: Sequence[Leg]) -> Result | None:
        totals = dict.fromkeys(board.table, 0.0)
        for leg in legs:
            if not leg.outcome:
                return None
            ranks = [leg.outcome["ranks"][self.seats_of(side)[0]] for side in range(len(totals))]
            for entry, share in zip(board.seating(leg.number), shares(ranks), strict=True):
                totals[entry.number] += share
        merits = [round(total, 6) for total in totals.values()]
        is_forfeit = all(leg.outcome and leg.outcome["reason"] == NO_SHOW for leg in legs)
        if is_forfeit:
            return Result("forfeit", [1 if merit == len(legs) else 2 for merit in merits])
        return Result("played", [1 + sum(other > merit for other in merits) for merit in merits])

    def going_on(self, board: Board) -> list[Entry]:
        """In a knockout: the winner, or at a larger table the better half. Ties go by seed."""
        if not (result := board.result):
            return board.entries
        if result.kind != "played":
            return [board.entries[place] for place in result.winners]
        order = sorted(zip(result.ranks, board.table, board.entries, strict=True), key=lambda row: row[:2])
        is_final = len(self.of_round(board.round)) == 1
        return [entry for *_, entry in order[: 1 if is_final else -(-len(order) // 2)]]

    @cached_property
    def survivors(self) -> list[Entry]:
        if not self.paired:
            return self.field
        return [entry for board in self.of_round(self.paired) for entry in self.going_on(board)]

    # Standings

    @cached_property
    def players(self) -> dict[int, Player]:
        """By start number."""
        players = {e.number: Player(e.number, e.name, rating=e.rating) for e in self.entries.values()}
        if self.format != "arena":
            for entry in self.entries.values():
                asked = (entry.byes.get(str(number), 0) for number in range(1, self.paired + 1))
                players[entry.number].cells = [Cell("absent", points) for points in asked]
        for board in self.published:
            for number, cell in zip(board.table, board.cells(), strict=True):
                if self.format == "arena":
                    players[number].cells.append(cell)
                else:
                    players[number].cells[board.round - 1] = cell
        return players

    def standings(self) -> list[Standing]:
        """The disqualified come last, and their games still count for the others."""
        reached = {number: board.round for board in self.published for number in board.table}
        reached |= (
            {entry.number: self.paired + 1 for entry in self.survivors} if self.format == "knockout" else {}
        )

        def merit(player: Player) -> tuple[bool, float, float]:
            is_in = self.by_number[player.number].status != "disqualified"
            if self.format != "knockout":
                return is_in, player.points, 0
            last = reached.get(player.number, 0)
            return is_in, last, player.cells[last - 1].points if 0 < last <= self.paired else 0

        tournament = self.tournament
        return standings(
            [*self.players.values()], tournament.tiebreaks, tournament.edition, self.format == "swiss", merit
        )
