"""Reads moves and positions, and says in a player's words what is wrong with them."""

import chess
from chess.variant import CrazyhouseBoard

from games.core.game import IllegalMove
from games.core.options import bad_option

LARGEST_COUNTER = 99_999
NULL_MOVES = ("--", "Z0", "@@@@")
FEN_FAULTS = {
    chess.Status.EMPTY_BOARD: "the board is empty",
    chess.Status.MISSING_KING: "a king is missing",
    chess.Status.TOO_MANY_KINGS: "a side has more than one king",
    chess.Status.PAWNS_ON_BACKRANK: "a pawn stands on the first or last rank",
    chess.Status.INVALID_CASTLING_RIGHTS: "the castling rights do not fit the kings and rooks",
    chess.Status.INVALID_EP_SQUARE: "the en passant square does not fit the pawns",
    chess.Status.OPPOSITE_CHECK: "the side that is not to move is in check",
    chess.Status.VARIANT: "there are too many pieces",
}


def read_fen(board: chess.Board, fen: str) -> None:
    try:
        board.set_fen(fen)
    except ValueError:
        raise ValueError("it is not a position in FEN") from None
    if max(board.halfmove_clock, board.fullmove_number) > LARGEST_COUNTER:
        raise ValueError("its move counters are too large")


def set_up(board: chess.Board, fen: str, option: str = "fen") -> None:
    """Accepts any position that can be played on, even one that no game could have reached."""
    try:
        read_fen(board, fen)
    except ValueError as error:
        raise bad_option(option, str(error)) from None
    for fault, reason in FEN_FAULTS.items():
        if fault in board.status():
            raise bad_option(option, reason)


def read_move(board: chess.Board, text: str, may_pass: bool = False) -> chess.Move:
    """A legal move, from UCI or SAN. Only a file may hold the null move."""
    try:
        move = chess.Move.from_uci(text)
    except ValueError:
        move = _read_san(board, text)
    if not move:
        if may_pass and not board.is_check():
            return move
        raise IllegalMove("A side that is in check cannot pass." if may_pass else "You cannot pass in chess.")
    # The library also takes e1h1 for castling, which is not our spelling.
    takes_own = board.color_at(move.to_square) == board.turn and not board.chess960
    if takes_own or not board.is_legal(move):
        raise IllegalMove(_why_not(board, move))
    return move


def push_in_san(board: chess.Board, move: chess.Move) -> str:
    san = board.san_and_push(move)
    return f"P{san}" if san.startswith("@") else san


def _read_san(board: chess.Board, text: str) -> chess.Move:
    try:
        return chess.Move.null() if text in NULL_MOVES else board.parse_san(text)
    except chess.AmbiguousMoveError:
        raise IllegalMove(f"More than one piece can play {text}. Say which.") from None
    except chess.IllegalMoveError:
        raise IllegalMove(f"{text} is not possible here.{' You are in check.' * board.is_check()}") from None
    except ValueError:
        raise IllegalMove("Write a move like e2e4 or Nf3.") from None


def _why_not(board: chess.Board, move: chess.Move) -> str:
    if move.drop:
        return _why_not_drop(board, move.drop, move.to_square)
    start, end = chess.square_name(move.from_square), chess.square_name(move.to_square)
    piece = board.piece_at(move.from_square)
    if piece is None:
        return f"There is no piece on {start}."
    name = chess.piece_name(piece.piece_type)
    if piece.color != board.turn:
        return f"The {name} on {start} is not yours."
    if _tries_to_castle(board, move):
        return "To castle, king and rook must be unmoved, the way clear, and the king's path not attacked."
    if board.color_at(move.to_square) == board.turn:
        return f"Your own piece is on {end}."
    if board.is_pseudo_legal(move):
        return "You must get out of check." if board.is_check() else "That would put your king in check."
    if board.is_pseudo_legal(chess.Move(move.from_square, move.to_square, chess.QUEEN)):
        return "Say what the pawn becomes: a queen, rook, bishop or knight."
    if move.promotion:
        return "Only a pawn that reaches the last rank is promoted."
    return f"The {name} on {start} cannot move to {end}."


def _tries_to_castle(board: chess.Board, move: chess.Move) -> bool:
    if move.from_square != board.king(board.turn):
        return False
    if board.chess960:
        return move.to_square in board.pieces(chess.ROOK, board.turn)
    return move.uci() in ("e1g1", "e1c1", "e8g8", "e8c8")


def _why_not_drop(board: chess.Board, kind: chess.PieceType, square: chess.Square) -> str:
    if not isinstance(board, CrazyhouseBoard):
        return "Pieces cannot be dropped in this game."
    if not board.pockets[board.turn].count(kind):
        return f"You have no {chess.piece_name(kind)} in your pocket."
    if board.piece_at(square):
        return "A piece can only be dropped on an empty square."
    if kind == chess.PAWN and chess.BB_SQUARES[square] & chess.BB_BACKRANKS:
        return "A pawn cannot be dropped on the first or last rank."
    return "You must get out of check."
