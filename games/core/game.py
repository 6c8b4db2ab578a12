"""The protocol that every game follows. A game overrides the abstract methods and whatever else it needs."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar, Final, Generic, Literal, NamedTuple, Protocol, TypeVar

import orjson

from games.core.claims import INVALID, Claim
from games.core.errors import IllegalMove as IllegalMove
from games.core.notation import Notation
from games.core.options import Number, Option, Text, canonical, resolve
from games.core.outcome import Outcome

CHANCE: Final = "chance"
REFEREE: Final = "referee"
PASS: Final = "pass"
CLAIM: Final = "claim"

Actor = int | Literal["chance", "referee"]
View = Mapping[str, Any]
State = TypeVar("State")
Thing = TypeVar("Thing", int, str)


class Dice(Protocol):
    def randrange(self, stop: int, /) -> int: ...


def shuffled(things: Iterable[Thing], rng: Dice) -> list[Thing]:
    """Each in turn is drawn from those that are left, in sorted order. So the given order never shows."""
    left = sorted(things)
    return [left.pop(rng.randrange(len(left))) for _ in range(len(left))]


def _json(data: object) -> str:
    return orjson.dumps(data, option=orjson.OPT_SORT_KEYS | orjson.OPT_NON_STR_KEYS).decode()


class Timer(NamedTuple):
    """A move that falls due after a wait. The wait starts again whenever the timer differs from the last."""

    actor: Actor
    move: str | None  # None when chance is to roll it
    seconds: float
    round: Hashable = None


class Preset(NamedTuple):
    """Options that make a game of its own: the lobby offers it, and it has a rules page and ratings."""

    key: str  # its slug is the game's, a hyphen and this. Its page is the file rules-KEY.md.
    name: str
    summary: str
    options: Mapping[str, object]


class Game(ABC, Generic[State]):
    slug: ClassVar[str]
    name: ClassVar[str]
    summary: ClassVar[str]
    declared_options: ClassVar[tuple[Option, ...]] = ()
    presets: ClassVar[tuple[Preset, ...]] = ()
    # Raise this when the same moves, or the same dice, would give another game. The kit keeps the old rules.
    rules_version: ClassVar[int] = 1

    sides: ClassVar[tuple[str, ...]]  # a name for each seat, up to the most that can play
    teams: ClassVar[tuple[tuple[int, ...], ...]] = ()
    has_chance: bool = False
    draws_only_its_start: ClassVar[bool] = False  # chance sets the board up, and has no part in play
    has_secrets: ClassVar[bool] = False
    simultaneous: ClassVar[bool] = False
    # Simultaneous, and without turns: all may move at any time. Its own timers take the place of clocks.
    is_race: ClassVar[bool] = False
    has_forced_pass: ClassVar[bool] = False  # the service plays PASS where it is the only legal move
    # For a game that needs a live clock: the one that it gets when none is named.
    live_clock: ClassVar[Mapping[str, int] | None] = None

    # Set for a game from a file, which may hold what play does not allow: see `reopened`.
    is_lenient = False

    def __init__(self, options: Mapping[str, object] | None = None) -> None:
        self.options = resolve(self.declared_options, {} if options is None else options)
        self.seats: int = self.options.get("players", len(self.sides))

    @cached_property
    def variant(self) -> str:
        """The slug, and the options that change the rules and are not at their defaults: "tafl size=9"."""
        of_rules = [option.name for option in self.declared_options if not option.is_setup]
        chosen = canonical(self.declared_options, self.options).items()
        return " ".join(
            [self.slug, *(f"{name}={_json(value)}" for name, value in chosen if name in of_rules)]
        )

    @cached_property
    def listed_as(self) -> str:
        """The slug of the preset whose options it has, or else its own."""
        keys = (one.key for one in self.presets if one.options.items() <= self.options.items())
        return f"{self.slug}-{key}" if (key := next(keys, None)) else self.slug

    @property
    def notation(self) -> Notation | None:
        """For a game with the option `setup`: how its positions are written."""
        return None

    @property
    def is_set_up(self) -> bool:
        """Whether it starts from a position that someone wrote."""
        written = (one for one in self.declared_options if one.is_setup and isinstance(one, Text))
        return any(option.name in self.options for option in written)

    def own_rules(self) -> str | None:
        """If the options define rules of their own, which are unrated: those rules, as Markdown."""
        return None

    @classmethod
    def seat_counts(cls) -> Sequence[int]:
        for option in cls.declared_options:
            if option.name == "players" and isinstance(option, Number):
                return option.values
        return (len(cls.sides),)

    def team(self, seat: int) -> tuple[int, ...]:
        return next((team for team in self.teams if seat in team), (seat,))

    # Play

    @abstractmethod
    def start(self) -> State: ...

    @abstractmethod
    def to_move(self, state: State) -> tuple[Actor, ...]:
        """Everyone who may move now. Empty once the game is over."""

    @abstractmethod
    def moves(self, state: State, seat: int) -> Sequence[str]:
        """The legal moves of a seat that is to move."""

    @abstractmethod
    def advance(self, state: State, actor: Actor, move: str) -> State:
        """The state after a move by someone who is to move. Raises IllegalMove."""

    @abstractmethod
    def outcome(self, state: State) -> Outcome | None: ...

    def scores(self, state: State) -> Sequence[int] | None:
        """The points so far, in a game that counts them."""
        return None

    def legal_moves(self, state: State, seat: int) -> Sequence[str]:
        return self.moves(state, seat) if isinstance(seat, int) and seat in self.to_move(state) else ()

    def play(self, state: State, actor: Actor, move: str) -> State:
        self.check_turn(self.reopened(state) if self.is_lenient else state, actor)
        if not isinstance(move, str):
            raise IllegalMove("A move is written as text.")
        return self.advance(state, actor, move)

    def check_turn(self, state: State, actor: Actor) -> None:
        movers = self.to_move(state)
        if actor not in movers:
            raise IllegalMove("It is not your turn." if movers else "The game is over.")

    def reopened(self, state: State) -> State:
        """If the game is lenient, the state without an ending that people may have played past."""
        return state

    def position_key(self, state: State) -> object:
        """JSON data that tells positions apart, without move counters or how they came about."""
        return {name: value for name, value in self.open_view(state, None).items() if name != "last"}

    def write_position(self, state: State, counters: bool = True) -> str:
        """The position as short text, secrets included. Without `counters`, it is equal for equal ones."""
        return _json([self.to_move(state), self.position_key(state)])

    def spell(self, state: State, actor: Actor, move: str) -> str:
        """The one spelling of a move that goes into the log, where several are accepted."""
        return move

    def describe(self, state: State, actor: Actor, move: str) -> str:
        """A legal move as the move list shows it, given the state before it."""
        return move

    def describe_played(self, before: State, actor: Actor, move: str, after: State) -> str:
        """The same as `describe`, for a game that can tell it sooner from the state after the move."""
        return self.describe(before, actor, move)

    def move_number(self, state: State) -> int:
        """What the move list calls the first move, if play starts here."""
        return 1

    def concerns(self, state: State, actor: Actor) -> int | None:
        """The seat for which chance or the referee is about to move, if it is for one."""
        return claims[0].seat if actor == REFEREE and (claims := self.pending(state)) else None

    def must_pass(self, state: State, seat: int) -> bool:
        return self.has_forced_pass and list(self.legal_moves(state, seat)) == [PASS]

    def check_pass(self, state: State, seat: int) -> None:
        if not self.must_pass(state, seat):
            raise IllegalMove("You may pass only when you have no move.")

    def may_claim(self, state: State, seat: int) -> bool:
        """Whether the seat may play CLAIM, which `legal_moves` never lists."""
        return False

    def may_win_on_time(self, state: State, seat: int) -> bool:
        return True

    # Chance and the referee

    def roll(self, state: State, rng: Dice) -> str:
        raise IllegalMove("There is nothing to roll.")

    def timer(self, state: State) -> Timer | None:
        return None

    def pending(self, state: State) -> Sequence[Claim]:
        """The claims that wait for REFEREE's verdict, oldest first."""
        return ()

    def why_in_vain(self, state: State, verdict: str, unknown: Sequence[str]) -> str | None:
        """Why the oldest claim gains nothing by this verdict, given the words that the dictionary lacks."""
        return self.pending(state)[0].why_refused(unknown) if verdict == INVALID else None

    # Who sees what

    @abstractmethod
    def view(self, state: State, seat: int | None) -> View:
        """All that this seat may see, as JSON data. None is a spectator."""

    def open_view(self, state: State, seat: int | None) -> View:
        """The view with every secret shown, for when the match is over."""
        return self.view(state, seat)

    def shows_move(self, state: State, actor: Actor, move: str, seat: int | None) -> bool:
        """Whether a seat sees a move, given the state before it. With secrets, by default only its own."""
        return not self.has_secrets or actor in (seat, REFEREE)

    def shows_claim(self, claim: Claim, verdict: str | None, seat: int | None) -> bool:
        """As `shows_move`, for a claimed word. The verdict is None until it is given."""
        return not self.has_secrets or claim.seat == seat

    def has_revealed(self, earlier: State, later: State) -> bool:
        """Whether the rules have shown, in between, secrets that would matter again after a takeback."""
        return False

    def allude(self, state: State, actor: Actor, move: str) -> str:
        """As `describe`, for those who may not see the move. It tells only what kind of move it is."""
        return "Hidden"

    def redraw(self, state: State, seat: int, rng: Dice) -> State:
        """The state with all that the seat cannot see drawn again at random. Bots think about this."""
        if self.has_secrets:
            raise NotImplementedError(f"{self.name} has secrets, so it must say how to redraw them.")
        return state
