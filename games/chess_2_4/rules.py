import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple, TypedDict

from games.chess_2_4 import pieces
from games.chess_2_4.notation import LETTERS, LONGEST_PEACE, Fen24
from games.chess_2_4.pieces import EMPTY, GRID, HOME_ROWS, MAYOR, NAMES, PAWN, PAWNS, owner, piece_of
from games.core import dice
from games.core.game import CHANCE, Actor, Dice, IllegalMove
from games.core.grid import Square, put
from games.core.notation import Arrangement
from games.core.outcome import Outcome
from games.core.repetition import Seen
from games.core.setups import ArrangedGame

START = GRID.from_rows(["pmpp", "....", "....", "PPMP"])
UNDO = "undo"
PROMOTIONS = 3 * pieces.REVERSE_PAWN + 2 * pieces.LIBRARIAN + pieces.GLOW_CLOUD  # by the face of the die
CHESS_LETTERS = str.maketrans("KBQ", MAYOR + pieces.LIBRARIAN + pieces.GLOW_CLOUD, "+#")


class Step(NamedTuple):
    origin: Square
    target: Square
    piece: str  # as it was before the move


class State(NamedTuple):
    cells: str
    turn: int = 0
    undoable: tuple[Step | None, ...] = (None, None)  # by seat
    passed: Square | None = None  # the square that a pawn has just stepped over
    last: tuple[Square, ...] = ()
    promoting: bool = False  # the last move's pawn waits for the die
    die: int | None = None  # what was just rolled
    peace: int = 0  # turns since a capture
    seen: Seen = Seen()
    outcome: Outcome | None = None


class View(TypedDict):
    rows: list[str]
    turn: int
    last: list[str]
    die: int | None
    undo: tuple[str, str] | None  # the square and the piece that the mover's undo would restore


def steps(state: State) -> Iterator[Step]:
    for origin, piece in enumerate(state.cells):
        if owner(piece) == state.turn:
            yield from (
                Step(origin, target, piece) for target in pieces.reach(state.cells, origin, state.passed)
            )


def uci(step: Step) -> str:
    return GRID.names[step.origin] + GRID.names[step.target]


def victim(state: State, step: Step) -> Square | None:
    if (
        step.piece.upper() in PAWNS
        and step.target == state.passed
        and (step.origin - step.target) % GRID.cols
    ):
        return state.last[-1]
    return None if state.cells[step.target] == EMPTY else step.target


def san(state: State, step: Step) -> str:
    kind, start, takes = step.piece.upper(), GRID.names[step.origin], "x" * (victim(state, step) is not None)
    if kind == PAWN:
        return start[0] * bool(takes) + takes + GRID.names[step.target]
    rivals = [GRID.names[s.origin] for s in steps(state) if s[1:] == step[1:] and s != step]
    which = next(part for part in ("", *start, start) if not any(part in rival for rival in rivals))
    return kind + which + takes + GRID.names[step.target]


def undoable(state: State) -> Step | None:
    step = state.undoable[state.turn]
    return step if step and state.cells[step.origin] == EMPTY else None


def read(state: State, move: str) -> Step:
    legal = list(steps(state))
    origin, target = GRID.by_name.get(move[:2]), GRID.by_name.get(move[2:])
    if origin is None or target is None:
        if step := next((step for step in legal if san(state, step) == move.translate(CHESS_LETTERS)), None):
            return step
        raise IllegalMove("That is no move here. Write one like a1a3 or Mc2, or undo.")
    if (step := Step(origin, target, state.cells[origin])) in legal:
        return step
    if owner(step.piece) != state.turn:
        raise IllegalMove(f"You have no piece on {move[:2]}.")
    raise IllegalMove(f"The {NAMES[step.piece.upper()]} on {move[:2]} cannot move to {move[2:]}.")


def make(state: State, step: Step) -> State:
    seat, kind, taken = state.turn, step.piece.upper(), victim(state, step)
    row = GRID.place(step.target)[1]
    arrives = piece_of(seat, PAWN) if kind in PAWNS and row == HOME_ROWS[seat] else step.piece
    cells = state.cells if taken is None else put(state.cells, taken, EMPTY)
    double = kind in PAWNS and abs(step.target - step.origin) == 2 * GRID.cols
    return State(
        cells=put(put(cells, step.origin, EMPTY), step.target, arrives),
        turn=1 - seat,
        undoable=tuple(step if other == seat else state.undoable[other] for other in (0, 1)),
        passed=(step.origin + step.target) // 2 if double else None,
        last=(step.origin, step.target),
        promoting=kind == PAWN and row == HOME_ROWS[1 - seat],
        peace=state.peace + 1 if taken is None else 0,
        seen=state.seen,
    )


def undo(state: State) -> State:
    seat, step = state.turn, undoable(state)
    if step is None:
        blocked = state.undoable[seat]
        raise IllegalMove(
            f"{GRID.names[blocked.origin]} is not empty." if blocked else "You have no move to undo."
        )
    survived = owner(state.cells[step.target]) == seat
    cells = put(put(state.cells, step.target, EMPTY) if survived else state.cells, step.origin, step.piece)
    left = tuple(None if other == seat else state.undoable[other] for other in (0, 1))
    return State(
        cells, 1 - seat, left, last=(step.target, step.origin), peace=state.peace + 1, seen=state.seen
    )


