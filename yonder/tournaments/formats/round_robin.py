from functools import cached_property

from records.match.refusal import Refusal
from yonder.pairing import round_robin, schedules, swiss, tables
from yonder.pairing.crosstable import Competitor, Seating
from yonder.tournaments.formats.base import Format
from yonder.tournaments.models import Tournament


class RoundRobin(Format):
    slug, name, position = "round_robin", "Round robin", 2
    tiebreaks = ("direct_encounter", "sonneborn_berger", "wins")
    settings = ("rounds", "cycles", "leaver_rule", "round_minutes")

    @classmethod
    def check(cls, tournament: Tournament, table_size: int) -> None:
        if tournament.leaver_rule == "annul" and table_size > 2 and not tournament.is_managed:
            raise Refusal(
                "bad_request", "Results can be annulled only where two play each other.", field="leaver_rule"
            )

    @property
    def is_all_play_all(self) -> bool:
        """At larger tables it only spreads opponents."""
        return self.progress.table_size == 2

    @property
    def is_fixed_by_seeds(self) -> bool:
        return self.is_all_play_all or self.tournament.is_managed

    @property
    def scheduled(self) -> int:
        cycle = schedules.round_robin_rounds(max(2, len(self.progress.field)), self.progress.table_size)
        return self.tournament.rounds or cycle * self.tournament.cycles

    @property
    def planned(self) -> int:
        """One that has left its table runs on until all have met."""
        paired = self.progress.paired
        if self.is_all_play_all and not self.tournament.rounds and paired >= self.scheduled:
            return paired if self._have_all_met else paired + 1
        return self.scheduled

    @cached_property
    def _have_all_met(self) -> bool:
        staying = [entry.number for entry in self.progress.field if entry.status == "active"]
        return round_robin.have_all_met(staying, self.progress.history, self.tournament.cycles)

    @property
    def most_rounds(self) -> int | None:
        return 2 * swiss.most_rounds(len(self.progress.active)) if self.is_all_play_all else None

    def pair(self) -> list[Seating]:
        progress = self.progress
        if not self.is_all_play_all:
            return self._spread(self.present)
        seeds = [entry.number for entry in progress.field]
        gone = {entry.number for entry in progress.field if entry.status != "active"}
        is_double = self.scheduled > schedules.round_robin_rounds(len(seeds), 2)
        paired = round_robin.next_round(seeds, progress.history, is_double, gone)
        return [table for table in paired if table[1:] or table[0] not in gone]

    def _spread(self, present: list[Competitor]) -> list[Seating]:
        if self.tournament.is_managed and len(present) < min(self.progress.table_sizes - {1}):
            return [(one.number,) for one in present]  # leavers must not hold up a league
        return tables.spread(present, self.table_plan(len(present)), self.progress.forbidden, by_score=False)
