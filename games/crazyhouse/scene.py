from collections.abc import Iterator

import chess

from games.chess.pieces import sprite_name
from games.chess.scene import POINTS, ChessArtist
from games.core.scene import Item, Taps, Tray
from games.crazyhouse.board import pocket


class CrazyhouseArtist(ChessArtist):
    light, dark, frame = "#e6e3ee", "#9486b5", "#372d52"

    def prompt(self) -> str:
        warning = "" if self.game.options["check"] else " There is no check, so mind your king."
        return f"Move a piece, or drop one from your pocket.{warning}"

    def slot(self, kind: chess.PieceType) -> str:
        return f"{self.prefix}{chess.piece_symbol(kind).upper()}@"

    def routes(self, board: chess.Board, move: chess.Move) -> Iterator[Taps]:
        if move.drop:
            yield self.slot(move.drop), self.spot(move.to_square)
        else:
            yield from super().routes(board, move)

    def tray(self, board: chess.Board, colour: chess.Color) -> Tray:
        held = pocket(board, colour)
        return Tray([Item(sprite_name(chess.Piece(k, colour)), held.count(k), self.slot(k)) for k in POINTS])
