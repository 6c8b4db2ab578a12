from functools import lru_cache
from typing import NamedTuple, TypedDict

import chess

from games.chess.notation import read_fen, read_move
from games.core.game import CLAIM, Actor, Game, IllegalMove
from games.core.options import Text
from games.core.outcome import Outcome
from games.core.repetition import Seen

COLOURS = (chess.WHITE, chess.BLACK)  # by seat


class State(NamedTuple):
    position: bytes  # packed, without the move counters: equal positions repeat each other
    turn: int
    quiet: int  # moves by either side since a capture or a pawn move
    number: int
    seen: Seen
    last: str | None
    outcome: Outcome | None


class View(TypedDict):
    fen: str
    last: str | None


@lru_cache(maxsize=256)
def _unpacked(position: bytes) -> chess.Board:
    return chess.Board.from_packed(position)


def board_of(state: State) -> chess.Board:
    """A board of the caller's own: the library's boards are mutable, so none is kept in a state."""
    board = _unpacked(state.position).copy(stack=False)
    board.halfmove_clock, board.fullmove_number = state.quiet, state.number
    return board


def state_of(board: chess.Board, earlier: Seen, last: str | None) -> State:
    position, turn = board.pack(ignore_counters=True), COLOURS.index(board.turn)
    seen = (earlier if board.halfmove_clock else Seen()).add(position)
    outcome = None
    if not any(board.generate_legal_moves()):
        outcome = Outcome.win(1 - turn, "checkmate") if board.is_check() else Outcome.draw("stalemate")
    elif board.is_insufficient_material():
        outcome = Outcome.draw("insufficient material")
    elif seen.count(position) >= 5:
        outcome = Outcome.draw("fifth repetition")
    elif board.halfmove_clock >= 2 * 75:
        outcome = Outcome.draw("75 quiet moves")
    return State(position, turn, board.halfmove_clock, board.fullmove_number, seen, last, outcome)


def grounds_for_claim(state: State) -> str | None:
    if state.seen.count(state.position) >= 3:
        return "third repetition"
    return "50 quiet moves" if state.quiet >= 2 * 50 else None


class Chess(Game[State]):
    slug = "chess"
    name = "Chess"
    summary = "The classic, by FIDE's laws."
    sides = ("White", "Black")
    declared_options = (
        Text("fen", "Starting position", read_fen, hint="In FEN. Leave it empty for the usual start."),
    )

    def start(self) -> State:
        return state_of(read_fen(self.options.get("fen", chess.STARTING_FEN)), Seen(), None)

    def to_move(self, state: State) -> tuple[Actor, ...]:
        return () if state.outcome else (state.turn,)

    def moves(self, state: State, seat: int) -> list[str]:
        return [move.uci() for move in board_of(state).generate_legal_moves()]

    def advance(self, state: State, actor: Actor, move: str) -> State:
        if move == CLAIM:
            if not (grounds := grounds_for_claim(state)):
                raise IllegalMove("A draw can be claimed on a third repetition, or after 50 quiet moves.")
            return state._replace(outcome=Outcome.draw(grounds))
        board = board_of(state)
        played = read_move(board, move)
        board.push(played)
        return state_of(board, state.seen, played.uci())

    def outcome(self, state: State) -> Outcome | None:
        return state.outcome

    def spell(self, state: State, actor: Actor, move: str) -> str:
        return read_move(board_of(state), move).uci()

    def describe(self, state: State, actor: Actor, move: str) -> str:
        board = board_of(state)
        return board.san(read_move(board, move))

    def may_claim(self, state: State, seat: int) -> bool:
        return seat in self.to_move(state) and grounds_for_claim(state) is not None

    def may_win_on_time(self, state: State, seat: int) -> bool:
        return not board_of(state).has_insufficient_material(COLOURS[seat])

    def view(self, state: State, seat: int | None) -> View:
        return {"fen": board_of(state).fen(), "last": state.last}
