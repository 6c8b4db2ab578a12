from functools import cached_property
from typing import NamedTuple, TypedDict

from games.core.game import Actor, IllegalMove
from games.core.grid import Square, grid_of, put
from games.core.notation import Arrangement, InRows, side_to_move
from games.core.outcome import Outcome
from games.core.setups import ArrangedGame

GRID = grid_of(7, 6)
COLUMNS = {file: GRID.squares[col :: GRID.cols] for col, file in enumerate(GRID.files)}
EMPTY, DISCS = ".", "ry"
AXES = ((1, 0), (0, 1), (1, 1), (1, -1))


class State(NamedTuple):
    cells: str = EMPTY * len(GRID.squares)
    turn: int = 0
    last: Square | None = None
    line: tuple[Square, ...] = ()  # the winning discs, from end to end


class View(TypedDict):
    rows: list[str]
    turn: int
    last: str | None
    line: list[str]


def line_through(cells: str, landed: Square) -> tuple[Square, ...]:
    for across, up in AXES:
        line = [landed]
        for direction in (across, up), (-across, -up):
            for square in GRID.rays[landed][direction]:
                if cells[square] != cells[landed]:
                    break
                line.append(square)
        if len(line) >= 4:
            return tuple(sorted(line))
    return ()


class DropFour(ArrangedGame[State]):
    slug = "drop-four"
    name = "Drop Four"
    summary = "Drop discs into the frame, and be the first to line up four."
    sides = ("Red", "Yellow")

    def usual_start(self) -> State:
        return State()

    def to_move(self, state: State) -> tuple[Actor, ...]:
        return () if state.line or EMPTY not in state.cells else (state.turn,)

    def moves(self, state: State, seat: int) -> list[str]:
        return [file for file, column in COLUMNS.items() if state.cells[column[-1]] == EMPTY]

    def advance(self, state: State, actor: Actor, move: str) -> State:
        if move not in COLUMNS:
            raise IllegalMove("Name a column from a to g.")
        for square in COLUMNS[move]:
            if state.cells[square] == EMPTY:
                cells = put(state.cells, square, DISCS[state.turn])
                return State(cells, 1 - state.turn, square, line_through(cells, square))
        raise IllegalMove(f"Column {move} is full.")

    def outcome(self, state: State) -> Outcome | None:
        if state.line:
            return Outcome.win(1 - state.turn, "four in a row")
        return None if EMPTY in state.cells else Outcome.draw("full board")

    @cached_property
    def notation(self) -> InRows:
        return InRows(GRID.names_in_rows, DISCS, side_to_move(self.sides))

    def arrangement(self, state: State) -> Arrangement:
        return Arrangement.of_cells(GRID.names, state.cells, turn=self.side_of(state.turn))

    def arranged(self, arrangement: Arrangement) -> State:
        cells, turn = arrangement.cells(GRID.names), self.mover_of(arrangement)
        discs = [square for square in GRID.squares if cells[square] != EMPTY]
        for square in discs:
            if square >= GRID.cols and cells[square - GRID.cols] == EMPTY:
                raise ValueError(f"the disc on {GRID.names[square]} has nothing under it")
        if cells.count(DISCS[1 - turn]) - cells.count(DISCS[turn]) not in (0, 1):
            raise ValueError("the side to move must have as many discs as the other, or one fewer")
        lines = [line for square in discs if (line := line_through(cells, square))]
        if any(cells[line[0]] == DISCS[turn] for line in lines):
            raise ValueError("the side to move has four in a row already")
        return State(cells, turn, line=lines[0] if lines else ())

    def view(self, state: State, seat: int | None) -> View:
        return {
            "rows": GRID.to_rows(state.cells),
            "turn": state.turn,
            "last": None if state.last is None else GRID.names[state.last],
            "line": [GRID.names[square] for square in state.line],
        }
