"""Chess in PGN. It follows a line on one mutable board, which is much faster than the rules' states."""

import copy
import re
from functools import lru_cache
from typing import Any, ClassVar, NamedTuple, Self

import chess

from games.chess.notation import push_in_san, read_move
from games.chess.rules import COLOURS, Chess
from games.core.game import Actor
from games.core.outcome import Outcome
from games.core.scoresheet import Scoresheet, Tags, Written

FIGURINES = str.maketrans("♔♕♖♗♘♚♛♜♝♞×:–—−‑", "KQRBNKQRBNxx----", "♙♟")
CYRILLIC = str.maketrans("асехО", "acexO")  # which look the same
PLAIN = re.compile("(?:([NBRQK])x?([a-h][1-8])|(?:([a-h])x)?([a-h][2-7]))[+#]?")
STALE_RIGHTS = chess.Status.INVALID_CASTLING_RIGHTS | chess.Status.INVALID_EP_SQUARE


def tidy(text: str) -> str:
    """SAN, from the ways in which people and old programs write it."""
    text = (text.rstrip("+#†‡:") or text).translate(FIGURINES).translate(CYRILLIC)
    text = re.sub(r"=? ?\((.)\)$", r"=\1", text.removesuffix("e.p.").removesuffix("ep"))
    if re.fullmatch("[Oo0](-?[Oo0]){1,2}", text):
        return "-".join("O" * len(text.replace("-", "")))
    return re.sub("^P(?=[a-h])", "", text).replace("/", "=")


class PlainMove(NamedTuple):
    """SAN with no promotion and no choice between pieces, as nearly all moves are."""

    letter: str
    kind: chess.PieceType
    starts: chess.Bitboard
    end: chess.Bitboard

    def on(self, board: chess.Board) -> chess.Move | None:
        """None unless exactly one legal move fits."""
        starts = board.pieces_mask(self.kind, board.turn) & self.starts
        found = list(board.generate_legal_moves(starts, self.end & ~board.occupied_co[board.turn]))
        return found[0] if len(found) == 1 else None


@lru_cache(maxsize=4096)
def plain_move(text: str) -> PlainMove | None:
    if not (found := PLAIN.fullmatch(text)):
        return None
    letter, end = found[1] or "", found[2] or found[4]
    kind = chess.PIECE_SYMBOLS.index(letter.lower() or "p")
    starts = chess.BB_ALL if letter else chess.BB_FILES[chess.FILE_NAMES.index(found[3] or end[0])]
    return PlainMove(letter, kind, starts, chess.BB_SQUARES[chess.parse_square(end)])


class ChessSheet(Scoresheet):
    variants: ClassVar[tuple[str, ...]] = ("Standard", "", "Chess", "Normal", "Classical", "From Position")
    board_type: ClassVar[type[chess.Board]] = chess.Board
    is_shuffled: ClassVar[bool] = False
    has_piece_letters = True
    game: Chess

    def __init__(self, game: Chess) -> None:
        self.game, self.opening, self.board = game, game.opening, game.opening.copy()
        self.plain: PlainMove | None = None  # the move that was read last, if it is one
        self.occupied = 0  # the squares before that move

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
        if (move := plain.on(board) if plain else None) is None:
            move, plain = self._parse(text), None
        seat, self.plain, self.occupied = COLOURS.index(board.turn), plain, board.occupied
        board.push(move)
        return seat, move.uci()

    def _parse(self, text: str) -> chess.Move:
        try:
            move = self.board.parse_san(text)
        except ValueError:
            move = None
        return move or read_move(self.board, tidy(text), may_pass=True)

    def write(self, actor: Actor, move: str) -> Written:
        number = f"{self.board.fullmove_number}{'...' if actor else '.'}"
        return Written(push_in_san(self.board, chess.Move.from_uci(move)), number, not actor)

    def rewrite(self, actor: Actor, move: str) -> Written:
        """If a piece's letter was enough to read the move by, it is enough to write it."""
        board, plain = self.board, self.plain
        if not plain:
            return super().rewrite(actor, move)
        takes = board.occupied.bit_count() < self.occupied.bit_count()
        start = f"{plain.letter or move[0]}x" if takes else plain.letter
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
