from games.chess.guide import HOW_TO_MOVE, ChessGuide
from games.core.guide import Tip

HOW_TO_DROP = Tip(
    "Instead of moving, you can drop a piece: tap it under the board, and then an empty square."
)


class CrazyhouseGuide(ChessGuide):
    def goal(self, seat: int) -> Tip:
        if self.game.options["check"]:
            return super().goal(seat)
        return Tip(
            "To win, capture the other king. There is no check, so mind your own.", self.enemy_king(seat)
        )

    def tips(self, seat: int) -> list[Tip]:
        return [
            HOW_TO_MOVE,
            Tip("Whatever you capture changes colour, and goes into your pocket."),
            HOW_TO_DROP,
        ]
