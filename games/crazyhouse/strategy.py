import chess

from games.chess.kernel import board as slots
from games.chess.rules import COLOURS, State
from games.chess.strategy import ChessStrategy, packed
from games.core.kernel import Row, assign
from games.core.strategy import Opinion
from games.crazyhouse.board import pocket


class CrazyhouseStrategy(ChessStrategy):
    good_lead = 1000
    good_outside_lead = 1700

    def pack(self, state: State) -> Row:
        board = self.game.board(state)
        row = packed(board)
        row[slots.VARIANT] = slots.DROPS | slots.NO_CHECK * (not self.game.options["check"])
        for square in chess.scan_forward(board.promoted):
            slots.put(row, square, row[slots.CELLS + square] | slots.PROMOTED)
        for seat, colour in enumerate(COLOURS):
            for kind in range(chess.PAWN, chess.KING):
                assign(row, slots.POCKETS + (kind | seat << 3), pocket(board, colour).count(kind))
        return row

    def finishers(self, state: State, seat: int) -> list[str]:
        if self.game.options["check"]:
            return super().finishers(state, seat)
        board = self.game.board(state)
        return [
            move.uci()
            for move in board.generate_legal_moves(to_mask=board.kings & board.occupied_co[not board.turn])
        ]

    def consult(self, state: State, seconds: float) -> Opinion | None:
        """Fairy-Stockfish's Crazyhouse is ours with check, but for its draw by quiet moves."""
        return super().consult(state._replace(quiet=0), seconds) if self.game.options["check"] else None
