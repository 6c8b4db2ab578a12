"""Reads moves and positions, and says in a player's words what is wrong with them."""

import chess

from games.core.game import IllegalMove

LARGEST_COUNTER = 99_999
FEN_FAULTS = {
    chess.Status.EMPTY_BOARD: "the board is empty",
    chess.Status.MISSING_KING: "a king is missing",
    chess.Status.TOO_MANY_KINGS: "a side has more than one king",
    chess.Status.PAWNS_ON_BACKRANK: "a pawn stands on the first or last rank",
    chess.Status.INVALID_CASTLING_RIGHTS: "the castling rights do not fit the kings and rooks",
    chess.Status.INVALID_EP_SQUARE: "the en passant square does not fit the pawns",
    chess.Status.OPPOSITE_CHECK: "the side that is not to move is in check",
}


def read_fen(fen: str) -> chess.Board:
    """Accepts any position that can be played on, even one that no game could have reached."""
    try:
        board = chess.Board(fen)
    except ValueError:
        raise ValueError("it is not a position in FEN") from None
    if max(board.halfmove_clock, board.fullmove_number) > LARGEST_COUNTER:
        raise ValueError("its move counters are too large")
    for fault, reason in FEN_FAULTS.items():
        if fault in board.status():
            raise ValueError(reason)
    return board


def read_move(board: chess.Board, text: str) -> chess.Move:
    """A legal move, from UCI or SAN."""
    try:
        move = chess.Move.from_uci(text)
    except ValueError:
        move = _read_san(board, text)
    if not move:
        raise IllegalMove("You cannot pass in chess.")
    # The library also takes e1h1 for castling, which is not our spelling.
    takes_own = board.color_at(move.to_square) == board.turn and not board.chess960
    if takes_own or not board.is_legal(move):
        raise IllegalMove(_why_not(board, move))
    return move


def _read_san(board: chess.Board, text: str) -> chess.Move:
    try:
        return board.parse_san(text)
    except chess.AmbiguousMoveError:
        raise IllegalMove(f"More than one piece can play {text}. Say which.") from None
    except chess.IllegalMoveError:
        raise IllegalMove(f"{text} is not possible here.{' You are in check.' * board.is_check()}") from None
    except ValueError:
        raise IllegalMove("Write a move like e2e4 or Nf3.") from None


def _why_not(board: chess.Board, move: chess.Move) -> str:
    if move.drop:
        return "Pieces cannot be dropped in this game."
    start, end = chess.square_name(move.from_square), chess.square_name(move.to_square)
    piece = board.piece_at(move.from_square)
    if piece is None:
        return f"There is no piece on {start}."
    name = chess.piece_name(piece.piece_type)
    if piece.color != board.turn:
        return f"The {name} on {start} is not yours."
    if board.color_at(move.to_square) == board.turn:
        return f"Your own piece is on {end}."
    if board.is_pseudo_legal(move):
        return "You must get out of check." if board.is_check() else "That would put your king in check."
    if board.is_pseudo_legal(chess.Move(move.from_square, move.to_square, chess.QUEEN)):
        return "Say what the pawn becomes: a queen, rook, bishop or knight."
    if move.promotion:
        return "Only a pawn that reaches the last rank is promoted."
    if piece.piece_type == chess.KING and start + end in ("e1g1", "e1c1", "e8g8", "e8c8"):
        return "To castle, king and rook must be unmoved, the way clear, and the king's path not attacked."
    return f"The {name} on {start} cannot move to {end}."
