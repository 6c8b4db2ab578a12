import weakref
from abc import ABC, abstractmethod
from collections.abc import Sequence
from datetime import datetime
from typing import TYPE_CHECKING, ClassVar

from records.match.refusal import Refusal
from yonder.pairing import tables
from yonder.pairing.crosstable import Competitor, Seating
from yonder.pairing.standings import BOARD_POINTS, Standing, standings
from yonder.tournaments.models import Entry, Tournament
from yonder.tournaments.pairings import PairingResult, PairingState
from yonder.web.wording import first_few

if TYPE_CHECKING:
    from yonder.tournaments.progress import Progress


class Format(ABC):
    """Says how many rounds there are and when one can be paired, pairs it, and ranks. It writes nothing."""

    slug: ClassVar[str]
    name: ClassVar[str]
    position: ClassVar[int] = 100  # in lists of formats
    tiebreaks: ClassVar[Sequence[str]] = ()  # its usual ones
    # Which of "rounds", "cycles", "minutes", "leaver_rule" and "round_minutes" the form shows for it
    settings: ClassVar[Sequence[str]] = ("rounds", "round_minutes")
    takes_late_entries: ClassVar[bool] = False
    has_asked_byes: ClassVar[bool] = False
    has_dummy_opponents: ClassVar[bool] = False  # in tie-breaks, for the rounds that were not played
    has_bracket: ClassVar[bool] = False
    has_attendance: ClassVar[bool] = False  # players check in for each round, and a bye is an excuse
    is_continuous: ClassVar[bool] = False  # it has one round, in which whoever is free is paired again

    def __init__(self, progress: "Progress") -> None:
        self.progress: Progress = weakref.proxy(progress)  # a cycle would wait for a full garbage collection
        self.tournament = progress.tournament

    @classmethod  # noqa: B027 (most formats have nothing to check)
    def check(cls, tournament: Tournament, table_size: int) -> None:
        """Refuses settings that do not suit it."""

    # Its rounds

    @property
    @abstractmethod
    def scheduled(self) -> int:
        """How many rounds the settings give."""

    @property
    def planned(self) -> int:
        """How many rounds it has."""
        return self.scheduled

    @property
    def most_rounds(self) -> int | None:
        """How many the active players can play, if there is a limit."""
        return None

    @property
    def ends_at(self) -> datetime | None:
        return None

    def is_over(self, now: datetime) -> bool:
        """Asked when every pairing so far has its result."""
        return self.progress.paired >= self.planned

    def has_games_ahead(self, entry: Entry, now: datetime) -> bool:
        return self.progress.paired < self.planned

    @property
    def awaited(self) -> list[PairingState]:
        """Those without whose results the next round cannot be paired."""
        return [pairing for pairing in self.progress.pending if not pairing.provisional]

    def check_may_pair(self, number: int, now: datetime) -> None:
        progress, paired = self.progress, self.progress.paired
        if number > paired + 1:
            raise Refusal("cannot_pair", "Round {number} comes first.", number=paired + 1)
        if paired and (progress.is_over(now) or number > self.planned):
            raise Refusal(
                "cannot_pair",
                "There is no round {number}: the last was round {paired}.",
                number=number,
                paired=paired,
            )
        if self.awaited and not self.tournament.rounds_overlap:
            missing = first_few([f"board {pairing.number}, {pairing.title}" for pairing in self.awaited])
            raise Refusal(
                "cannot_pair",
                "A result of round {paired} is missing: {missing}.",
                paired=paired,
                missing=missing,
            )
        if len(progress.field) < 2 and not paired:
            if self.tournament.check_in:
                raise Refusal("cannot_pair", "A round needs at least two players who have checked in.")
            raise Refusal("cannot_pair", "A round needs at least two players.")

    # Pairing

    @property
    def is_all_play_all(self) -> bool:
        return False

    @property
    def is_fixed_by_seeds(self) -> bool:
        """Whether results and wishes have no say in who meets whom."""
        return False

    @property
    def is_slow_to_pair(self) -> bool:
        """Whether the next round may take seconds."""
        return False

    @property
    def has_free_boards(self) -> bool:
        """Whether a round's boards can be changed or waited for. A bracket's and an arena's cannot."""
        return not self.has_bracket and not self.is_continuous

    @property
    def present(self) -> list[Competitor]:
        """Those who are to be paired in the next round, by start number."""
        progress, number = self.progress, str(self.progress.paired + 1)
        entries = progress.active if progress.paired else progress.field
        if self.has_attendance and self.tournament.check_in:
            entries = [entry for entry in entries if entry.checked_in]
        return [progress.players[entry.number] for entry in entries if number not in entry.byes]

    def table_plan(self, count: int) -> list[int]:
        """The sizes of the tables for so many players."""
        return tables.sizes(count, self.progress.table_size, self.progress.table_sizes)

    @abstractmethod
    def pair(self) -> list[Seating]:
        """The next round's tables, each as start numbers in the order of the seats. Raises Unpairable."""

    def pair_again(self, free: Sequence[Competitor], may_repeat: bool) -> list[Seating]:
        """In a continuous format: more tables for the round that is running."""
        return []

    def faults_of(self, table: Seating, before: dict[int, Competitor]) -> list[str]:
        """The format's own rules that a table breaks, by how the players stood before its round."""
        return []

    # Results and ranks

    def settled(self, pairing: PairingState, result: PairingResult) -> PairingResult | None:
        """What a pairing's games or ruling come to. None has it played again."""
        return result

    @property
    def has_replays(self) -> bool:
        return False

    def replayed(self, pairing: PairingState) -> PairingResult | None:
        """The result after which a pairing is to be played again."""
        return None

    def check_correction(self, pairing: PairingState, result: PairingResult) -> None:  # noqa: B027
        """Refuses a result that the later rounds do not allow."""

    def merit(self, player: Competitor) -> tuple[float, ...]:
        """What ranks the players before any tie-break. More is better.

        Teams' board points come first, unless the tie-breaks give them another place.
        """
        is_first = self.tournament.has_teams and BOARD_POINTS not in self.tournament.tiebreaks
        return player.points, self.progress.board_points[player.number] if is_first else 0

    def standings(self) -> list[Standing]:
        """The disqualified come last, and their games still count for the others."""
        progress, tournament = self.progress, self.tournament
        return standings(
            [*progress.players.values()],
            tournament.tiebreaks,
            tournament.edition,
            self.has_dummy_opponents,
            lambda player: (progress.by_number[player.number].status != "disqualified", self.merit(player)),
            progress.board_points,
        )

    def workings(self, entry: Entry) -> list[tuple[str, str, str]]:
        """For each figure of the format's own: its name, how it comes about, and the rule."""
        return []
