import re
from typing import Any

from chess.variant import CrazyhouseBoard

from games.chess.rules import Chess
from games.chess.scoresheet import ChessSheet
from games.core.game import Actor, IllegalMove
from games.core.scoresheet import Tags

NO_CHECK = {"KingCapture": "1"}  # a file without this tag follows the common online rules
EMPTY_POCKETS = re.compile(r"(?<=\S) ?\[(?:-{1,2}| ?)\]|/-(?=\s)")  # as XBoard and others write them


def has_check(tags: Tags) -> bool:
    return not NO_CHECK.items() <= tags.items()


class CrazyhouseSheet(ChessSheet):
    variants = ("Crazyhouse", "ZH")
    board_type = CrazyhouseBoard

    def __init__(self, game: Chess) -> None:
        super().__init__(game)
        self.has_check = bool(game.options["check"])

    @classmethod
    def options(cls, tags: Tags) -> dict[str, Any]:
        fen = EMPTY_POCKETS.sub("[]", tags.get("FEN", ""))
        return {"check": has_check(tags)} | super().options({**tags, "FEN": fen})

    def tags(self) -> dict[str, str]:
        return super().tags() | ({} if self.game.options["check"] else NO_CHECK)

    def read(self, text: str, number: str) -> tuple[Actor, str]:
        if self.board.king(self.board.turn) is None:
            raise IllegalMove("The game is over.")
        return super().read(text, number)
