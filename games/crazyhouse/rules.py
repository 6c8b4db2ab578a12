from functools import cached_property

import chess
from chess.variant import CrazyhouseBoard

from games.chess.rules import COLOURS, FEN, Chess
from games.core.options import Switch
from games.core.outcome import Outcome
from games.core.setups import SETUP
from games.crazyhouse.board import NoCheckBoard
from games.crazyhouse.fen import PocketFen

CHECK = Switch("check", "With check and mate")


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

    def judge(self, board: chess.Board, occurrences: int) -> Outcome | None:
        if board.king(board.turn) is None:
            return Outcome.win(COLOURS.index(not board.turn), "king captured")
        return super().judge(board, occurrences)
