"""The rules that a table made by hand would break, in a preview or in the latest published round."""

from dataclasses import replace
from functools import cached_property
from itertools import combinations

from yonder.pairing.crosstable import Competitor, Seating
from yonder.tournaments.progress import Progress

NOT_BY_SEEDS = "is not what the seeds give, so others may meet twice, late, or too soon."


class RoundRules:
    def __init__(self, progress: Progress, number: int) -> None:
        self.progress, self.number, self.is_preview = progress, number, number > progress.paired
        self.forbidden = set(map(frozenset, progress.forbidden))

    @cached_property
    def before(self) -> dict[int, Competitor]:
        """The players by start number, as they stood before this round."""
        if self.is_preview:
            return self.progress.players
        players = (row.player for row in self.progress.standings())
        return {player.number: replace(player, cells=player.cells[:-1]) for player in players}

    @cached_property
    def _by_seeds(self) -> set[frozenset[int]]:
        if self.is_preview:
            return set(map(frozenset, self.progress.format.pair()))
        return {frozenset(pairing.table) for pairing in self.progress.of_round(self.number)}

    def faults(self, table: Seating) -> list[str]:
        progress, before = self.progress, self.before
        found = [
            f"{before[one].name} and {before[other].name} are a forbidden pair."
            for one, other in combinations(table, 2)
            if {one, other} in self.forbidden
        ]
        is_fixed = progress.format.is_fixed_by_seeds and progress.table_size == 2
        if is_fixed and frozenset(table) not in self._by_seeds:
            found.append(f"{' – '.join(before[one].name for one in table)} {NOT_BY_SEEDS}")
        return found + progress.format.faults_of(table, before)
