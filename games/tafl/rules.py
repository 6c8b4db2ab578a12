from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple, NotRequired, TypedDict

from games.core.game import Actor, IllegalMove, Preset
from games.core.grid import Square, put
from games.core.notation import Arrangement
from games.core.options import Choice, Number, Text, bad_option
from games.core.outcome import Outcome
from games.core.repetition import Seen
from games.core.setups import SETUP, ArrangedGame
from games.tafl import enclosures, otn, summary
from games.tafl.field import PIECES, Field, field_of
from games.tafl.notation import AS_CELLS, AS_LETTERS, SIDES, PositionRecord
from games.tafl.rule_sets import (
    ATTACKER,
    ATTACKERS,
    BY_NAME,
    BY_SIZE,
    EMPTY,
    KING,
    VIKINGS,
    Repetition,
    RuleSet,
)

REPEATED = "third repetition"
SHIELDWALL, ENCIRCLED, EXIT_FORT = "shieldwall", "encircled", "exit fort"
PRESETS = (
    Preset(
        "copenhagen",
        "Copenhagen Hnefatafl",
        "Tafl as most clubs play it, with shieldwalls and exit forts.",
        {"rules": "copenhagen"},
    ),
    Preset(
        "fetlar",
        "Fetlar Hnefatafl",
        "Tafl on 11×11 squares, with a throne and a king who falls only to four.",
        {"rules": "fetlar"},
    ),
    Preset(
        "brandubh", "Brandubh", "Irish tafl on 7×7 squares, which is short and sharp.", {"rules": "brandubh"}
    ),
    Preset(
        "tablut",
        "Tablut",
        "Sámi tafl on 9×9 squares, in which the king wins at any edge.",
        {"rules": "tablut"},
    ),
)
RULES = {"yonder": "Yonder's own"} | {name: name.capitalize() for name in BY_NAME}


class Formation(NamedTuple):
    name: str
    squares: tuple[Square, ...]


class State(NamedTuple):
    cells: str
    turn: int
    seen: Seen  # since the last capture, as no earlier position can come back
    last: tuple[Square, ...] = ()
    captured: tuple[Square, ...] = ()  # by the last move
    outcome: Outcome | None = None
    formation: Formation | None = None  # that the last move completed


class View(TypedDict):
    rows: list[str]
    turn: int
    last: list[str]
    captured: list[str]
    occurrences: int
    formation: NotRequired[str]
    formed_by: NotRequired[list[str]]


def position(cells: str, turn: int) -> bytes:
    return f"{turn}{cells}".encode()


