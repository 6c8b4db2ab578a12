from collections.abc import Iterable

import chess

from games.chess.rules import COLOURS, Chess, State
from games.core.strategy import Evaluation

WORTH = {
    chess.PAWN: 100,
    chess.KNIGHT: 315,
    chess.BISHOP: 330,
    chess.ROOK: 500,
    chess.QUEEN: 920,
    chess.KING: 0,
}
ENDGAME_PIECES = 6  # at most this many, not counting kings and pawns


def placement(kind: chess.PieceType, square: chess.Square, endgame: bool) -> int:
    """What it is worth for a white piece to stand on the square."""
    file, rank = chess.square_file(square), chess.square_rank(square)
    central = min(file, 7 - file) + min(rank, 7 - rank)
    if kind == chess.PAWN:
        return (
            3 * rank**2 if endgame else (0, 1, 5, 10)[min(file, 7 - file)] * min(rank, 4) + 40 * (rank == 6)
        )
    if kind == chess.KING:
        return 9 * central if endgame else 35 * (file in (1, 2, 6)) - 30 * rank
    if kind == chess.ROOK:
        return 3 * min(file, 7 - file) + 20 * (rank == 6)
    if kind == chess.QUEEN:
        return central
    return (9 if kind == chess.KNIGHT else 4) * central - 15 * (rank == 0)


# VALUES[endgame][colour, kind][square]
VALUES = [
    {
        (colour, kind): [
            worth + placement(kind, square if colour else chess.square_mirror(square), endgame)
            for square in chess.SQUARES
        ]
        for colour in chess.COLORS
        for kind, worth in WORTH.items()
    }
    for endgame in (False, True)
]


def gain(board: chess.Board, move: chess.Move) -> int:
    """What a move wins at once, supposing that the piece is taken if it can be."""
    victim, piece = board.piece_type_at(move.to_square), move.drop or board.piece_type_at(move.from_square)
    if victim == chess.KING:  # in the variants without check
        return sum(WORTH.values())
    won = (WORTH[victim] if victim else 0) + (WORTH[move.promotion] if move.promotion else 0)
    return won - WORTH[piece] if piece and board.is_attacked_by(not board.turn, move.to_square) else won


def by_gain(board: chess.Board, moves: Iterable[chess.Move]) -> list[tuple[int, str]]:
    return sorted(((gain(board, move), move.uci()) for move in moves), reverse=True)


class ChessStrategy(Evaluation[Chess, State]):
    def candidates(self, state: State, seat: int) -> list[str]:
        board = self.game.board(state)
        return [move for _, move in by_gain(board, board.generate_legal_moves())]

    def forcing(self, state: State, seat: int) -> list[str]:
        board = self.game.board(state)
        return [move for won, move in by_gain(board, board.generate_legal_captures()) if won >= -15]

    def evaluate(self, state: State, seat: int) -> float:
        board, ours = self.game.board(state), COLOURS[seat]
        endgame = (board.occupied & ~board.pawns & ~board.kings).bit_count() <= ENDGAME_PIECES
        score = 0
        for (colour, kind), values in VALUES[endgame].items():
            total = sum([values[square] for square in chess.scan_forward(board.pieces_mask(kind, colour))])
            score += total if colour == ours else -total
        if endgame and abs(score) > 400:
            # The side that is winning needs its king close to give mate.
            apart = chess.square_manhattan_distance(chess.lsb(board.kings), chess.msb(board.kings))
            score += (14 - apart) * (8 if score > 0 else -8)
        return score
