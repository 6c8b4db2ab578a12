import re
from functools import cached_property
from typing import NamedTuple, TypedDict

from games.core.game import Actor, IllegalMove
from games.core.grid import Square, grid_of, put, slides
from games.core.notation import Arrangement, InRows, side_to_move
from games.core.outcome import Outcome
from games.core.setups import ArrangedGame

GRID = grid_of(10, 10)
EMPTY, BURNT, QUEENS = ".", "x", "wb"
HOMES = ("a4 d1 g1 j4", "a7 d10 g10 j7")
LINES = [[ray for ray in rays.values() if ray] for rays in GRID.rays]
MOVE = re.compile(r"(\w+)-(\w+)/(\w+)")


class State(NamedTuple):
    cells: str
    turn: int = 0
    last: tuple[Square, ...] = ()  # from, to and the arrow
    stuck: bool = False


class View(TypedDict):
    rows: list[str]
    last: list[str]


def queens(cells: str, seat: int) -> list[Square]:
    return [found.start() for found in re.finditer(QUEENS[seat], cells)]


def is_stuck(cells: str, seat: int) -> bool:
    """Whoever can step can also shoot: back at the square just left."""
    return all(cells[line[0]] != EMPTY for square in queens(cells, seat) for line in LINES[square])


def check_line(cells: str, origin: Square, target: Square, what: str) -> None:
    line = next((line for line in LINES[origin] if target in line), None)
    if line is None:
        raise IllegalMove(f"{what} in a straight or diagonal line.")
    for square in line[: line.index(target) + 1]:
        if cells[square] != EMPTY:
            obstacle = "The burnt square" if cells[square] == BURNT else "The amazon on"
            raise IllegalMove(f"{obstacle} {GRID.names[square]} is in the way.")


class Amazons(ArrangedGame[State]):
    slug = "amazons"
    name = "Amazons"
    summary = "Move a queen, shoot an arrow, and wall off more room than your opponent."
    sides = ("White", "Black")

    def usual_start(self) -> State:
        homes = {name: queen for queen, names in zip(QUEENS, HOMES, strict=True) for name in names.split()}
        return State("".join(homes.get(name, EMPTY) for name in GRID.names))

    def to_move(self, state: State) -> tuple[Actor, ...]:
        return () if state.stuck else (state.turn,)

    def moves(self, state: State, seat: int) -> list[str]:
        names, moves = GRID.names, []
        for origin in queens(state.cells, seat):
            cells = put(state.cells, origin, EMPTY)
            for target in slides(cells, LINES[origin]):
                step = f"{names[origin]}-{names[target]}/"
                moves += [step + names[arrow] for arrow in slides(cells, LINES[target])]
        return moves

    def advance(self, state: State, actor: Actor, move: str) -> State:
        found = MOVE.fullmatch(move)
        if not found or not all(name in GRID.by_name for name in found.groups()):
            raise IllegalMove("Write the amazon, her new square and the arrow, like d1-d7/g7.")
        origin, target, arrow = (GRID.by_name[name] for name in found.groups())
        queen, enemy = QUEENS[state.turn], 1 - state.turn
        if state.cells[origin] != queen:
            raise IllegalMove(f"You have no amazon on {found[1]}.")
        check_line(state.cells, origin, target, "An amazon moves")
        cells = put(put(state.cells, origin, EMPTY), target, queen)
        check_line(cells, target, arrow, "An arrow flies")
        cells = put(cells, arrow, BURNT)
        return State(cells, enemy, (origin, target, arrow), is_stuck(cells, enemy))

    def outcome(self, state: State) -> Outcome | None:
        return Outcome.win(1 - state.turn, "no room left to move") if state.stuck else None

    @cached_property
    def notation(self) -> InRows:
        return InRows(GRID.names_in_rows, QUEENS + BURNT, side_to_move(self.sides))

    def arrangement(self, state: State) -> Arrangement:
        return Arrangement.of_cells(GRID.names, state.cells, turn=self.side_of(state.turn))

    def arranged(self, arrangement: Arrangement) -> State:
        cells, turn = arrangement.cells(GRID.names), self.mover_of(arrangement)
        for side, queen in zip(self.sides, QUEENS, strict=True):
            if not 1 <= cells.count(queen) <= 4:
                raise ValueError(f"{side} needs from one to four amazons")
        return State(cells, turn, stuck=is_stuck(cells, turn))

    def view(self, state: State, seat: int | None) -> View:
        return {"rows": GRID.to_rows(state.cells), "last": [GRID.names[square] for square in state.last]}