class Tafl(ArrangedGame[State]):
    slug = "tafl"
    name = "Tafl"
    summary = "The Viking siege: one side hunts the king, the other runs him to a corner."
    sides = SIDES
    declared_options = (
        Choice("rules", "Rules", RULES, default="yonder", only_if={"otn": None}),
        Number("size", "Board size", tuple(BY_SIZE), default=11, only_if={"rules": "yonder", "otn": None}),
        Text(
            "otn",
            "OpenTafl rules",
            "A rules string, such as dim:7 ks:w start:/3t3/3t3/3T3/ttTKTtt/3T3/3t3/3t3/",
            max_length=1000,
            only_if={"rules": "yonder"},
        ),
        SETUP,
    )
    presets = PRESETS

    def __init__(self, options: Mapping[str, object] | None = None) -> None:
        super().__init__(options)
        if (options or {}).get("size", self.rule_set.size) != self.rule_set.size:
            raise bad_option("size", f"these rules are for a board of {self.rule_set.size}")

    @cached_property
    def rule_set(self) -> RuleSet:
        if not self.options.keys() & {"rules", "otn"}:
            raise bad_option("otn", "it takes the place of `rules`, so give only one of them")
        if "otn" not in self.options:
            return BY_NAME.get(self.options["rules"]) or BY_SIZE[self.options["size"]]
        try:
            rule_set = otn.read_rules(self.options["otn"])
        except ValueError as error:
            raise bad_option("otn", str(error)) from None
        if rule_set.start.index(KING) in field_of(rule_set).refuges:
            raise bad_option("otn", "the king has escaped already")
        return rule_set

    @cached_property
    def field(self) -> Field:
        return field_of(self.rule_set)

    def own_rules(self) -> str | None:
        return summary.in_markdown(self.field) if "otn" in self.options else None

    def usual_start(self) -> State:
        return self.set_up(self.rule_set.start, self.rule_set.first)

    def set_up(self, cells: str, turn: int) -> State:
        outcome = None if any(self.field.slides(cells, turn)) else Outcome.win(1 - turn, "no legal move")
        return State(cells, turn, Seen().add(position(cells, turn)), outcome=outcome)

    def to_move(self, state: State) -> tuple[Actor, ...]:
        return () if state.outcome else (state.turn,)

    def reopened(self, state: State) -> State:
        is_repeated = state.outcome and state.outcome.reason == REPEATED
        return state._replace(outcome=None) if self.is_lenient and is_repeated else state

    def moves(self, state: State, seat: int) -> list[str]:
        names = self.field.grid.names
        return [f"{names[origin]}-{names[target]}" for origin, target in self.field.slides(state.cells, seat)]

    def advance(self, state: State, actor: Actor, move: str) -> State:
        origin, target = self.read(state, move)
        side, field = state.turn, self.field
        cells = put(put(state.cells, target, state.cells[origin]), origin, EMPTY)
        wall, captured = set[Square](), set[Square]()
        if field.strikes(cells[target]):
            wall = (
                set()
                if cells[target] == KING and target in field.refuges
                else field.walled_in(cells, side, target)
            )
            captured = wall | field.sandwiched(cells, side, target)
        for victim in captured:
            cells = put(cells, victim, EMPTY)
        seen = (Seen() if captured else state.seen).add(position(cells, 1 - side))
        formation = Formation(SHIELDWALL, tuple(sorted(wall))) if wall else None
        return self._judged(
            State(cells, 1 - side, seen, (origin, target), tuple(sorted(captured)), None, formation)
        )

    def _judged(self, state: State) -> State:
        """With the outcome of the move that led to it, if that has one."""
        field, cells, mover, landed = self.field, state.cells, 1 - state.turn, state.last[-1]
        if cells[landed] == KING and landed in field.refuges:
            return state._replace(outcome=Outcome.win(VIKINGS, "king escaped"))
        if mover == ATTACKERS and field.takes_king(cells, landed):
            return state._replace(outcome=Outcome.win(ATTACKERS, "king captured"))
        if enclosure := self._enclosure(cells, mover):
            return state._replace(outcome=Outcome.win(mover, enclosure.name), formation=enclosure)
        is_repeated = state.seen.count(position(cells, state.turn)) >= 3
        if is_repeated and self.rule_set.repetition != Repetition.NOTHING:
            return state._replace(outcome=self._by_repetition(mover))
        if not any(field.slides(cells, state.turn)):
            return state._replace(outcome=Outcome.win(mover, "no legal move"))
        return state

    def _enclosure(self, cells: str, mover: int) -> Formation | None:
        name, pieces = "", set[Square]()
        if mover == ATTACKERS and self.rule_set.has_encirclement:
            name, pieces = ENCIRCLED, enclosures.encircling(self.field, cells)
        elif mover == VIKINGS and self.rule_set.has_exit_fort:
            name, pieces = EXIT_FORT, enclosures.exit_fort(self.field, cells)
        return Formation(name, tuple(sorted(pieces))) if pieces else None

    def _by_repetition(self, maker: int) -> Outcome:
        winner = self.rule_set.repetition.winner(maker)
        return Outcome.draw(REPEATED) if winner is None else Outcome.win(winner, REPEATED)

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
        if (special := self.field.special.get(target)) and piece not in special.may_stop:
            who = "Only the king may" if special.may_stop == {KING} else "That piece may not"
            raise IllegalMove(
                f"{who} {'stop on the throne' if special is self.rule_set.throne else 'enter a corner'}."
            )
        for square in line[: line.index(target) + 1]:
            if state.cells[square] != EMPTY:
                raise IllegalMove(f"The piece on {grid.names[square]} is in the way.")
            if (
                square != target
                and (special := self.field.special.get(square))
                and piece not in special.may_pass
            ):
                raise IllegalMove(f"That piece may not pass over {grid.names[square]}.")
        return origin, target

    def describe(self, state: State, actor: Actor, move: str) -> str:
        captured = self.advance(state, actor, move).captured
        return move + "".join(f"×{self.field.grid.names[square]}" for square in captured)

    def outcome(self, state: State) -> Outcome | None:
        return state.outcome

    @cached_property
    def notation(self) -> PositionRecord:
        return PositionRecord(self.field.grid, self.rule_set.first)

    def arrangement(self, state: State) -> Arrangement:
        letters = state.cells.translate(AS_LETTERS)
        return Arrangement.of_cells(self.field.grid.names, letters, turn=self.side_of(state.turn))

    def arranged(self, arrangement: Arrangement) -> State:
        field = self.field
        cells, turn = arrangement.cells(field.grid.names).translate(AS_CELLS), self.mover_of(arrangement)
        field.check(cells)
        state, around = self.set_up(cells, turn), field.beside[king := cells.index(KING)]
        if king in field.refuges:
            return state._replace(outcome=Outcome.win(VIKINGS, "king escaped"))
        # With fewer than four round him, he may have walked in there safely.
        if turn == VIKINGS and [cells[square] for square in around] == [ATTACKER] * 4:
            return state._replace(outcome=Outcome.win(ATTACKERS, "king captured"))
        if enclosure := self._enclosure(cells, 1 - turn):
            return state._replace(outcome=Outcome.win(1 - turn, enclosure.name), formation=enclosure)
        return state

    def view(self, state: State, seat: int | None) -> View:
        grid = self.field.grid
        view: View = {
            "rows": grid.to_rows(state.cells),
            "turn": state.turn,
            "last": [grid.names[square] for square in state.last],
            "captured": [grid.names[square] for square in state.captured],
            "occurrences": state.seen.count(position(state.cells, state.turn)),
        }
        if formation := state.formation:
            view["formation"] = formation.name
            view["formed_by"] = [grid.names[square] for square in formation.squares]
        return view
