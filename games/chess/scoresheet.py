"""Chess in PGN. It follows a line on one mutable board, which is much faster than the rules' states."""

import copy
import re
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any, ClassVar, Self

import chess

from games.chess.notation import push_in_san, read_move
from games.chess.rules import COLOURS, Chess
from games.core.game import Actor
from games.core.outcome import Outcome
from games.core.scoresheet import Scoresheet, Tags, Written

FIGURINES = str.maketrans("♔♕♖♗♘♚♛♜♝♞×:–—−‑", "KQRBNKQRBNxx----", "♙♟")
CYRILLIC = str.maketrans("асехО", "acexO")  # which look the same
PLAIN = re.compile("(?:([NBRQK])x?([a-h][1-8])|(?:([a-h])x)?([a-h][2-7]))[+#]?")
PASSED_OVER = {chess.WHITE: chess.BB_RANK_3, chess.BLACK: chess.BB_RANK_6}  # in a pawn's double step
STEPS = {chess.KNIGHT: chess.BB_KNIGHT_ATTACKS, chess.KING: chess.BB_KING_ATTACKS}
STALE_RIGHTS = chess.Status.INVALID_CASTLING_RIGHTS | chess.Status.INVALID_EP_SQUARE


def tidy(text: str) -> str:
    """SAN, from the ways in which people and old programs write it."""
    text = (text.rstrip("+#†‡:") or text).translate(FIGURINES).translate(CYRILLIC)
    text = re.sub(r"=? ?\((.)\)$", r"=\1", text.removesuffix("e.p.").removesuffix("ep"))
    if re.fullmatch("[Oo0](-?[Oo0]){1,2}", text):
        return "-".join("O" * len(text.replace("-", "")))
    return re.sub("^P(?=[a-h])", "", text).replace("/", "=")


@dataclass(frozen=True, slots=True)
class PlainMove:
    """SAN with no promotion and no choice between pieces, as nearly all moves are."""

    letter: str
    kind: chess.PieceType
    starts: chess.Bitboard  # a pawn's file, or the squares that a knight or a king can come from
    end: chess.Square
    is_advance: bool  # of a pawn that takes nothing

    def starts_on(self, board: chess.Board) -> chess.Bitboard:
        """The pieces that fit, even if they are pinned. It misses a capture en passant."""
        turn, end = board.turn, 1 << self.end
        pieces = board.pieces_mask(self.kind, turn) & self.starts
        if self.is_advance:
            behind = end >> 8 if turn == chess.WHITE else end << 8
            if behind & PASSED_OVER[turn] and not behind & board.occupied:
                behind = behind >> 8 if turn == chess.WHITE else behind << 8
            return 0 if end & board.occupied else pieces & behind
        if end & board.occupied_co[turn] or not (self.letter or end & board.occupied):
            return 0
        return pieces if self.kind in STEPS else pieces & board.attackers_mask(turn, self.end)


@cache
def _move_between(start: chess.Bitboard, end: chess.Square) -> tuple[chess.Move, str]:
    move = chess.Move(chess.msb(start), end)
    return move, move.uci()


@lru_cache(maxsize=4096)
def plain_move(text: str) -> PlainMove | None:
    if not (found := PLAIN.fullmatch(text)):
        return None
    letter, name = found[1] or "", found[2] or found[4]
    kind, end = chess.PIECE_SYMBOLS.index(letter.lower() or "p"), chess.parse_square(name)
    if kind == chess.PAWN:
        file = chess.BB_FILES[chess.FILE_NAMES.index(found[3] or name[0])]
        return PlainMove("", kind, file, end, is_advance=not found[3])
    return PlainMove(letter, kind, STEPS[kind][end] if kind in STEPS else chess.BB_ALL, end, is_advance=False)


