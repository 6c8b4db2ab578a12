import chess

from games.chess.rules import COLOURS, State
from games.chess.strategy import WORTH, ChessStrategy
from games.crazyhouse.board import pocket

KING_EN_PRISE = 20_000
NEAR_THE_KING = 22  # for each attacked square beside it


class CrazyhouseStrategy(ChessStrategy):
    def evaluate(self, state: State, seat: int) -> float:
        board, ours = self.game.board(state), COLOURS[seat]
        score = super().evaluate(state, seat)
        for colour in chess.COLORS:
            king = chess.lsb(board.pieces_mask(chess.KING, not colour))
            around = chess.scan_forward(chess.BB_KING_ATTACKS[king])
            worth = sum(value * pocket(board, colour).count(kind) for kind, value in WORTH.items())
            worth += NEAR_THE_KING * sum(board.is_attacked_by(colour, square) for square in around)
            if colour == board.turn and board.is_attacked_by(colour, king):
                worth += KING_EN_PRISE
            score += worth if colour == ours else -worth
        return score
