"""A meeting is what is played at one time: a whole fixture, or one board of a fixture between teams."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from functools import cached_property

from records.match.clocks import first_turn
from records.match.refusal import Refusal
from yonder.accounts.models import Player
from yonder.accounts.phrases import Phrase
from yonder.tournaments.models import Appointment, Entry
from yonder.tournaments.pairings import OVER, LegState, PairingResult, PairingState
from yonder.tournaments.phrases import Trail
from yonder.tournaments.progress import Progress

STILL_NOW = timedelta(minutes=15)  # for how long an offer to play at once can be taken up
STAYS_OPEN = timedelta(hours=1)  # after the time for sitting down
NEAR = timedelta(hours=24)  # before a deadline


class Meeting:
    def __init__(self, progress: Progress, pairing: PairingState, board: int | None = None) -> None:
        """Boards count from 0."""
        self.progress, self.pairing, self.board = progress, pairing, board
        self.entries, self.tournament = pairing.entries, progress.tournament

    @cached_property
    def plan(self) -> Appointment:
        """It is stored once there is anything to say."""
        if (board := self.board or 0) not in self.pairing.appointments:
            self.pairing.appointments[board] = Appointment(pairing_id=self.pairing.id, board=board)
        return self.pairing.appointments[board]

    @property
    def key(self) -> str:
        return f"pairing:{self.pairing.id}" + ("" if self.board is None else f":board:{self.board + 1}")

    @property
    def path(self) -> str:
        path = f"{self.tournament.get_absolute_url()}fixtures/{self.pairing.id}/"
        return path if self.board is None else f"{path}?board={self.board + 1}"

    @property
    def label(self) -> Phrase:
        if self.board is None:
            return self.pairing.label
        return Trail.BOARD(pairing=self.pairing, board=self.board + 1)

    @property
    def title(self) -> str:
        """With a board's players."""
        if self.board is None:
            return self.pairing.title
        return " – ".join(map(self.name_of, self.entries))

    # Who plays

    def players(self, entry: Entry) -> list[Player]:
        if self.board is None:
            return entry.players
        return list(filter(None, [self.progress.lineup(self.pairing, entry)[self.board]]))

    def name_of(self, entry: Entry) -> str:
        return entry.name if self.board is None else next((one.name for one in self.players(entry)), "Nobody")

    def users(self, *entries: Entry) -> set[int]:
        """The accounts that play for those entries, or for any."""
        staying = (entry for entry in entries or self.entries if not self.progress.has_left(entry))
        return {player.user_id for entry in staying for player in self.players(entry) if player.user_id}

    def side_of(self, user_id: int | None) -> Entry | None:
        """The entry for which they play here."""
        return next((entry for entry in self.entries if user_id in self.users(entry)), None)

    def speaker(self, user_id: int | None) -> Entry | None:
        """The entry for which they can agree on its time. A captain can for any board."""
        captained = (entry for entry in self.entries if user_id and user_id == entry.captain_user)
        return self.side_of(user_id) or next(captained, None)

    # Its games

    @property
    def legs(self) -> list[LegState]:
        return [leg for leg in self.pairing.legs if self.board in (None, leg.number)]

    @property
    def open_legs(self) -> list[LegState]:
        return [leg for leg in self.legs if leg.status not in OVER]

    @property
    def unmade(self) -> list[int]:
        return [number for number in self.progress.unmade(self.pairing) if self.board in (None, number)]

    @property
    def unstarted(self) -> list[LegState]:
        """Its legs, if they are open and wait for their players to sit down."""
        legs = self.legs
        return legs if all(leg.status == "waiting" for leg in legs) else []

    @property
    def result(self) -> PairingResult | None:
        if self.board is None:
            return self.pairing.result
        return self.progress.board_result(self.pairing, self.board)

    @property
    def is_open(self) -> bool:
        return not self.pairing.result and not self.result

    @property
    def is_arrangeable(self) -> bool:
        is_live = self.progress.is_by_appointment(self.pairing)
        return is_live and self.is_open and bool(self.unmade or self.unstarted)

    # Its time

    def offered(self, entry: Entry, now: datetime) -> list[datetime]:
        """The times that can still be taken up."""
        times = map(datetime.fromisoformat, self.plan.offers.get(str(entry.pk), ()))
        return [time for time in times if time > now - STILL_NOW]

    def has_tried(self, entry: Entry) -> bool:
        """Whether it has shown that it means to play. Agreeing to a time counts as having offered it."""
        plan = self.plan
        return bool(plan.starts_at or plan.offers.get(str(entry.pk)) or entry.pk in plan.tried)

    def has_made_contact(self, entry: Entry) -> bool:
        return self.has_tried(entry) or entry.pk in self.plan.heard

    @property
    def contact_by(self) -> datetime | None:
        """Until it has been checked for silence, and if that comes before the deadline for playing."""
        due = self.progress.rounds[self.pairing.round - 1].contact_by
        if not due or self.plan.is_checked or self.plan.excused or self.pairing.is_over_the_board:
            return None
        due, last = max(due, self.plan.contact_by or due), self.play_by
        return due if self.is_arrangeable and (not last or due < last) else None

    @property
    def play_by(self) -> datetime | None:
        """Its round's deadline, or the season's."""
        due = self.progress.rounds[self.pairing.round - 1].play_by
        due = due and max(due, self.plan.play_by or due)
        return min(filter(None, (due, self.tournament.deadline)), default=None)

    @property
    def lapses_at(self) -> datetime | None:
        """When games that nobody has begun are closed again."""
        return self.plan.starts_at and self.plan.starts_at + grace(self.progress, self.pairing) + STAYS_OPEN

    def warns_from(self, due: datetime, lead: timedelta = NEAR) -> datetime:
        """When a deadline counts as near, which is never in the first half of the time for it."""
        return due - min(lead, (due - (self.progress.rounds[self.pairing.round - 1].published_at or due)) / 2)

    def is_overdue(self, now: datetime) -> bool:
        """By its round's deadline. A live one that has its time, or has begun, is left to be played."""
        if not self.is_open or not (due := self.play_by) or now < due:
            return False
        if not self.progress.is_by_appointment(self.pairing):
            return True
        return not self.plan.starts_at if self.is_arrangeable else not self.open_legs


