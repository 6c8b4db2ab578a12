from functools import cached_property
from typing import NamedTuple, TypedDict

from games.core import tokens
from games.core.game import Actor, IllegalMove
from games.core.grid import put
from games.core.notation import Arrangement, InRows, side_to_move
from games.core.options import Number, players
from games.core.outcome import Outcome
from games.core.setups import SETUP, ArrangedGame
from games.dots_and_boxes.paper import Paper, paper_of

OPEN = "."
LINE = "x"  # in written positions


class State(NamedTuple):
    owners: str  # for each box, a seat's digit
    drawn: int = 0
    turn: int = 0
    last: tuple[str, int] | None = None  # the line, and who drew it


class View(TypedDict):
    lines: list[str]
    boxes: dict[str, int]
    turn: int
    last: tuple[str, int] | None


class DotsAndBoxes(ArrangedGame[State]):
    slug = "dots-and-boxes"
    name = "Dots and Boxes"
    summary = "Join the dots, close a box, and go again. For two to four."
    sides = tokens.SIDES[:4]
    declared_options = (
        players(range(2, 5)),
        Number("rows", "Rows", range(1, 11), 5),
        Number("cols", "Columns", range(1, 11), 5),
        SETUP,
    )

    @cached_property
    def paper(self) -> Paper:
        return paper_of(self.options["cols"], self.options["rows"])

    def usual_start(self) -> State:
        return State(OPEN * len(self.paper.boxes))

    def to_move(self, state: State) -> tuple[Actor, ...]:
        return (state.turn,) if OPEN in state.owners else ()

    def moves(self, state: State, seat: int) -> list[str]:
        return [line for line, bit in self.paper.lines.items() if not state.drawn & bit]

    def spell(self, state: State, actor: Actor, move: str) -> str:
        for line in move, "-".join(reversed(move.split("-"))):
            if line in self.paper.lines:
                return line
        raise IllegalMove("A line joins two neighbouring dots, like a1-b1 or a1-a2.")

    def advance(self, state: State, actor: Actor, move: str) -> State:
        line = self.spell(state, actor, move)
        if state.drawn & self.paper.lines[line]:
            raise IllegalMove(f"The line {line} is drawn already.")
        drawn, owners = state.drawn | self.paper.lines[line], state.owners
        for box, sides in self.paper.beside[line]:
            if drawn & sides == sides:
                owners = put(owners, box, str(state.turn))
        turn = state.turn if owners != state.owners else (state.turn + 1) % self.seats
        return State(owners, drawn, turn, (line, state.turn))

    def scores(self, state: State) -> list[int]:
        return [state.owners.count(str(seat)) for seat in range(self.seats)]

    def outcome(self, state: State) -> Outcome | None:
        if OPEN in state.owners:
            return None
        return Outcome.ranked(self.scores(state), "all boxes taken", self.scores(state))

    @cached_property
    def notation(self) -> InRows:
        letters = LINE + tokens.LETTERS[: self.seats]
        return InRows(self.paper.rows(), letters, side_to_move(self.sides[: self.seats]))

    def arrangement(self, state: State) -> Arrangement:
        lines = [(line, LINE) for line, bit in self.paper.lines.items() if state.drawn & bit]
        owners = zip(self.paper.boxes, state.owners, strict=True)
        boxes = [(box, tokens.LETTERS[int(owner)]) for box, owner in owners if owner != OPEN]
        return Arrangement(lines + boxes, {"turn": self.side_of(state.turn)})

    def arranged(self, arrangement: Arrangement) -> State:
        if any((place in self.paper.lines) != (piece == LINE) for place, piece in arrangement.pieces):
            raise ValueError(f"{LINE} stands for a line, and a colour's letter for a box")
        drawn, owners = sum(self.paper.lines[line] for line in arrangement.places(LINE)), ""
        for box, letter in zip(self.paper.boxes, arrangement.cells(self.paper.boxes), strict=True):
            is_closed = drawn & self.paper.boxes[box] == self.paper.boxes[box]
            if is_closed and letter == OPEN:
                raise ValueError(f"the box at {box} is closed, so it needs an owner")
            if letter != OPEN and not is_closed:
                raise ValueError(f"the box at {box} has an owner, so it needs all four lines")
            owners += str(tokens.LETTERS.index(letter)) if is_closed else OPEN
        return State(owners, drawn, self.mover_of(arrangement))

    def view(self, state: State, seat: int | None) -> View:
        boxes = zip(self.paper.boxes, state.owners, strict=True)
        return {
            "lines": [line for line, bit in self.paper.lines.items() if state.drawn & bit],
            "boxes": {box: int(owner) for box, owner in boxes if owner != OPEN},
            "turn": state.turn,
            "last": state.last,
        }