def settle(state: State) -> State:
    """Ends a turn, unless the die has yet to be rolled."""
    if piece_of(state.turn, MAYOR) not in state.cells:
        return state._replace(promoting=False, outcome=Outcome.win(1 - state.turn, "Mayor captured"))
    if state.promoting:
        return state
    position = f"{state.turn}{state.cells}".encode()
    seen, reason = state.seen.add(position), None
    if seen.count(position) >= 3:
        reason = "third repetition"
    elif state.peace >= LONGEST_PEACE:
        reason = f"{LONGEST_PEACE} turns without a capture"
    elif not (undoable(state) or any(steps(state))):
        reason = "no legal move"
    return state._replace(seen=seen, outcome=Outcome.draw(reason) if reason else None)


def read_undos(cells: str, written: str | None) -> tuple[Step | None, ...]:
    undos: list[Step | None] = [None, None]
    for text in written.split(",") if written else ():
        found = re.fullmatch(f"([{LETTERS}])([a-d][1-4])([a-d][1-4])", text)
        if not found or undos[seat := int(found[1].islower())]:
            raise ValueError("each side may have one move to undo, written like Pa1a2")
        step = undos[seat] = Step(GRID.by_name[found[2]], GRID.by_name[found[3]], found[1])
        is_mayor, has_mayor = step.piece.upper() == MAYOR, cells[step.target] == piece_of(seat, MAYOR)
        if step.origin == step.target or is_mayor != has_mayor:
            raise ValueError(f"the move {text} does not fit the pieces")
    return tuple(undos)


def with_promotion(state: State) -> State:
    """A pawn on its far row has just arrived, and waits for the die."""
    for square, piece in enumerate(state.cells):
        row, seat = GRID.place(square)[1], int(piece.islower())
        if piece.upper() == pieces.REVERSE_PAWN and row == HOME_ROWS[seat]:
            raise ValueError(f"the Reverse Pawn on {GRID.names[square]} would be a plain pawn again")
        if piece.upper() == PAWN and row == HOME_ROWS[1 - seat]:
            if state.promoting or seat == state.turn:
                raise ValueError(f"the pawn on {GRID.names[square]} would have been promoted")
            state = state._replace(promoting=True, last=(square,))
    return state


def with_passed(state: State, name: str | None) -> State:
    if not name:
        return state
    passed = GRID.by_name.get(name, 0)
    row = GRID.place(passed)[1]
    landed = passed + (GRID.cols if row == 1 else -GRID.cols)
    is_pawn = row not in HOME_ROWS and state.cells[landed] in piece_of(1 - state.turn, PAWNS)
    if not is_pawn or state.cells[passed] != EMPTY or state.promoting:
        raise ValueError("the en passant square does not fit the pawns")
    return state._replace(passed=passed, last=(landed,))


class Chess24(ArrangedGame[State]):
    slug = "chess-2-4"
    name = "Chess 2⁴"
    summary = "Sixteen squares, a die for promotions, and the right to undo."
    sides = ("White", "Black")
    has_chance = True

    def usual_start(self) -> State:
        return settle(State(START))

    def to_move(self, state: State) -> tuple[Actor, ...]:
        return () if state.outcome else (CHANCE,) if state.promoting else (state.turn,)

    def moves(self, state: State, seat: int) -> list[str]:
        return [uci(step) for step in steps(state)] + [UNDO] * bool(undoable(state))

    def roll(self, state: State, rng: Dice) -> str:
        return dice.roll(rng)

    def advance(self, state: State, actor: Actor, move: str) -> State:
        if actor == CHANCE:
            [face] = dice.read(move)
            cells = put(state.cells, state.last[-1], piece_of(1 - state.turn, PROMOTIONS[face - 1]))
            return settle(state._replace(cells=cells, promoting=False, die=face))
        return settle(undo(state) if move == UNDO else make(state, read(state, move)))

    def outcome(self, state: State) -> Outcome | None:
        return state.outcome

    def spell(self, state: State, actor: Actor, move: str) -> str:
        return move if actor == CHANCE or move == UNDO else uci(read(state, move))

    def describe(self, state: State, actor: Actor, move: str) -> str:
        if actor == CHANCE:
            [face] = dice.read(move)
            return f"Rolls {face}: {NAMES[PROMOTIONS[face - 1]]}"
        return move if move == UNDO else san(state, read(state, move))

    @cached_property
    def notation(self) -> Fen24:
        return Fen24()

    def arrangement(self, state: State) -> Arrangement:
        return Arrangement.of_cells(
            GRID.names,
            state.cells,
            turn=self.side_of(state.turn),
            undo=",".join(step.piece + uci(step) for step in state.undoable if step),
            passed=None if state.passed is None else GRID.names[state.passed],
            peace=state.peace,
        )

    def arranged(self, arrangement: Arrangement) -> State:
        cells, turn, details = arrangement.cells(GRID.names), self.mover_of(arrangement), arrangement.details
        if any(cells.count(piece_of(seat, MAYOR)) != 1 for seat in (0, 1)):
            raise ValueError("each side needs one Mayor")
        if any(sum(owner(piece) == seat for piece in cells) > GRID.cols for seat in (0, 1)):
            raise ValueError("a side has at most four pieces")
        state = State(cells, turn, read_undos(cells, details["undo"]), peace=details["peace"])
        return settle(with_passed(with_promotion(state), details["passed"]))

    def position_key(self, state: State) -> object:
        return self.notation.write(self.arrangement(state._replace(peace=0)))

    def view(self, state: State, seat: int | None) -> View:
        step = undoable(state)
        return {
            "rows": GRID.to_rows(state.cells),
            "turn": state.turn,
            "last": [GRID.names[square] for square in state.last],
            "die": state.die,
            "undo": (GRID.names[step.origin], step.piece) if step else None,
        }
