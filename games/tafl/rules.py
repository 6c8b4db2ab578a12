from functools import cached_property
from typing import NamedTuple, TypedDict

from games.core.game import Actor, Game, IllegalMove
from games.core.grid import Square, put
from games.core.options import Number
from games.core.outcome import Outcome
from games.core.repetition import Seen
from games.tafl.field import ATTACKERS, EMPTY, KING, PIECES, VIKINGS, Field, field_of
from games.tafl.rule_sets import BY_SIZE, RuleSet


class State(NamedTuple):
    cells: str
    turn: int
    seen: Seen  # since the last capture, as no earlier position can come back
    last: tuple[Square, ...] = ()
    captured: tuple[Square, ...] = ()  # by the last move
    outcome: Outcome | None = None


class View(TypedDict):
    rows: list[str]
    turn: int
    last: list[str]
    captured: list[str]
    occurrences: int


def position(cells: str, turn: int) -> bytes:
    return f"{turn}{cells}".encode()


class Tafl(Game[State]):
    slug = "tafl"
    name = "Tafl"
    summary = "The Viking siege: one side hunts the king, the other runs him to a corner."
    sides = ("Attackers", "Vikings")
    declared_options = (Number("size", "Board size", tuple(BY_SIZE), default=11),)

    @property
    def rule_set(self) -> RuleSet:
        return BY_SIZE[self.options["size"]]

    @cached_property
    def field(self) -> Field:
        return field_of(self.rule_set)

    def start(self) -> State:
        return self.set_up(self.field.setup(), ATTACKERS)

    def set_up(self, cells: str, turn: int) -> State:
        return State(cells, turn, Seen().add(position(cells, turn)))

    def to_move(self, state: State) -> tuple[Actor, ...]:
        return () if state.outcome else (state.turn,)

    def moves(self, state: State, seat: int) -> list[str]:
        names = self.field.grid.names
        return [f"{names[origin]}-{names[target]}" for origin, target in self.field.slides(state.cells, seat)]

    def advance(self, state: State, actor: Actor, move: str) -> State:
        origin, target = self.read(state, move)
        side, enemy = state.turn, 1 - state.turn
        cells = put(put(state.cells, target, state.cells[origin]), origin, EMPTY)
        captured = tuple(sorted(self.field.captures(cells, side, target)))
        for victim in captured:
            cells = put(cells, victim, EMPTY)
        reached = position(cells, enemy)
        seen = (Seen() if captured else state.seen).add(reached)

        outcome = None
        if target in self.field.refuges:
            outcome = Outcome.win(VIKINGS, "king escaped")
        elif self.field.surrounds_king(cells, target):
            outcome = Outcome.win(ATTACKERS, "king captured")
        elif seen.count(reached) >= 3:
            outcome = Outcome.win(enemy, "third repetition")
        elif not any(self.field.slides(cells, enemy)):
            outcome = Outcome.win(side, "no legal move")
        return State(cells, enemy, seen, (origin, target), captured, outcome)

    def read(self, state: State, move: str) -> tuple[Square, Square]:
        grid = self.field.grid
        start, _, end = move.partition("-")
        if start not in grid.by_name or end not in grid.by_name:
            raise IllegalMove(f"Write a move as two squares from a1 to {grid.names[-1]}, like d1-d4.")
        origin, target = grid.by_name[start], grid.by_name[end]
        piece = state.cells[origin]
        if piece == EMPTY:
            raise IllegalMove(f"There is no piece on {start}.")
        if piece not in PIECES[state.turn]:
            raise IllegalMove(f"The piece on {start} is not yours.")
        line = next((line for line in self.field.lines[origin] if target in line), None)
        if line is None:
            raise IllegalMove("A piece moves in a straight line, along a row or a column.")
        if target in self.field.refuges and piece != KING:
            raise IllegalMove("Only the king may enter a corner.")
        for square in line[: line.index(target) + 1]:
            if state.cells[square] != EMPTY:
                raise IllegalMove(f"The piece on {grid.names[square]} is in the way.")
        return origin, target

    def describe(self, state: State, actor: Actor, move: str) -> str:
        captured = self.advance(state, actor, move).captured
        return move + "".join(f"×{self.field.grid.names[square]}" for square in captured)

    def outcome(self, state: State) -> Outcome | None:
        return state.outcome

    def position_key(self, state: State) -> object:
        return state.cells, state.turn

    def view(self, state: State, seat: int | None) -> View:
        grid = self.field.grid
        return {
            "rows": grid.to_rows(state.cells),
            "turn": state.turn,
            "last": [grid.names[square] for square in state.last],
            "captured": [grid.names[square] for square in state.captured],
            "occurrences": state.seen.count(position(state.cells, state.turn)),
        }
