from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple, TypedDict

import chess
from chess.variant import CrazyhouseBoard

from games.bughouse.fen import TwoFens, halves
from games.chess import rules as single
from games.chess.notation import push_in_san, read_move, set_up
from games.chess.rules import COLOURS
from games.core.game import Actor, Game
from games.core.options import bad_option
from games.core.outcome import Outcome
from games.core.repetition import Seen
from games.core.setups import SETUP
from games.crazyhouse.board import pocket
from games.crazyhouse.rules import CHECK, Crazyhouse

ALL_PIECES = 64
NONE_SEEN = Seen()


class State(NamedTuple):
    boards: tuple[single.State, ...]  # only their positions count: neither board ends or repeats by itself
    outcome: Outcome | None = None
    san: str = ""  # of the last move, as on one board


class View(TypedDict):
    boards: list[single.View]
    seat: int | None


def board_number(seat: Actor) -> int:
    return int(seat) // 2


def is_mated(board: chess.Board, other: chess.Board) -> bool:
    """In check with no move, and nothing that the partner might yet capture could be dropped in the way."""
    if not board.is_checkmate():
        return False
    assert isinstance(board, CrazyhouseBoard)
    colour, gaps = board.turn, board.legal_drop_squares_mask()
    on_board = other.occupied_co[colour] & ~other.kings
    pawns, held = other.pawns | other.promoted, pocket(other, colour)
    pawn_may_come = on_board & pawns or held.count(chess.PAWN)
    piece_may_come = on_board & ~pawns or len(held) > held.count(chess.PAWN)
    return not ((piece_may_come and gaps) or (pawn_may_come and gaps & ~chess.BB_BACKRANKS))


class Bughouse(Game[State]):
    slug = "bughouse"
    name = "Bughouse"
    summary = "Two teams, two boards, one scramble: what you capture, your partner drops."
    sides = ("White A", "Black A", "White B", "Black B")
    teams = ((0, 3), (1, 2))
    declared_options = (CHECK, SETUP)
    simultaneous = True
    live_clock = {"initial": 300, "increment": 3}

    def __init__(self, options: Mapping[str, object] | None = None) -> None:
        super().__init__(options)
        self.openings = self._read(self.options[SETUP.name]) if self.is_set_up else [self.house.opening] * 2

    def _read(self, text: str) -> list[chess.Board]:
        try:
            fens = halves(text)
        except ValueError as error:
            raise bad_option(SETUP.name, str(error)) from None
        boards = [self.house.board_type() for _ in fens]
        for board, fen in zip(boards, fens, strict=True):
            set_up(board, fen, SETUP.name)
        held = sum(len(pocket(board, colour)) for board in boards for colour in COLOURS)
        if held + sum(board.occupied.bit_count() for board in boards) > ALL_PIECES:
            raise bad_option(SETUP.name, "there are too many pieces")
        return boards

    @cached_property
    def notation(self) -> TwoFens:
        return TwoFens(self.house.notation)

    @cached_property
    def house(self) -> Crazyhouse:
        return Crazyhouse({"check": self.options["check"]})

    def partner(self, seat: int) -> int:
        return next(other for other in self.team(seat) if other != seat)

    def set_up(self, *boards: chess.Board, last: tuple[str | None, ...] = (None, None)) -> State:
        outcome = None
        for number, board in enumerate(boards):
            captured = board.king(board.turn) is None
            if captured or is_mated(board, boards[1 - number]):
                winner = 2 * number + COLOURS.index(not board.turn)
                outcome = Outcome.win(
                    self.team(winner), "king captured" if captured else "checkmate", self.seats
                )
        return State(tuple(map(self._half, boards, last)), outcome)

    def _half(self, board: chess.Board, last: str | None) -> single.State:
        position, turn = self.house.pack(board), COLOURS.index(board.turn)
        return single.State(
            position, turn, board.halfmove_clock, board.fullmove_number, NONE_SEEN, last, None
        )

    def start(self) -> State:
        return self.set_up(*self.openings)

    def to_move(self, state: State) -> tuple[Actor, ...]:
        return (
            () if state.outcome else tuple(2 * number + one.turn for number, one in enumerate(state.boards))
        )

    def moves(self, state: State, seat: int) -> list[str]:
        return self.house.moves(state.boards[board_number(seat)], seat % 2)

    def advance(self, state: State, actor: Actor, move: str) -> State:
        number = board_number(actor)
        board, other = self.house.board(state.boards[number]), state.boards[1 - number]
        played, colour = read_move(board, move), board.turn
        held, is_capture = pocket(board, colour), board.is_capture(played)
        before = held.copy()
        san = push_in_san(board, played)
        if not (is_capture or state.outcome or "#" in san):  # so nothing changes for the other board
            half = self._half(board, played.uci())
            return State((other, half) if number else (half, other), None, san)
        beside = self.house.board(other)
        for kind in chess.PIECE_TYPES:
            if held.count(kind) > before.count(kind):
                held.remove(kind)
                pocket(beside, not colour).add(kind)
        if number:
            return self.set_up(beside, board, last=(other.last, played.uci()))._replace(san=san)
        return self.set_up(board, beside, last=(played.uci(), other.last))._replace(san=san)

    def outcome(self, state: State) -> Outcome | None:
        return state.outcome

    def reopened(self, state: State) -> State:
        """On a server, the other board may get a move in after the mate."""
        is_mate = self.is_lenient and self.options["check"]
        return state._replace(outcome=None) if is_mate else state

    def position_key(self, state: State) -> list[str]:
        return [self.house.position_key(one) for one in state.boards]

    def write_position(self, state: State, counters: bool = True) -> str:
        return " | ".join(
            map(self.house.write_position, state.boards) if counters else self.position_key(state)
        )

    def spell(self, state: State, actor: Actor, move: str) -> str:
        return self.house.spell(state.boards[board_number(actor)], actor, move)

    def describe(self, state: State, actor: Actor, move: str) -> str:
        san = self.house.describe(state.boards[board_number(actor)], actor, move)
        return (
            self.describe_played(state, actor, move, self.advance(state, actor, move)) if "#" in san else san
        )

    def describe_played(self, before: State, actor: Actor, move: str, after: State) -> str:
        """What would be mate on one board is only check while a piece may come from the other."""
        return after.san if after.outcome else after.san.replace("#", "+")

    def view(self, state: State, seat: int | None) -> View:
        return {"boards": [self.house.view(one, None) for one in state.boards], "seat": seat}