def grace(progress: Progress, pairing: PairingState) -> timedelta:
    """How long a first move may take."""
    tournament = progress.tournament
    if tournament.has_fixtures and not progress.is_live(pairing.round):
        return first_turn(tournament.clock)
    return timedelta(minutes=tournament.no_show_minutes)


def meetings_of(progress: Progress, pairing: PairingState) -> list[Meeting]:
    if not progress.tournament.has_teams or progress.tournament.is_imported or len(pairing.entries) < 2:
        return [Meeting(progress, pairing)]
    return [Meeting(progress, pairing, board) for board in range(progress.tournament.legs)]


def open_meetings(progress: Progress) -> Iterator[Meeting]:
    for pairing in progress.pending:
        yield from (meeting for meeting in meetings_of(progress, pairing) if meeting.is_open)


def on_board(progress: Progress, pairing: PairingState, number: int | None) -> list[Meeting]:
    """The one on that board, counted from 1, or without a number all."""
    every = meetings_of(progress, pairing)
    if number is None:
        return every
    if every[0].board is None:
        raise Refusal("bad_request", "Only a fixture between teams has boards.", field="board")
    if number > len(every):
        raise Refusal("bad_request", "There are {legs}.", field="board", legs=len(every))
    return [every[number - 1]]


def common_time(meetings: Sequence[Meeting]) -> datetime | None:
    times = {meeting.plan.starts_at for meeting in meetings}
    return times.pop() if len(times) == 1 else None


def common_offers(meetings: Sequence[Meeting], entry: Entry, now: datetime) -> list[datetime]:
    return sorted(set.intersection(*(set(meeting.offered(entry, now)) for meeting in meetings)))
