from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple, TypedDict

from games.core import tokens
from games.core.game import Actor, IllegalMove
from games.core.grid import Grid, grid_of
from games.core.notation import Arrangement, InRows, side_to_move
from games.core.options import Number
from games.core.outcome import Outcome
from games.core.setups import SETUP, ArrangedGame

CHOCOLATE = "c"


class State(NamedTuple):
    lengths: tuple[int, ...]  # how many squares are left in each row, from the bottom
    turn: int = 0
    before: tuple[int, ...] = ()  # the same, before the last bite


class View(TypedDict):
    lengths: list[int]
    before: list[int]


def squares(grid: Grid, lengths: Sequence[int]) -> list[str]:
    return [grid.names[row * grid.cols + col] for row, length in enumerate(lengths) for col in range(length)]


class Chomp(ArrangedGame[State]):
    slug = "chomp"
    name = "Chomp"
    summary = "Take turns to bite the chocolate, and leave the poisoned square to the other."
    sides = tokens.SIDES[:2]
    declared_options = (
        Number("rows", "Rows", range(2, 13), 5),
        Number("cols", "Columns", range(2, 13), 7),
        SETUP,
    )

    @cached_property
    def grid(self) -> Grid:
        return grid_of(self.options["cols"], self.options["rows"])

    @property
    def poison(self) -> str:
        return f"a{self.grid.rows}"

    def usual_start(self) -> State:
        return State((self.grid.cols,) * self.grid.rows)

    def to_move(self, state: State) -> tuple[Actor, ...]:
        return (state.turn,) if state.lengths[-1] else ()

    def moves(self, state: State, seat: int) -> list[str]:
        return squares(self.grid, state.lengths)

    def advance(self, state: State, actor: Actor, move: str) -> State:
        if move not in self.grid.by_name:
            raise IllegalMove(f"Name a square from a1 to {self.grid.names[-1]}.")
        col, row = self.grid.place(self.grid.by_name[move])
        if col >= state.lengths[row]:
            raise IllegalMove(f"The square {move} has been eaten already.")
        lengths = tuple(
            min(length, col) if index <= row else length for index, length in enumerate(state.lengths)
        )
        return State(lengths, 1 - state.turn, state.lengths)

    def outcome(self, state: State) -> Outcome | None:
        return None if state.lengths[-1] else Outcome.win(state.turn, "the poison was eaten")

    @cached_property
    def notation(self) -> InRows:
        return InRows(self.grid.names_in_rows, CHOCOLATE, side_to_move(self.sides))

    def arrangement(self, state: State) -> Arrangement:
        left = [(name, CHOCOLATE) for name in squares(self.grid, state.lengths)]
        return Arrangement(left, {"turn": self.side_of(state.turn)})

    def arranged(self, arrangement: Arrangement) -> State:
        grid, left = self.grid, arrangement.places(CHOCOLATE)
        for name in left:
            for square in grid.neighbours(grid.by_name[name], ((-1, 0), (0, 1))):
                if grid.names[square] not in left:
                    raise ValueError(f"a bite at {grid.names[square]} would have eaten {name} too")
        lengths = (arrangement.cells(row).count(CHOCOLATE) for row in reversed(grid.names_in_rows))
        return State(tuple(lengths), self.mover_of(arrangement))

    def view(self, state: State, seat: int | None) -> View:
        return {"lengths": list(state.lengths), "before": list(state.before)}
