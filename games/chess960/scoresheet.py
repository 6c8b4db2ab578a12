import re
from typing import Any

import chess

from games.chess.scoresheet import ChessSheet
from games.chess960.rules import DRAWS
from games.core.game import CHANCE, Actor
from games.core.scoresheet import Tags, Written

USUAL_POSITION = 518
ROOKS_NAMED = re.compile(r"\S+\s+[wb]\s+[KQkq]*[A-Ha-h]")  # castling rights that give the rooks' files


class Chess960Sheet(ChessSheet):
    variants = (
        *("Chess960", "960", "FRC", "Freestyle", "Freestyle Chess", "wild/fr"),
        *("Fischerandom", "Fischer Random", "Fischer Random Chess", "Fischerandom Chess"),
    )
    is_shuffled = True

    @classmethod
    def recognises(cls, tags: Tags) -> bool:
        fen = tags.get("FEN", "").strip()
        try:
            board = chess.Board(fen, chess960=True)
        except ValueError:
            return False
        is_start = board.chess960_pos() is not None
        return bool(ROOKS_NAMED.match(fen) or is_start) and board.has_chess960_castling_rights()

    @classmethod
    def options(cls, tags: Tags) -> dict[str, Any]:
        return super().options(tags) or {"position": USUAL_POSITION}

    def write(self, actor: Actor, move: str) -> Written:
        if actor != CHANCE:
            return super().write(actor, move)
        self.opening = chess.Board.from_chess960_pos(DRAWS[move])
        self.board = self.opening.copy()
        return Written("")
