from collections.abc import Iterator
from itertools import chain

import chess
from chess import BB_ALL, BB_EMPTY, Bitboard, Move
from chess.variant import CrazyhouseBoard, CrazyhousePocket


def pocket(board: chess.Board, colour: chess.Color) -> CrazyhousePocket:
    assert isinstance(board, CrazyhouseBoard)
    return board.pockets[colour]


class NoCheckBoard(CrazyhouseBoard):
    """The library's Crazyhouse, in which no square counts as attacked and the king is captured."""

    def checkers_mask(self) -> Bitboard:
        return BB_EMPTY

    def is_into_check(self, move: Move) -> bool:
        return False

    def was_into_check(self) -> bool:
        return False

    def _attacked_for_king(self, path: Bitboard, occupied: Bitboard) -> bool:
        return False

    def legal_drop_squares_mask(self) -> Bitboard:
        return BB_ALL & ~self.occupied

    def generate_legal_moves(
        self, from_mask: Bitboard = BB_ALL, to_mask: Bitboard = BB_ALL
    ) -> Iterator[Move]:
        moves = self.generate_pseudo_legal_moves(from_mask, to_mask)
        return chain(moves, self.generate_legal_drops(from_mask & to_mask))

    def _push_capture(
        self, move: Move, capture_square: chess.Square, piece_type: chess.PieceType, was_promoted: bool
    ) -> None:
        if piece_type != chess.KING:
            super()._push_capture(move, capture_square, piece_type, was_promoted)

    def has_insufficient_material(self, color: chess.Color) -> bool:
        return False  # even a bare king can take the other
