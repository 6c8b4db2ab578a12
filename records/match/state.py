"""What the fold knows after each event."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from games import REFEREE, Actor, Game, Outcome
from games.core.game import Timer
from records.match import clocks
from records.match.clocks import Remaining, TimeControl
from records.match.events import LogEvent, Time

Status = Literal["waiting", "playing", "paused", "finished", "aborted", "unfinished"]
STAND_IN_LEVEL = 1


@dataclass(frozen=True, slots=True)
class Terms:
    """What the first event fixes for the whole match."""

    game: Game[Any]
    bots: tuple[int | None, ...]  # a level for each seat that is a bot
    clock: Mapping[str, int] | None
    control: TimeControl | None
    rated: bool
    takebacks: bool
    imported: bool = False  # its moves were read from a file that is not a record of ours
    grace: int | None = None  # only a tournament's match has it: how long a seat's first move may take
    vacations: bool = False  # whether a vacation stops a seat's clock
    plans: bool = True  # False if its event forbids conditional moves
    countdown: bool = False  # whether play waits until its people are ready, and then for a countdown
    unaided: bool = False  # whether engine help and takebacks are ruled out, even against bots

    @property
    def is_official(self) -> bool:
        return self.grace is not None

    @property
    def is_live(self) -> bool:
        """Whether the players must stay at the table."""
        return self.game.is_race or clocks.is_live(self.clock)


@dataclass(frozen=True, slots=True, eq=False)
class Position:
    """A link in the surviving line. It holds all that a takeback restores."""

    state: Any
    movers: tuple[Actor, ...]
    remaining: Remaining  # when the position arose
    banks: Remaining = ()  # as each seat's last turn left it; empty on a clock without a bank
    rolls: int = 0  # chance moves so far
    move: LogEvent | None = None
    previous: "Position | None" = field(default=None, repr=False)

    def backwards(self) -> Iterator["Position"]:
        position: Position | None = self
        while position:
            yield position
            position = position.previous

    def before_last_move_of(self, seat: int) -> "Position | None":
        for position in self.backwards():
            if position.move and position.move.actor == seat and not position.move.data.get("forced"):
                return position.previous
        return None


class Offer(NamedTuple):
    seq: int
    kind: str
    seat: int
    agreed: frozenset[int]
    until: Time | None = None  # when it lapses by itself
    stands: bool = False  # whether it outlasts the moves of those who agree to it


class Gathering(NamedTuple):
    """The time between a race's start and its first move."""

    ready: frozenset[int] = frozenset()
    ends: Time = 0  # if nobody is awaited


