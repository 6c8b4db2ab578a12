"""What the games share that can start from any position."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Mapping
from typing import ClassVar

from games.core.game import Game, State
from games.core.notation import TURN, Arrangement, Notation
from games.core.options import Option, Text, bad_option

SETUP = Text(
    "setup", "Starting position", "Leave it empty for the usual start.", max_length=1000, is_setup=True
)


class ArrangedGame(Game[State]):
    """Its states turn into arrangements and back. It must declare the option SETUP, and have a notation."""

    declared_options: ClassVar[tuple[Option, ...]] = (SETUP,)

    def __init__(self, options: Mapping[str, object] | None = None) -> None:
        super().__init__(options)
        self._set_up = self._read(self.options[SETUP.name]) if SETUP.name in self.options else None

    @property
    @abstractmethod
    def notation(self) -> Notation: ...

    @abstractmethod
    def usual_start(self) -> State: ...

    @abstractmethod
    def arrangement(self, state: State) -> Arrangement: ...

    @abstractmethod
    def arranged(self, arrangement: Arrangement) -> State:
        """With a fresh history. ValueError says why the position is impossible."""

    def _read(self, text: str) -> State:
        notation = self.notation  # which may refuse another option
        try:
            arrangement = notation.read(text)
            if arrangement.rolled:
                raise ValueError("a match must start before the dice are rolled")
            return self.arranged(arrangement)
        except ValueError as error:
            raise bad_option(SETUP.name, str(error)) from None

    def start(self) -> State:
        return self.usual_start() if self._set_up is None else self._set_up

    def position_key(self, state: State) -> object:
        return self.notation.write(self.arrangement(state))

    def write_position(self, state: State, counters: bool = True) -> str:
        return self.notation.write(self.arrangement(state)) if counters else str(self.position_key(state))

    def side_of(self, seat: int) -> str:
        """As an arrangement names it."""
        return self.sides[seat].lower()

    def mover_of(self, arrangement: Arrangement) -> int:
        return [side.lower() for side in self.sides].index(arrangement.details[TURN])


def check_apart(arrangement: Arrangement) -> None:
    for place, count in Counter(place for place, _ in arrangement.pieces).items():
        if count > 1:
            raise ValueError(f"there is more than one piece on {place}")
