import chess

from games.chess.fen import Fen, square_of
from games.core.notation import Arrangement
from games.core.options import Number, Text
from games.crazyhouse.board import pocket

HELD = {
    f"{chess.COLOR_NAMES[colour]}-{chess.piece_name(kind)}s": chess.Piece(kind, colour)
    for colour in (chess.WHITE, chess.BLACK)
    for kind in range(chess.PAWN, chess.KING)
}


class PocketFen(Fen):
    def __init__(self, board_type: type[chess.Board]) -> None:
        super().__init__(board_type)
        self.details = [
            *self.details,
            *(
                Number(name, f"{name.replace('-', ' ').capitalize()} in the pocket", range(65), 0)
                for name in HELD
            ),
            Text("promoted", "Promoted pieces", "Their squares, such as: e8, a1"),
        ]

    def arrangement(self, board: chess.Board) -> Arrangement:
        plain = super().arrangement(board)
        held = {name: pocket(board, piece.color).count(piece.piece_type) for name, piece in HELD.items()}
        promoted = ", ".join(map(chess.square_name, chess.SquareSet(board.promoted)))
        return plain._replace(details={**plain.details, **held, "promoted": promoted})

    def board(self, arrangement: Arrangement) -> chess.Board:
        board = super().board(arrangement)
        for name, piece in HELD.items():
            for _ in range(arrangement.details[name]):
                pocket(board, piece.color).add(piece.piece_type)
        names = (arrangement.details.get("promoted") or "").replace(",", " ").split()
        board.promoted = (
            int(chess.SquareSet(map(square_of, names))) & board.occupied & ~board.pawns & ~board.kings
        )
        return board