class MatchState(NamedTuple):
    terms: Terms
    event: LogEvent  # the last one; `remaining` and `timer_left` are as of its time
    position: Position
    remaining: Remaining
    status: Status = "waiting"
    started: Time = 0
    start_seq: int = 0
    changed: int = 0  # the seq of the event that last changed the position
    rewound: int = 0  # the seq of the last rewind
    joined: frozenset[int] = frozenset()
    committed: frozenset[int] = frozenset()  # seats that have moved or seen a chance result
    moved: frozenset[int] = frozenset()  # seats that have chosen a move, even one that was taken back
    unseen: tuple[
        tuple[int, int], ...
    ] = ()  # the seats that have yet to show up, with the time that they have
    vacations: Mapping[int, Time] = {}  # the seats that are on vacation, and until when
    retired: tuple[int, ...] = ()  # seats that resigned or ran out of time, in that order
    offers: tuple[Offer, ...] = ()
    gathering: Gathering | None = None
    timer: Timer | None = None
    timer_left: int = 0
    outcome: Outcome | None = None
    before: "MatchState | None" = None  # after the previous event, for a rewind to return to

    def __repr__(self) -> str:
        """The usual one would hold every earlier state."""
        return f"<MatchState {self.status} after {self.event!r}>"

    def backwards(self) -> Iterator["MatchState"]:
        """The match after each event, the latest first."""
        match: MatchState | None = self
        while match:
            yield match
            match = match.before

    def at(self, seq: int) -> "MatchState":
        if found := next((match for match in self.backwards() if match.seq == seq), None):
            return found
        raise ValueError(f"There is no event {seq}.")

    @property
    def game(self) -> Game[Any]:
        return self.terms.game

    @property
    def state(self) -> Any:
        return self.position.state

    @property
    def seq(self) -> int:
        return self.event.seq

    @property
    def over(self) -> bool:
        return self.status in ("finished", "aborted", "unfinished")

    @property
    def to_move(self) -> tuple[Actor, ...]:
        return self.position.movers if self.status == "playing" and not self.gathering else ()

    @property
    def unready(self) -> frozenset[int]:
        """The people for whom the countdown waits."""
        return self.people - self.gathering.ready if self.gathering else frozenset()

    @property
    def countdown_ends(self) -> Time | None:
        is_counting = self.status == "playing" and not self.unready
        return self.gathering.ends if self.gathering and is_counting else None

    @property
    def seats_to_move(self) -> list[int]:
        return [actor for actor in self.to_move if isinstance(actor, int)]

    @property
    def active_to_move(self) -> list[int]:
        """The seats to move, but for those that have left."""
        return [seat for seat in self.to_move if isinstance(seat, int) and seat not in self.retired]

    @property
    def active(self) -> frozenset[int]:
        return frozenset(range(self.game.seats)).difference(self.retired)

    @property
    def people(self) -> frozenset[int]:
        """The active seats that are not the club's bots."""
        return frozenset(seat for seat in self.active if not self.terms.bots[seat])

    @property
    def pressed(self) -> list[int]:
        """The seats to move for which time passes."""
        seats = self.active_to_move
        return [seat for seat in seats if seat not in self.vacations] if self.vacations else seats

    @property
    def running(self) -> list[int]:
        """The seats whose clocks run."""
        return self.pressed if self.remaining else []

    def flag_time(self, seat: int) -> Time | None:
        """When the seat's clock, or its time to show up, will have run out."""
        waits = [*self.remaining[seat : seat + 1], *(left for other, left in self.unseen if other == seat)]
        return self.event.at + min(waits) if waits and seat in self.pressed else None

    @property
    def due(self) -> Time | None:
        """When a flag will fall, a timer go off, an offer lapse or a seat to move be back."""
        waits = [self.remaining[seat] for seat in self.running]
        if self.gathering and (ends := self.countdown_ends):
            waits.append(ends - self.event.at)
        if self.unseen:
            waits += [left for seat, left in self.unseen if seat in self.pressed]
        if self.vacations:
            waits += [end - self.event.at for s, end in self.vacations.items() if s in self.active_to_move]
        if self.timer and self.status == "playing":
            waits.append(self.timer_left)
        if self.offers:
            waits += [offer.until - self.event.at for offer in self.offers if offer.until]
        return self.event.at + min(waits) if waits else None

    @property
    def awaits_verdict(self) -> bool:
        return REFEREE in self.to_move and bool(self.game.pending(self.state))

    @property
    def awaits_worker(self) -> bool:
        return self.awaits_verdict or bool(self.awaited_bots)

    def last_move_of(self, seat: int) -> int:
        """Its seq, or 0."""
        return next((p.move.seq for p in self.position.backwards() if p.move and p.move.actor == seat), 0)

    def bot_level(self, seat: int) -> int | None:
        return STAND_IN_LEVEL if seat in self.retired else self.terms.bots[seat]

    def offers_to(self, seat: int) -> list[Offer]:
        return [offer for offer in self.offers if seat not in offer.agreed and seat not in self.retired]

    @property
    def awaited_bots(self) -> list[int]:
        """The bots that owe a move or an answer to an offer."""
        seats = range(self.game.seats) if self.retired or any(self.terms.bots) else ()
        return [s for s in seats if self.bot_level(s) and (s in self.to_move or self.offers_to(s))]