class ChessSheet(Scoresheet):
    variants: ClassVar[tuple[str, ...]] = ("Standard", "", "Chess", "Normal", "Classical", "From Position")
    board_type: ClassVar[type[chess.Board]] = chess.Board
    is_shuffled: ClassVar[bool] = False
    has_piece_letters = True
    has_check = True
    game: Chess

    def __init__(self, game: Chess) -> None:
        self.game, self.opening, self.board = game, game.opening, game.opening.copy()
        self.plain: PlainMove | None = None  # the move that was read last, if it is one
        self.occupied = 0  # the squares before that move
        self.is_checked: bool | None = None  # of the side to move, if that is known

    @classmethod
    def options(cls, tags: Tags) -> dict[str, Any]:
        if not (fen := tags.get("FEN", "").strip()):
            return {}
        try:
            board = cls.board_type(fen, chess960=cls.is_shuffled)
        except ValueError:
            return {"fen": fen}  # for the rules to refuse
        # Position editors leave rights that the pieces do not bear out.
        return {"fen": board.fen() if board.status() & STALE_RIGHTS else fen}

    def starting_position(self) -> str | None:
        return self.opening.fen() if self.game.is_set_up or self.game.chess960 else None

    def read(self, text: str, number: str) -> tuple[Actor, str]:
        board, plain = self.board, plain_move(text[:8])
        seat, self.occupied = COLOURS.index(board.turn), board.occupied
        if not (plain and (uci := self._play_plain(plain))):
            board.push(move := self._parse(text))
            plain, uci = None, move.uci()
        self.plain, self.is_checked = plain, self._is_attacked(board.turn)
        return seat, uci

    def _play_plain(self, plain: PlainMove) -> str | None:
        """The move in UCI. None, with the board as it was, unless one piece fits and may move."""
        board, mover = self.board, self.board.turn
        if (starts := plain.starts_on(board)).bit_count() != 1:
            return None
        move, uci = _move_between(starts, plain.end)
        board.push(move)
        king = (board.kings & board.occupied_co[mover]).bit_length() - 1
        # Out of check, only the king's move or that of a piece in line with it can leave it attacked.
        may_expose = self.is_checked is not False or chess.BB_RAYS[king][move.from_square]
        if may_expose and self._is_attacked(mover):
            board.pop()
            return None
        return uci

    def _is_attacked(self, colour: chess.Color) -> bool:
        """Of that side's king. The board's own tests allow for several kings, and take twice as long."""
        board = self.board
        king = (board.kings & board.occupied_co[colour]).bit_length() - 1
        return self.has_check and board.attackers_mask(not colour, king) != 0

    def _parse(self, text: str) -> chess.Move:
        try:
            move = self.board.parse_san(text)
        except ValueError:
            move = None
        return move or read_move(self.board, tidy(text), may_pass=True)

    def write(self, actor: Actor, move: str) -> Written:
        number = f"{self.board.fullmove_number}{'...' if actor else '.'}"
        self.is_checked = None
        return Written(push_in_san(self.board, chess.Move.from_uci(move)), number, not actor)

    def rewrite(self, actor: Actor, move: str) -> Written:
        """If a piece's letter was enough to read the move by, it is enough to write it."""
        board, plain = self.board, self.plain
        if not plain:
            return super().rewrite(actor, move)
        start = f"{plain.letter or move[0]}x" if self.occupied & chess.BB_SQUARES[plain.end] else plain.letter
        end = ("#" if board.is_checkmate() else "+") if self.is_checked else ""
        number = f"{board.fullmove_number - 1}..." if actor else f"{board.fullmove_number}."
        return Written(f"{start}{move[2:]}{end}", number, not actor)

    def before_last(self) -> Self:
        other = copy.copy(self)
        board = self.board.copy(stack=1)
        if board.move_stack:
            board.pop()
        other.board = board.copy()  # `pop` has left it sharing its pockets with this sheet's stack
        other.is_checked = None
        return other

    def outcome(self) -> Outcome | None:
        return self.game.judge(self.board, 5 if self.board.is_fivefold_repetition() else 1)
