"""What a game can tell the bots. The searches themselves are in `games.bots`."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from random import Random
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from games.core.game import Game, State
from games.core.kernel import Kernel, Row

Rules = TypeVar("Rules", bound=Game[Any])


class Opinion(NamedTuple):
    """An outside engine's, on a position."""

    move: str
    lead: float  # the mover's, where 100 is a pawn's worth
    engine: str


class Strategy(Generic[Rules, State]):
    """Knows nothing but the rules, so the bots learn from random playouts."""

    pace: ClassVar[float] = 0  # seconds that a bot lets pass before it moves, where it would outrun people
    # `make bench-calibration` fits these three.
    good_lead: ClassVar[float] = 250  # the evaluation that wins three games in four
    good_lead_among_many: ClassVar[float] = 250  # the same against each rival, with three sides or more
    good_outside_lead: ClassVar[float] = 250  # the same in an outside engine's opinion
    gravity: ClassVar[float] = 1  # scales the chances that a move loses, before a review names the flaw
    haze: ClassVar[float] = 1  # scales the levels' misjudgement, so that they differ in this game too
    lapses: ClassVar[float] = 0.5  # the share of a beginner's moves that it makes without a thought
    depths: ClassVar[Mapping[int, tuple[int, ...]]] = {}  # by level, where the usual ones do not suit

    def __init__(self, game: Rules) -> None:
        self.game = game

    def pause(self, level: int) -> float:
        """The pace of one level. In a race, it is how long the bot takes to react to a position."""
        return self.pace

    def focus(self, state: State, seat: int) -> tuple["Strategy[Any, Any]", Any, int]:
        """A simpler game to think about, with the same moves: its strategy, its state, and the seat in it."""
        return self, state, seat

    def candidates(self, state: State, seat: int) -> Sequence[str]:
        """The moves worth searching, the most promising first."""
        return self.game.legal_moves(state, seat)

    def offhand(self, state: State, seat: int) -> Sequence[str]:
        """The moves that a beginner might make without a thought."""
        return self.game.legal_moves(state, seat)

    def finishers(self, state: State, seat: int) -> Sequence[str]:
        """Legal moves, among them all that win at once."""
        return self.game.legal_moves(state, seat)

    def key(self, state: State) -> Hashable:
        """Equal for states that play alike for their mover, however they came about."""
        return state

    def variety(self, state: State) -> float:
        """How much evaluation even the best bot gives up here, so that its games do not all open alike."""
        return 0

    def consult(self, state: State, seconds: float) -> Opinion | None:
        """For analysis: what an outside engine makes of the position, if one plays by these very rules."""
        return None


class Evaluation(Strategy[Rules, State], ABC):
    """Can judge a position, so the bots use alpha-beta. For games without secrets."""

    longest_exchange: ClassVar[int] = 6  # how many forcing moves in a row to follow
    breadth: ClassVar[int | None] = None  # where moves are too many: how many of the best to look beyond

    @abstractmethod
    def evaluate(self, state: State, seat: int) -> float:
        """How good a running game is for the seat: 0 is level, 100 is a pawn's worth ahead."""

    def glance(self, state: State, seat: int) -> float:
        """The same, as a careless player sees it."""
        return self.evaluate(state, seat)

    def forcing(self, state: State, seat: int) -> Sequence[str]:
        """Moves to follow beyond the search's depth, because they upset the evaluation."""
        return ()

    def odds(self, state: State, depth: int) -> Mapping[str, float]:
        """Chance's moves, or a sample, with their weights, given the depth left. Empty ends the line."""
        return {}


class Kernelled(Strategy[Rules, State], ABC):
    """Has a kernel, so alpha-beta can run as machine code. For two seats that take turns, without chance."""

    kernel: Kernel
    proves: ClassVar[int] = 0  # the best bot first tries every line of so many moves of its own for a win

    @abstractmethod
    def pack(self, state: State) -> Row:
        """The position as the kernel's board."""

    def history(self, state: State) -> Sequence[int]:
        """The key of each position so far that might come again, this one included, once for each time."""
        return ()


class Solvable(Evaluation[Rules, State]):
    """Small enough for the best bot to solve. For two seats that take turns, without chance or draws."""

    def evaluate(self, state: State, seat: int) -> float:
        """The other levels can tell a position only by its end, if that is in sight."""
        return 0

    def mover_wins(self, state: State) -> bool | None:
        """The verdict on a running game, where theory gives it without a search."""
        return None


class Instinct(Strategy[Rules, State], ABC):
    """Finds its own move, in games where looking ahead through the rules is no use: cards and words."""

    lapses: ClassVar[float] = 0

    @abstractmethod
    def choose(self, state: State, seat: int, level: int, deadline: float, rng: Random) -> str | None:
        """A move for a seat that is to move, or None if it has nothing to say. The deadline is monotonic."""

    def standings(self, state: State, seat: int) -> Sequence[float]:
        """How well every seat stands, as this one judges it, on the scale of `good_lead`."""
        return [25 * score for score in self.game.scores(state) or [0] * self.game.seats]
