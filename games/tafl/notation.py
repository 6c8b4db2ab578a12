"""OpenTafl's position record, which begins with rank 1, and the side to move: "/3t3/…/3t3/ attackers"."""

from games.core.grid import Grid
from games.core.notation import Arrangement, InRows, side_to_move
from games.tafl.rule_sets import ATTACKER, KING, VIKING

SIDES = ("Attackers", "Vikings")
LETTERS = {ATTACKER: "t", VIKING: "T", KING: "K"}
AS_LETTERS = str.maketrans(LETTERS)
AS_CELLS = str.maketrans({letter: piece for piece, letter in LETTERS.items()})


class PositionRecord(InRows):
    def __init__(self, grid: Grid, first: int) -> None:
        super().__init__(grid.names_in_rows[::-1], "".join(LETTERS.values()), side_to_move(SIDES, first))

    def write_pieces(self, arrangement: Arrangement) -> str:
        return f"/{super().write_pieces(arrangement)}/"
