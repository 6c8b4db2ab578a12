"""BPGN: the letter after a move's number names its seat, as in "12b."."""

from typing import Any

from games.chess.scoresheet import tidy
from games.core.game import Actor, IllegalMove
from games.core.scoresheet import Scoresheet, Tags
from games.crazyhouse.scoresheet import NO_CHECK, has_check

LETTERS = ("A", "a", "B", "b")


class BughouseSheet(Scoresheet):
    variants = ("Bughouse", "Bug", "Bughouse Chess", "Tandem")
    players = ("WhiteA", "BlackA", "WhiteB", "BlackB")
    suffix = "bpgn"
    has_bare_clocks = True
    has_piece_letters = True

    @classmethod
    def recognises(cls, tags: Tags) -> bool:
        return any(name in tags for name in cls.players)

    @classmethod
    def options(cls, tags: Tags) -> dict[str, Any]:
        return {"check": has_check(tags)} | super().options(tags)

    def tags(self) -> dict[str, str]:
        return super().tags() | ({} if self.game.options["check"] else NO_CHECK)

    def mover(self, number: str) -> Actor:
        if (letter := number.strip("0123456789. ")) not in LETTERS:
            raise IllegalMove("In BPGN, each move has a number that names its seat, such as 12A. or 12b.")
        self.game.check_turn(self.game.reopened(self.state), seat := LETTERS.index(letter))
        return seat

    def number(self, seat: int) -> tuple[str, bool]:
        return f"{self.turns[seat] + 1}{LETTERS[seat]}.", True

    def read(self, text: str, number: str) -> tuple[Actor, str]:
        return super().read(tidy(text), number)
