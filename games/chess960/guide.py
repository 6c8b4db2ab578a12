from games.chess.guide import HOW_TO_MOVE, ChessGuide
from games.core.guide import Tip


class Chess960Guide(ChessGuide):
    def enemy_king(self, seat: int) -> list[str]:
        return []  # chance may place him

    def tips(self, seat: int) -> list[Tip]:
        return [
            HOW_TO_MOVE,
            Tip("The back row is shuffled. To castle, move your king onto the rook: both end as in chess."),
        ]
