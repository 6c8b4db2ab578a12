"""Chess, and the base of its variants: they differ in their board, their start or how they end."""

from collections.abc import Mapping
from functools import cached_property
from typing import ClassVar, NamedTuple, TypedDict

import chess

from games.chess import packing
from games.chess.fen import Fen
from games.chess.notation import push_in_san, read_move, set_up
from games.core.game import CLAIM, Actor, Game, IllegalMove
from games.core.options import Option, Text
from games.core.outcome import Outcome
from games.core.repetition import Seen
from games.core.setups import SETUP

COLOURS = (chess.WHITE, chess.BLACK)  # by seat
FEN = Text("fen", "Starting position in FEN", is_setup=True, only_if={SETUP.name: None})


class State(NamedTuple):
    position: bytes  # packed, without the move counters: equal positions repeat each other
    turn: int
    quiet: int  # moves by either side since a capture or a pawn move
    number: int
    seen: Seen
    last: str | None
    outcome: Outcome | None
    san: str = ""  # of the last move


class View(TypedDict):
    fen: str
    last: str | None


class Chess(Game[State]):
    slug = "chess"
    name = "Chess"
    summary = "The classic, by FIDE's laws."
    sides = ("White", "Black")
    declared_options: ClassVar[tuple[Option, ...]] = (FEN, SETUP)

    chess960 = False
    captures_are_final = True  # so quiet moves are counted, and positions before a capture cannot repeat

    def __init__(self, options: Mapping[str, object] | None = None) -> None:
        super().__init__(options)
        self.opening = self.board_type(chess960=self.chess960)
        for option in FEN, SETUP:
            if option.name in self.options:
                self.set_opening(self.options[option.name], option.name)

    def set_opening(self, fen: str, option: str) -> None:
        set_up(self.opening, fen, option)

    @cached_property
    def notation(self) -> Fen:
        return Fen(self.board_type, self.chess960)

    @property
    def board_type(self) -> type[chess.Board]:
        return chess.Board

    def board(self, state: State) -> chess.Board:
        """A board of the caller's own: the library's boards are mutable, so none is kept in a state."""
        board = self.board_type(None, chess960=self.chess960)
        packing.unpack(state.position, board)
        board.halfmove_clock, board.fullmove_number = state.quiet, state.number
        return board

    def pack(self, board: chess.Board) -> bytes:
        return packing.pack(board)

    def state_of(
        self, board: chess.Board, earlier: Seen | None = None, last: str | None = None, san: str = ""
    ) -> State:
        position, turn = self.pack(board), COLOURS.index(board.turn)
        if earlier is None or (self.captures_are_final and not board.halfmove_clock):
            earlier = Seen()
        seen = earlier.add(position)
        outcome = self.judge(board, seen.count(position))
        return State(position, turn, board.halfmove_clock, board.fullmove_number, seen, last, outcome, san)

    def judge(self, board: chess.Board, occurrences: int) -> Outcome | None:
        if not any(board.generate_legal_moves()):
            mover = COLOURS.index(not board.turn)
            return Outcome.win(mover, "checkmate") if board.is_check() else Outcome.draw("stalemate")
        if board.is_insufficient_material():
            return Outcome.draw("insufficient material")
        if occurrences >= 5:
            return Outcome.draw("fifth repetition")
        if self.captures_are_final and board.halfmove_clock >= 2 * 75:
            return Outcome.draw("75 quiet moves")
        return None

    def grounds_for_claim(self, state: State) -> str | None:
        if state.seen.count(state.position) >= 3:
            return "third repetition"
        return "50 quiet moves" if self.captures_are_final and state.quiet >= 2 * 50 else None

    def start(self) -> State:
        return self.state_of(self.opening)

    def to_move(self, state: State) -> tuple[Actor, ...]:
        return () if state.outcome else (state.turn,)

    def moves(self, state: State, seat: int) -> list[str]:
        return [move.uci() for move in self.board(state).generate_legal_moves()]

    def advance(self, state: State, actor: Actor, move: str) -> State:
        if move == CLAIM:
            if not (grounds := self.grounds_for_claim(state)):
                raise IllegalMove("There is no third repetition or other ground to claim a draw on.")
            return state._replace(outcome=Outcome.draw(grounds))
        board = self.board(state)
        played = read_move(board, move, self.is_lenient)
        san = push_in_san(board, played)
        return self.state_of(board, state.seen, played.uci(), san)

    def outcome(self, state: State) -> Outcome | None:
        return state.outcome

    def reopened(self, state: State) -> State:
        """The automatic draws are recent laws, and players overlook them."""
        is_drawn = self.is_lenient and state.outcome and not state.outcome.winners
        return state._replace(outcome=None) if is_drawn else state

    def move_number(self, state: State) -> int:
        return state.number

    def position_key(self, state: State) -> str:
        return self.board(state).epd()

    def write_position(self, state: State, counters: bool = True) -> str:
        return self.board(state).fen() if counters else str(self.position_key(state))

    def spell(self, state: State, actor: Actor, move: str) -> str:
        return read_move(self.board(state), move, self.is_lenient).uci()

    def describe(self, state: State, actor: Actor, move: str) -> str:
        board = self.board(state)
        return push_in_san(board, read_move(board, move, self.is_lenient))

    def describe_played(self, before: State, actor: Actor, move: str, after: State) -> str:
        return after.san or self.describe(before, actor, move)

    def may_claim(self, state: State, seat: int) -> bool:
        return seat in self.to_move(state) and self.grounds_for_claim(state) is not None

    def may_win_on_time(self, state: State, seat: int) -> bool:
        return not self.board(state).has_insufficient_material(COLOURS[seat])

    def view(self, state: State, seat: int | None) -> View:
        return {"fen": self.board(state).fen(), "last": state.last}
