from collections import Counter
from dataclasses import replace
from datetime import datetime
from functools import cached_property

from records.match.refusal import Refusal
from yonder.pairing import schedules, tables
from yonder.pairing.crosstable import Competitor, Seating
from yonder.pairing.standings import Standing
from yonder.tournaments.formats.base import Format
from yonder.tournaments.models import Entry, Tournament
from yonder.tournaments.pairings import PairingResult, PairingState

MOST_REPLAYS = 8  # of a draw; then the better seed goes on


class Knockout(Format):
    slug, name, position = "knockout", "Knockout", 3
    settings = ("round_minutes",)
    has_bracket = True

    @classmethod
    def check(cls, tournament: Tournament, table_size: int) -> None:
        if table_size > 2 and tournament.match_settings().game.is_set_up:
            why = "A knockout needs smaller tables too, so it can start from a position only for two."
            raise Refusal("bad_request", why, field="format")

    @property
    def is_fixed_by_seeds(self) -> bool:
        return True

    @property
    def has_replays(self) -> bool:
        """A league's rounds have deadlines, so there the better seed goes on at once."""
        return not self.tournament.is_managed

    @property
    def scheduled(self) -> int:
        return max(1, self.progress.paired + len(self.stages_ahead))

    @property
    def planned(self) -> int:
        """A league's deadline can cut it short."""
        return (self.tournament.is_managed and self.tournament.rounds) or self.scheduled

    @cached_property
    def stages_ahead(self) -> list[int]:
        """How many tables, byes included, each round that is still to be paired will have."""
        progress = self.progress
        if progress.table_size == 2:
            ahead = schedules.knockout_rounds(len(progress.field)) - progress.paired
            return [2**number for number in reversed(range(ahead))]
        left, last = len(progress.field), progress.of_round(progress.paired)
        if progress.paired:
            left = sum(
                len(self.going_on(pairing))
                if pairing.result
                else tables.going_on(len(pairing.entries), len(last))
                for pairing in last
            )
        return tables.stages(left, progress.table_size, progress.table_sizes)

    def going_on(self, pairing: PairingState) -> list[Entry]:
        """The winner, or at a larger table the better half. Ties go by seed."""
        if not (result := pairing.result):
            return pairing.entries
        if result.kind != "played":
            return [pairing.entries[place] for place in result.winners]
        order = sorted(
            zip(result.ranks, pairing.table, pairing.entries, strict=True), key=lambda row: row[:2]
        )
        return [
            entry for *_, entry in order[: tables.going_on(len(order), self._table_counts[pairing.round])]
        ]

    @cached_property
    def _table_counts(self) -> Counter[int]:
        return Counter(pairing.round for pairing in self.progress.pairings.values())

    @cached_property
    def survivors(self) -> list[Entry]:
        if not (paired := self.progress.paired):
            return self.progress.field
        return [entry for pairing in self.progress.of_round(paired) for entry in self.going_on(pairing)]

    def is_over(self, now: datetime) -> bool:
        return len(self.survivors) < 2 or (self.tournament.is_managed and super().is_over(now))

    def has_games_ahead(self, entry: Entry, now: datetime) -> bool:
        return (not self.progress.paired or entry in self.survivors) and super().has_games_ahead(entry, now)

    def pair(self) -> list[Seating]:
        if self.progress.table_size == 2:
            return self._next_of_bracket()
        present = sorted(entry.number for entry in self.survivors if entry.status == "active")
        if plan := self.table_plan(len(present)):
            return tables.snake([self.progress.players[number] for number in present], plan)
        return [tuple(present)] if present else []

    def _next_of_bracket(self) -> list[Seating]:
        """An empty table keeps the place of a part of the bracket that has nobody left."""
        progress = self.progress
        slots = schedules.bracket([entry.number for entry in progress.field])
        if progress.paired:
            winners = {
                b.number: e.number for b in progress.of_round(progress.paired) for e in self.going_on(b)
            }
            slots = [winners.get(place + 1) for place in range(len(slots) >> progress.paired)]
        pairs = (sorted(filter(None, slots[place : place + 2])) for place in range(0, len(slots), 2))
        paired = [tables.seated_fairly([progress.players[one] for one in pair]) for pair in pairs]
        byes_of_leavers = {(entry.number,) for entry in progress.field if entry.status != "active"}
        return [() if table in byes_of_leavers else table for table in paired]

    def _is_undecided(self, pairing: PairingState, result: PairingResult) -> bool:
        is_drawn = result.kind == "played" and not result.winners and len(pairing.entries) == 2
        return self.has_replays and (result.kind == "void" or is_drawn)

    def settled(self, pairing: PairingState, result: PairingResult) -> PairingResult | None:
        if not self._is_undecided(pairing, result):
            return result
        is_endless = len(pairing.legs) >= self.tournament.legs + MOST_REPLAYS
        return PairingResult("played", pairing.table) if is_endless else None

    def replayed(self, pairing: PairingState) -> PairingResult | None:
        if pairing.result or not self.has_replays:
            return None
        ruling = pairing.ruling
        ended = [leg for leg in pairing.legs[ruling.legs if ruling else 0 :] if leg.outcome]
        if ruling and not ended:
            return ruling.result
        return self.progress.by_legs(pairing, ended) if ruling or len(ended) >= self.tournament.legs else None

    def check_correction(self, pairing: PairingState, result: PairingResult) -> None:
        is_same = set(self.going_on(replace(pairing, result=result))) == set(self.going_on(pairing))
        if pairing.round < self.progress.paired and (not is_same or self._is_undecided(pairing, result)):
            advice = (
                "The next round stands." if self.tournament.is_managed else "Unpair the later rounds first."
            )
            raise Refusal("not_in_play", "That would change who went on. {advice}", advice=advice)

    @cached_property
    def _reached(self) -> dict[int, int]:
        """Rounds, by start number."""
        reached = {number: pairing.round for pairing in self.progress.published for number in pairing.table}
        return reached | {entry.number: self.progress.paired + 1 for entry in self.survivors}

    def merit(self, player: Competitor) -> tuple[float, ...]:
        last = self._reached.get(player.number, 0)
        return last, player.cells[last - 1].points if 0 < last <= self.progress.paired else 0

    def standings(self) -> list[Standing]:
        rows = super().standings()
        if self.progress.paired and not self.survivors:  # so nobody is first
            for row in rows:
                row.rank = max(row.rank, 2)
        return rows
