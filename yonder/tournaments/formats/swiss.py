from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context

from yonder.pairing import schedules, swiss, tables
from yonder.pairing.crosstable import Seating
from yonder.tournaments.formats.base import Format
from yonder.tournaments.pairings import PairingState

LARGE_FIELD = 64


class Swiss(Format):
    slug, name, position = "swiss", "Swiss", 1
    tiebreaks = ("direct_encounter", "buchholz", "buchholz_cut1", "sonneborn_berger", "wins")
    takes_late_entries = has_asked_byes = has_dummy_opponents = True

    @property
    def scheduled(self) -> int:
        return self.tournament.rounds or schedules.knockout_rounds(max(2, len(self.progress.field)))

    @property
    def most_rounds(self) -> int | None:
        return swiss.most_rounds(len(self.progress.active)) if self.progress.table_size == 2 else None

    def pair(self) -> list[Seating]:
        progress, present = self.progress, self.present
        if self.tournament.is_managed and len(present) < 2 <= len(progress.active):
            return [(one.number,) for one in present]  # one round's absences must not end a season
        if progress.table_size > 2:
            return tables.spread(present, self.table_plan(len(present)), progress.forbidden, by_score=True)
        field = (
            [*progress.players.values()],
            [one.number for one in present],
            self.planned,
            progress.forbidden,
        )
        pair = partial(swiss.pair, *field, has_teams=self.tournament.has_teams)
        if len(present) < LARGE_FIELD:
            return pair()
        # It can take many seconds, for which a thread would slow down every move in this process.
        with ProcessPoolExecutor(1, get_context("spawn")) as elsewhere:
            return elsewhere.submit(pair).result()

    def faults(self, preview: Sequence[PairingState]) -> list[str]:
        if self.progress.table_size > 2:
            return []
        return [fault for pairing in preview for fault in swiss.faults(pairing.table, self.progress.players)]
