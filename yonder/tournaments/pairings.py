"""A pairing, with its legs and its result."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple

from records.match.endings import NO_SHOW
from yonder.accounts.models import Player
from yonder.accounts.phrases import Phrase
from yonder.pairing.crosstable import WIN, Cell, Seating, played_cells
from yonder.tournaments.models import Appointment, Entry, PastResult
from yonder.tournaments.phrases import Trail, Verdict

OVER = ("finished", "aborted")


def room_of(pairing_id: int) -> str:
    return f"pairings/{pairing_id}"


class LegState(NamedTuple):
    number: int
    match_id: str
    status: str
    seq: int
    outcome: dict[str, Any] | None

    @property
    def is_in_play(self) -> bool:
        """Also while it waits for its players after a rewind."""
        return self.status in ("playing", "paused")

    @property
    def is_no_show(self) -> bool:
        return bool(self.outcome and self.outcome["reason"] == NO_SHOW)


class PairingResult(NamedTuple):
    kind: str  # a ResultKind, or "bye"
    ranks: Sequence[float]
    scores: Sequence[float] = ()  # what each has scored over all the legs

    @classmethod
    def of_scores(cls, scores: Sequence[float]) -> "PairingResult":
        return cls("played", [1 + sum(other > own for other in scores) for own in scores], scores)

    @property
    def winners(self) -> list[int]:
        """By place in the pairing."""
        if self.kind == "void" or (self.kind == "played" and len(set(self.ranks)) == 1):
            return []
        best = min(self.ranks) if self.kind == "played" else 1
        return [place for place, rank in enumerate(self.ranks) if rank == best]


class PairingRuling(NamedTuple):
    result: PairingResult
    legs: int
    is_imported: bool = False
    games: Sequence[Sequence[float | None]] = ()  # by place in the pairing, if it says how each went

    @classmethod
    def of_past(cls, rows: Sequence[PastResult]) -> "PairingRuling":
        games = [[share for row in rows for share in row.shares(place ^ row.is_swapped)] for place in (0, 1)]
        scores = [sum(filter(None, own)) for own in games]
        counted = [row for row in rows if row.kind != "void"]
        if not counted:
            return cls(PairingResult("void", [2, 2]), 0, True)
        if any(row.kind == "played" for row in counted) or all(scores):
            return cls(PairingResult.of_scores(scores), 0, True, games)
        ranks = [1 if score else 2 for score in scores]
        if len(games[0]) == 1 and not rows[0].is_board:  # the whole pairing, however many games it has
            return cls(PairingResult("forfeit", ranks), 0, True)
        return cls(PairingResult("forfeit", ranks, scores), 0, True, games)


@dataclass
class PairingState:
    """A pairing, with all that bears on it."""

    id: int
    round: int
    number: int
    entries: list[Entry]
    lineups: dict[int, list[Player | None]] = field(default_factory=dict)
    guests: list[Player] = field(default_factory=list)
    called_at: datetime | None = None
    is_online: bool = True  # its event
    provisional: str = ""
    reported: str = ""
    is_unrated: bool = False
    scoresheet: str = ""
    appointments: dict[int, Appointment] = field(default_factory=dict)  # by board
    legs: list[LegState] = field(default_factory=list)
    past: list[PastResult] = field(default_factory=list)
    ruling: PairingRuling | None = None
    board_rulings: dict[int, PairingResult] = field(default_factory=dict)
    result: PairingResult | None = None
    is_rest: bool = False  # a round robin's round off, which scores nothing

    @property
    def table(self) -> Seating:
        return tuple(entry.number for entry in self.entries)

    @property
    def label(self) -> Phrase:
        return Trail.PAIRING(entries=self.entries)

    @property
    def title(self) -> str:
        return str(self.label)

    @property
    def users(self) -> list[int]:
        guests = (player.user_id for player in self.guests if player.user_id)
        return [*(user for entry in self.entries for user in entry.users), *guests]

    @property
    def room(self) -> str:
        """Of its thread."""
        return room_of(self.id)

    @property
    def is_over_the_board(self) -> bool:
        """No match is made in such an event, or where a player has no account."""
        is_online = self.is_online and all(entry.plays_online for entry in self.entries)
        return len(self.entries) > 1 and not is_online

    def verdict(self, result: PairingResult) -> Phrase:
        winners = [self.entries[place] for place in result.winners]
        if result.kind == "forfeit":
            return Verdict.WON_BY_FORFEIT(winners=winners) if winners else Verdict.FORFEITED()
        if result.kind == "played":
            return Verdict.WON(winners=winners) if winners else Verdict.DRAWN()
        return Verdict.VOID() if result.kind == "void" else Verdict.BYE()

    @property
    def is_struck(self) -> bool:
        return len(self.entries) == 2 and any(entry.is_struck for entry in self.entries)

    @property
    def open_legs(self) -> list[LegState]:
        return [leg for leg in self.legs if leg.status not in OVER]

    def take_ruling(self, result: PairingResult, legs: int, board: int | None) -> None:
        """One on a board has the fixture follow from its boards again."""
        self.ruling = PairingRuling(result, legs) if board is None else None
        if board is not None:
            self.board_rulings[board] = result

    def overturn(self, board: int | None) -> None:
        self.ruling = None
        if board is not None:
            self.board_rulings.pop(board, None)

    def leg(self, number: int) -> LegState | None:
        return next((leg for leg in self.legs if leg.number == number), None)

    def seating(self, leg: int) -> list[Entry]:
        turn = leg % len(self.entries)
        return self.entries[turn:] + self.entries[:turn]

    def players_of(self, row: PastResult) -> list[list[Player]]:
        """Those who played on each side of a past result. A score between teams has none."""
        if self.entries[0].team:
            return [[player] if player else [] for player in (row.first, row.second)]
        return [entry.players for entry in self.seating(row.is_swapped)]

    @property
    def begun_boards(self) -> set[int]:
        """The numbers of the legs that have a match or a ruling."""
        return {leg.number for leg in self.legs}.union(self.board_rulings)

    def lineup(self, team: Entry, size: int) -> list[Player | None]:
        """A team's players by board, with None where it has nobody.

        A game that has been made keeps its player. Any other board goes to the substitute who was chosen
        for it, or else to the first of the squad who has no board for either team.
        """
        made, chosen = self.begun_boards, self.lineups.get(team.pk) or [None] * size
        seated = {players[number] for players in self.lineups.values() for number in made}
        free = [player for player in team.players if player not in seated and player not in self.guests]
        kept = {n: one for n, one in enumerate(chosen) if n in made or one in free or one in self.guests}
        rest = (player for player in free if player not in kept.values())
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
        points = [WIN if result and place in result.winners else 0 for place in range(len(table))]
        return [
            Cell(
                "forfeit" if result else "pending",
                own,
                {other: own for other in table if other != number},
                seat,
            )
            for seat, (number, own) in enumerate(zip(table, points, strict=True))
        ]
