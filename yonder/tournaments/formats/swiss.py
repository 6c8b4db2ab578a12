from functools import partial

from records.match.refusal import Refusal
from yonder.pairing import schedules, swiss, tables
from yonder.pairing.acceleration import VirtualPoints, baku
from yonder.pairing.crosstable import Competitor, Seating
from yonder.tournaments import slow_pairing
from yonder.tournaments.formats.base import Format
from yonder.tournaments.models import Tournament
from yonder.tournaments.report import RatingReport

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

    @property
    def virtual_points(self) -> VirtualPoints:
        """By the Baku method, unless an imported file has listed others."""
        progress = self.progress
        if not self.tournament.accelerated:
            return {}
        if listed := RatingReport.of(self.tournament).virtual:
            return {number: listed[str(number)] for number in progress.by_number if str(number) in listed}
        if progress.paired:
            starters = [number for pairing in progress.of_round(1) for number in pairing.table]
        else:
            starters = [player.number for player in self.present]
        return baku(progress.by_number, starters, self.planned, self.tournament.worth.win)

    @property
    def is_slow_to_pair(self) -> bool:
        return self.progress.table_size == 2 and len(self.present) >= LARGE_FIELD

    def pair(self) -> list[Seating]:
        progress, present = self.progress, self.present
        if self.tournament.is_managed and len(present) < 2 <= len(progress.active):
            return [(one.number,) for one in present]  # one round's absences must not end a season
        if progress.table_size > 2:
            return tables.spread(present, self.table_plan(len(present)), progress.forbidden, by_score=True)
        players, virtual, has_teams = (
            [*progress.players.values()],
            self.virtual_points,
            self.tournament.has_teams,
        )
        terms = (
            [one.number for one in present],
            self.planned,
            progress.forbidden,
            RatingReport.of(self.tournament).first_seat,
        )
        pair = partial(swiss.pair, players, *terms, has_teams=has_teams, virtual=virtual)
        if not self.is_slow_to_pair:
            return pair()
        # Names and ratings have no say, once the start numbers are given.
        question = [(one.number, one.cells, one.scoring) for one in players], terms, has_teams, virtual
        return slow_pairing.answer(self.tournament, progress.paired + 1, question, pair)

    def faults_of(self, table: Seating, before: dict[int, Competitor]) -> list[str]:
        return swiss.faults(table, before) if self.progress.table_size == 2 else []


def check_acceleration(tournament: Tournament, table_size: int) -> None:
    if tournament.accelerated and (tournament.format != Swiss.slug or table_size != 2):
        why = "Only a Swiss with two players at a table can be accelerated."
        raise Refusal("bad_request", why, field="accelerated")
