from collections.abc import Sequence
from datetime import datetime, timedelta

from records.match.refusal import Refusal
from yonder.pairing import tables
from yonder.pairing.crosstable import Competitor, Seating
from yonder.tournaments.formats.base import Format
from yonder.tournaments.models import Entry, Tournament


class Arena(Format):
    slug, name, position = "arena", "Arena", 4
    tiebreaks = ("wins", "sonneborn_berger")
    settings = ("minutes",)
    takes_late_entries = is_continuous = True

    @classmethod
    def check(cls, tournament: Tournament, table_size: int) -> None:
        if not tournament.minutes:
            raise Refusal("bad_request", "Say how long the arena runs.", field="minutes")

    @property
    def scheduled(self) -> int:
        return 1

    @property
    def ends_at(self) -> datetime | None:
        began = self.progress.rounds[0].published_at if self.progress.rounds else None
        return began + timedelta(minutes=self.tournament.minutes or 0) if began else None

    def is_over(self, now: datetime) -> bool:
        return self.progress.is_out_of_time(now)

    def has_games_ahead(self, entry: Entry, now: datetime) -> bool:
        return not self.is_over(now)

    def pair(self) -> list[Seating]:
        return self.pair_again(self.present, may_repeat=True)

    def pair_again(self, free: Sequence[Competitor], may_repeat: bool) -> list[Seating]:
        return tables.arena(free, self.progress.table_size, self.progress.forbidden, may_repeat)
