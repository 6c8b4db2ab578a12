from dataclasses import replace
from functools import cached_property

from records.match.refusal import Refusal
from yonder.pairing import keizer
from yonder.pairing.crosstable import Competitor, Seating, figure
from yonder.pairing.standings import Standing, standings
from yonder.tournaments.formats.base import Format
from yonder.tournaments.models import Entry, Tournament

USUAL_ROUNDS = 30


class Keizer(Format):
    slug, name, position = "keizer", "Keizer", 5
    takes_late_entries = has_asked_byes = has_attendance = True

    @classmethod
    def check(cls, tournament: Tournament, table_size: int) -> None:
        if table_size > 2:
            raise Refusal("bad_request", "The Keizer system is for games between two.", field="format")
        if tournament.tiebreaks:
            raise Refusal(
                "bad_request", "The Keizer system has none: ties keep their order.", field="tiebreaks"
            )

    @property
    def scheduled(self) -> int:
        return self.tournament.rounds or USUAL_ROUNDS

    @cached_property
    def _rules(self) -> keizer.KeizerRules:
        return keizer.KeizerRules(**self.tournament.keizer)

    @cached_property
    def _ranking(self) -> list[keizer.KeizerScore]:
        entries = self.progress.entries.values()
        excused = {(entry.number, int(number)) for entry in entries for number in entry.byes}
        return keizer.ranking([*self.progress.players.values()], excused, self._rules)

    def pair(self) -> list[Seating]:
        present = {one.number: one for one in self.present}
        ranked = [present[one.number] for one in self._ranking if one.number in present]
        return keizer.pair(ranked, self._rules.gap, self.progress.forbidden)

    def faults_of(self, table: Seating, before: dict[int, Competitor]) -> list[str]:
        if frozenset(table) not in keizer.met_lately([before[table[0]]], self._rules.gap):
            return []
        return [f"{before[table[0]].name} and {before[table[1]].name} have met lately."]

    def standings(self) -> list[Standing]:
        progress, places = self.progress, {one.number: place for place, one in enumerate(self._ranking)}
        rows = standings(
            [*progress.players.values()],
            (),
            is_swiss=False,
            merit=lambda one: (progress.by_number[one.number].status != "disqualified", -places[one.number]),
        )
        for row in rows:
            row.player = replace(row.player, score=self._ranking[places[row.player.number]].total)
        return rows

    def workings(self, entry: Entry) -> list[tuple[str, str, str]]:
        score = next(one for one in self._ranking if one.number == entry.number)
        terms = " + ".join(map(figure, [score.value, *score.gains]))
        rule = "Their own value, and then what each round gave, by the values before the last round."
        return [("Keizer score", f"{terms} = {figure(score.total)}", rule)]
