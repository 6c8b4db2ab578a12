"""What a game can tell the bots. The searches themselves are in `games.bots`."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Generic, TypeVar

from games.core.game import Game, State

Rules = TypeVar("Rules", bound=Game[Any])


class Strategy(Generic[Rules, State]):
    """Knows nothing but the rules, so the bots learn from random playouts."""

    pace: ClassVar[float] = 0  # seconds that a bot lets pass before it moves, where it would outrun people

    def __init__(self, game: Rules) -> None:
        self.game = game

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

    def odds(self, state: State) -> Mapping[str, float]:
        """Where chance can move during a search: its moves, each with its probability."""
        raise NotImplementedError
