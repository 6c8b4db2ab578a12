"""A position as bytes that are equal for equal positions. The library's `pack` is shorter, and far slower."""

from struct import Struct

import chess

LAYOUT = Struct("<8QB?")
NO_SQUARE = 64


def pack(board: chess.Board) -> bytes:
    return LAYOUT.pack(
        board.pawns,
        board.knights,
        board.bishops,
        board.rooks,
        board.queens,
        board.kings,
        board.occupied_co[chess.WHITE],
        board.clean_castling_rights(),
        board.ep_square if board.has_legal_en_passant() else NO_SQUARE,
        board.turn,
    )


def unpack(position: bytes, board: chess.Board) -> None:
    """Onto an empty board. Whatever a variant has added to the bytes is left alone."""
    pawns, knights, bishops, rooks, queens, kings, white, rights, passed, turn = LAYOUT.unpack_from(position)
    board.pawns, board.knights, board.bishops = pawns, knights, bishops
    board.rooks, board.queens, board.kings = rooks, queens, kings
    board.occupied = pawns | knights | bishops | rooks | queens | kings
    board.occupied_co[chess.WHITE], board.occupied_co[chess.BLACK] = white, board.occupied ^ white
    board.castling_rights, board.ep_square, board.turn = rights, None if passed == NO_SQUARE else passed, turn
