"""FEN, for the position editor."""

from collections.abc import Sequence

import chess

from games.chess.notation import LARGEST_COUNTER, read_fen
from games.core.notation import TURN, Arrangement, Notation, side_to_move
from games.core.options import Number, Option, Switch, Text

CASTLES = {
    "K": "White may castle short",
    "Q": "White may castle long",
    "k": "Black may castle short",
    "q": "Black may castle long",
}


class Fen(Notation):
    """It writes only the castling rights that the pieces bear out, so moving a rook needs no second step."""

    def __init__(self, board_type: type[chess.Board] = chess.Board, chess960: bool = False) -> None:
        self.board_type, self.chess960 = board_type, chess960
        castling: Sequence[Option] = [Switch(letter, label) for letter, label in CASTLES.items()]
        if chess960:
            castling = [
                Text("castling", "Castling rights", "As in FEN: KQkq, or the rooks' files", max_length=4)
            ]
        self.details = [
            side_to_move(("White", "Black")),
            *castling,
            Text("passed", "En passant square", max_length=2),
            Number("quiet", "Half-moves since a capture or a pawn move", range(LARGEST_COUNTER + 1), 0),
            Number("number", "Move number", range(1, LARGEST_COUNTER + 1), 1),
        ]

    def read(self, text: str) -> Arrangement:
        read_fen(board := self.board_type(None, chess960=self.chess960), text)
        return self.arrangement(board)

    def write(self, arrangement: Arrangement) -> str:
        return self.board(arrangement).fen(en_passant="fen")

    def arrangement(self, board: chess.Board) -> Arrangement:
        rights = board.castling_xfen().strip("-")
        details: dict[str, object] = {
            TURN: chess.COLOR_NAMES[board.turn],
            "passed": None if board.ep_square is None else chess.square_name(board.ep_square),
            "quiet": board.halfmove_clock,
            "number": board.fullmove_number,
        }
        details |= {"castling": rights} if self.chess960 else {letter: letter in rights for letter in CASTLES}
        pieces = [(chess.square_name(square), piece.symbol()) for square, piece in board.piece_map().items()]
        return Arrangement(pieces, details)

    def board(self, arrangement: Arrangement) -> chess.Board:
        board, details = self.board_type(None, chess960=self.chess960), arrangement.details
        for name, letter in arrangement.pieces:
            board.set_piece_at(chess.parse_square(name), chess.Piece.from_symbol(letter))
        board.turn = details[TURN] == "white"
        board.halfmove_clock, board.fullmove_number = details["quiet"], details["number"]
        try:
            board.set_castling_fen(details.get("castling") or "".join(filter(details.get, CASTLES)) or "-")
        except ValueError:
            raise ValueError("castling rights are written like KQkq") from None
        if passed := details.get("passed"):
            board.ep_square = square_of(passed)
        return board


def square_of(name: str) -> chess.Square:
    if name.lower() not in chess.SQUARE_NAMES:
        raise ValueError(f"{name!r} is no square")
    return chess.parse_square(name.lower())
