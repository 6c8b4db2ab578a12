import chess

from games.chess.rules import COLOURS, Chess, State
from games.core.guide import Deed, Guide, Played, Tip, ends_after, whose

HOW_TO_MOVE = Tip("Tap a piece to see where it can go, and then tap a dot. You can also drag it.")


def taken_by(board: chess.Board, move: chess.Move) -> tuple[chess.PieceType, chess.Square] | None:
    if board.is_en_passant(move):
        return chess.PAWN, chess.square(
            chess.square_file(move.to_square), chess.square_rank(move.from_square)
        )
    piece = board.piece_at(move.to_square)
    return (piece.piece_type, move.to_square) if piece and piece.color != board.turn else None


def tell_on(board: chess.Board, uci: str, opponent: int, is_won: bool, prefix: str = "") -> Deed:
    """`prefix` is that of the board's spots."""
    move = chess.Move.from_uci(uci)
    if not move:
        return Deed("passed")  # in a game from a file
    start, end = chess.square_name(move.from_square), chess.square_name(move.to_square)
    kind, taken = chess.piece_name(move.drop or board.piece_type_at(move.from_square) or chess.PAWN), None
    if move.drop:
        text = f"dropped a {kind} on {end}"
    elif board.is_castling(move):
        text = f"castled {'kingside' if board.is_kingside_castling(move) else 'queenside'}"
    elif taken := taken_by(board, move):
        victim = f"{whose(opponent)} {chess.piece_name(taken[0])} on {chess.square_name(taken[1])}"
        text = f"took {victim} {'en passant' if board.is_en_passant(move) else f'with a {kind}'}"
    else:
        text = f"moved a {kind} from {start} to {end}"
    if move.promotion:
        text += f", promoting it to a {chess.piece_name(move.promotion)}"
    before = board.occupied
    board.push(move)
    changed = chess.SquareSet(before ^ board.occupied)  # a castling's rook too
    spots = dict.fromkeys([start, end, *map(chess.square_name, changed)])
    hits = [prefix + chess.square_name(taken[1])] if taken else []
    return Deed(
        text + f", giving {'checkmate' if is_won else 'check'}" * board.is_check(),
        [prefix + spot for spot in spots],
        hits=hits,
    )


class ChessGuide(Guide[Chess]):
    def tell_move(self, played: Played) -> Deed:
        after = played.after
        is_won = bool(after.outcome and after.outcome.winners)
        return tell_on(self.game.board(played.before), after.last, after.turn, is_won)

    def warning(self, state: State) -> str:
        if grounds := self.game.grounds_for_claim(state):
            left = ends_after(2 * 75 - state.quiet, " without a capture or a pawn move")
            return (
                self.game.captures_are_final and left
            ) or f"The player to move may claim a draw: {grounds}."
        return ""

    def enemy_king(self, seat: int) -> list[str]:
        king = self.game.opening.king(COLOURS[1 - seat])
        return [] if king is None else [chess.square_name(king)]

    def goal(self, seat: int) -> Tip:
        return Tip(
            "To win, give checkmate: attack the other king so that he has no escape.", self.enemy_king(seat)
        )

    def tips(self, seat: int) -> list[Tip]:
        return [HOW_TO_MOVE, Tip("A king on a red glow is in check, and must be saved at once.")]
