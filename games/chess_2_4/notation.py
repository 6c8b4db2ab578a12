"""FEN, with the moves that can be undone in place of castling rights, and no move number."""

import re

from games.chess_2_4.pieces import GRID, NAMES
from games.core.notation import TURN, Arrangement, Notation, read_rows, side_to_move, write_rows
from games.core.options import Number, Text

LONGEST_PEACE = 100
LETTERS = "".join(NAMES) + "".join(NAMES).lower()
TURNS = {"w": "white", "b": "black"}


class Fen24(Notation):
    details = (
        side_to_move(("White", "Black")),
        Text("undo", "Moves that can be undone", "Each with its piece, such as: Pa1a2, mb4b3", max_length=20),
        Text("passed", "En passant square", max_length=2),
        Number("peace", "Turns since a capture", range(LONGEST_PEACE + 1), 0),
    )

    def read(self, text: str) -> Arrangement:
        board, *rest = text.split() or [""]
        rows, usual = read_rows(board, [GRID.cols] * GRID.rows, LETTERS), ["w", "-", "-", "0"]
        fields = re.fullmatch(
            r"([wb]) (\S{1,20}) (\S{1,2}) (100|[0-9]{1,2})", " ".join(rest + usual[len(rest) :])
        )
        if not fields:
            raise ValueError(
                "after the pieces come w or b, the moves that can be undone, the en passant square, "
                "and the turns since a capture, as in: b Pa1a3 a2 1"
            )
        turn, undo, passed, peace = (None if field == "-" else field for field in fields.groups())
        return Arrangement.of_cells(
            GRID.names,
            GRID.from_rows(rows),
            turn=TURNS[str(turn)],
            undo=undo,
            passed=passed,
            peace=int(str(peace)),
        )

    def write(self, arrangement: Arrangement) -> str:
        details = arrangement.details
        undo, passed = ("".join((details.get(name) or "").split()) or "-" for name in ("undo", "passed"))
        rows = write_rows(GRID.to_rows(arrangement.cells(GRID.names)))
        return f"{rows} {details[TURN][0]} {undo} {passed} {details['peace']}"
