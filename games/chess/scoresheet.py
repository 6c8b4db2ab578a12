"""Chess in PGN. It follows a line on one mutable board, which is much faster than the rules' states."""

import copy
import re
from typing import Any, ClassVar, Self

import chess

from games.chess.notation import read_move
from games.chess.rules import COLOURS, Chess
from games.core.game import Actor
from games.core.outcome import Outcome
from games.core.scoresheet import Scoresheet, Tags, Written

FIGURINES = str.maketrans("♔♕♖♗♘♚♛♜♝♞×:–—−‑", "KQRBNKQRBNxx----", "♙♟")
CYRILLIC = str.maketrans("асехО", "acexO")  # which look the same
PLAIN = re.compile(
    "(?:([NBRQK])x?[a-h][1-8]|(?:[a-h]x)?[a-h][2-7])[+#]?"
)  # no promotion, no choice of pieces
STALE_RIGHTS = chess.Status.INVALID_CASTLING_RIGHTS | chess.Status.INVALID_EP_SQUARE


def tidy(text: str) -> str:
    """SAN, from the ways in which people and old programs write it."""
    text = (text.rstrip("+#†‡:") or text).translate(FIGURINES).translate(CYRILLIC)
    text = re.sub(r"=? ?\((.)\)$", r"=\1", text.removesuffix("e.p.").removesuffix("ep"))
    if re.fullmatch("[Oo0](-?[Oo0]){1,2}", text):
        return "-".join("O" * len(text.replace("-", "")))
    return re.sub("^P(?=[a-h])", "", text).replace("/", "=")


class ChessSheet(Scoresheet):
    variants: ClassVar[tuple[str, ...]] = ("Standard", "", "Chess", "Normal", "Classical", "From Position")
    board_type: ClassVar[type[chess.Board]] = chess.Board
    is_shuffled: ClassVar[bool] = False
    has_piece_letters = True
    game: Chess

    def __init__(self, game: Chess) -> None:
        self.game, self.opening, self.board = game, game.opening, game.opening.copy()
        self.last_read = "", 0  # its text, and the squares that were occupied before it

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
        board = self.board
        try:
            move = board.parse_san(text)
        except ValueError:
            move = None
        move = move or read_move(board, tidy(text), may_pass=True)
        seat, self.last_read = COLOURS.index(board.turn), (text, board.occupied)
        board.push(move)
        return seat, move.uci()

    def write(self, actor: Actor, move: str) -> Written:
        number = f"{self.board.fullmove_number}{'...' if actor else '.'}"
        san = self.board.san_and_push(chess.Move.from_uci(move))
        return Written(f"P{san}" if san.startswith("@") else san, number, not actor)

    def rewrite(self, actor: Actor, move: str) -> Written:
        """If a piece's letter was enough to read the move by, it is enough to write it."""
        board, (text, occupied) = self.board, self.last_read
        if not (plain := PLAIN.fullmatch(text)):
            return super().rewrite(actor, move)
        takes = board.occupied.bit_count() < occupied.bit_count()
        start = f"{plain[1] or move[0]}x" if takes else plain[1] or ""
        end = ("#" if board.is_checkmate() else "+") if board.is_check() else ""
        number = f"{board.fullmove_number - 1}..." if actor else f"{board.fullmove_number}."
        return Written(f"{start}{move[2:]}{end}", number, not actor)

    def before_last(self) -> Self:
        other = copy.copy(self)
        board = self.board.copy(stack=1)
        if board.move_stack:
            board.pop()
        other.board = board.copy()  # `pop` has left it sharing its pockets with this sheet's stack
        return other

    def outcome(self) -> Outcome | None:
        return self.game.judge(self.board, 5 if self.board.is_fivefold_repetition() else 1)
