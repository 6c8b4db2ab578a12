from functools import cached_property

import chess
from chess.variant import CrazyhouseBoard

from games.chess.packing import LAYOUT
from games.chess.rules import COLOURS, FEN, Chess, State
from games.core.options import Switch
from games.core.outcome import Outcome
from games.core.setups import SETUP
from games.crazyhouse.board import NoCheckBoard, pocket
from games.crazyhouse.fen import PocketFen

CHECK = Switch("check", "With check and mate")
HELD = range(chess.PAWN, chess.KING)
POCKETS = LAYOUT.size + 8  # where they start in a packed position, after the promoted pieces


class Crazyhouse(Chess):
    slug = "crazyhouse"
    name = "Crazyhouse"
    summary = "Chess in which whatever you capture joins your side, ready to drop."
    declared_options = (CHECK, FEN, SETUP)
    captures_are_final = False

    @property
    def board_type(self) -> type[chess.Board]:
        return CrazyhouseBoard if self.options["check"] else NoCheckBoard

    @cached_property
    def notation(self) -> PocketFen:
        return PocketFen(self.board_type)

    def pack(self, board: chess.Board) -> bytes:
        white, black = pocket(board, chess.WHITE), pocket(board, chess.BLACK)
        promoted = (board.promoted & board.occupied).to_bytes(8)
        return super().pack(board) + promoted + bytes([*map(white.count, HELD), *map(black.count, HELD)])

    def board(self, state: State) -> chess.Board:
        board = super().board(state)
        board.promoted = int.from_bytes(state.position[LAYOUT.size : POCKETS])
        for index, count in enumerate(state.position[POCKETS:]):
            while count:
                pocket(board, index < len(HELD)).add(HELD[index % len(HELD)])
                count -= 1
        return board

    def judge(self, board: chess.Board, occurrences: int) -> Outcome | None:
        if board.king(board.turn) is None:
            return Outcome.win(COLOURS.index(not board.turn), "king captured")
        return super().judge(board, occurrences)
