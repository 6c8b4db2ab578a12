"""What a game can tell the bots. The searches themselves are in `games.bots`."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, ClassVar, Generic, TypeVar

from games.core.game import Game, State

Rules = TypeVar("Rules", bound=Game[Any])


class Strategy(Generic[Rules, State]):
    """Knows nothing but the rules, so the bots learn from random playouts."""

    pace: ClassVar[float] = 0  # seconds that a bot lets pass before it moves, where it would outrun people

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


class Evaluation(Strategy[Rules, State], ABC):
    """Can judge a position, so the bots use alpha-beta. For games without secrets."""

    longest_exchange: ClassVar[int] = 6  # how many forcing moves in a row to follow

    @abstractmethod
    def evaluate(self, state: State, seat: int) -> float:
        """How good a running game is for the seat: 0 is level, 100 is a pawn's worth ahead."""

    def forcing(self, state: State, seat: int) -> Sequence[str]:
        """Moves to follow beyond the search's depth, because they upset the evaluation."""
        return ()

    def odds(self, state: State, depth: int) -> Mapping[str, float]:
        """Chance's moves with their probabilities, with so many moves left to search. Empty ends the line."""
        return {}


class Instinct(Strategy[Rules, State], ABC):
    """Finds its own move, in games where looking ahead through the rules is no use: cards and words."""

    @abstractmethod
    def choose(self, state: State, seat: int, level: int, deadline: float, rng: Random) -> str | None:
        """A move for a seat that is to move, or None if it has nothing to say. The deadline is monotonic."""
