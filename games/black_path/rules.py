from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple, TypedDict

from games.core import tokens
from games.core.game import Actor, IllegalMove
from games.core.grid import Direction, Grid, Square, grid_of, put
from games.core.notation import Arrangement, InRows, side_to_move
from games.core.options import Number
from games.core.outcome import Outcome
from games.core.setups import SETUP, ArrangedGame

EMPTY = "."
TILES = {"cross": "+", "slash": "/", "backslash": "\\"}
LETTERS = {tile: name[0] for name, tile in TILES.items()}  # in written positions
DOWN = (0, -1)


class State(NamedTuple):
    cells: str
    end: Square | None  # the empty square that the path points at; None once it has left the grid
    heading: Direction = DOWN
    turn: int = 0
    last: Square | None = None


class View(TypedDict):
    rows: list[str]
    last: str | None


def turned(heading: Direction, tile: str) -> Direction:
    across, up = heading
    return {"+": heading, "/": (up, across), "\\": (-up, -across)}[tile]


def follow(
    grid: Grid, cells: str, square: Square, heading: Direction
) -> Iterator[tuple[Square | None, Direction]]:
    """Each square that the path enters from here, and its heading, up to an empty square or the outside."""
    yield square, heading
    while cells[square] != EMPTY:
        heading = turned(heading, cells[square])
        if not (ahead := grid.rays[square][heading]):
            yield None, heading
            return
        square = ahead[0]
        yield square, heading


class BlackPath(ArrangedGame[State]):
    slug = "black-path"
    name = "Black Path"
    summary = "Grow one winding path together, and make your opponent run it off the edge."
    sides = tokens.SIDES[:2]
    declared_options = (
        Number("rows", "Rows", range(2, 17), 8),
        Number("cols", "Columns", range(2, 17), 8),
        SETUP,
    )

    @cached_property
    def grid(self) -> Grid:
        return grid_of(self.options["cols"], self.options["rows"])

    @property
    def entrance(self) -> Square:
        return len(self.grid.squares) - self.grid.cols

    def usual_start(self) -> State:
        return State(EMPTY * len(self.grid.squares), self.entrance)

    def to_move(self, state: State) -> tuple[Actor, ...]:
        return () if state.end is None else (state.turn,)

    def moves(self, state: State, seat: int) -> list[str]:
        return list(TILES)

    def advance(self, state: State, actor: Actor, move: str) -> State:
        if move not in TILES or state.end is None:
            raise IllegalMove("Pick a tile: cross, slash or backslash. It goes on the square with the arrow.")
        cells = put(state.cells, state.end, TILES[move])
        *_, (end, heading) = follow(self.grid, cells, state.end, state.heading)
        return State(cells, end, heading, 1 - state.turn, state.end)

    def outcome(self, state: State) -> Outcome | None:
        return Outcome.win(state.turn, "the path left the grid") if state.end is None else None

    @cached_property
    def notation(self) -> InRows:
        return InRows(self.grid.names_in_rows, "".join(LETTERS.values()), side_to_move(self.sides))

    def arrangement(self, state: State) -> Arrangement:
        letters = (LETTERS.get(cell, cell) for cell in state.cells)
        return Arrangement.of_cells(self.grid.names, letters, turn=self.side_of(state.turn))

    def arranged(self, arrangement: Arrangement) -> State:
        tiles = {letter: tile for tile, letter in LETTERS.items()}
        cells = "".join(tiles.get(letter, letter) for letter in arrangement.cells(self.grid.names))
        path = list(follow(self.grid, cells, self.entrance, DOWN))
        passed = {square for square, _ in path}
        for square, name in enumerate(self.grid.names):
            if cells[square] != EMPTY and square not in passed:
                raise ValueError(f"the path from the top left does not reach the tile on {name}")
        return State(cells, *path[-1], self.mover_of(arrangement))

    def view(self, state: State, seat: int | None) -> View:
        last = None if state.last is None else self.grid.names[state.last]
        return {"rows": self.grid.to_rows(state.cells), "last": last}
