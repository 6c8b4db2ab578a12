from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from games.bughouse.rules import Bughouse, View, board_number
from games.chess.pieces import sprites, tools
from games.chess.scene import EMBLEMS, SPELLINGS
from games.core.palette import Tool
from games.core.scene import Art, Artist, Scene
from games.crazyhouse.scene import CrazyhouseArtist

# Partners sit side by side, so each seat sees its own team at the bottom of both boards.
ANGLES = ((0, 180, 180, 0), (180, 0, 0, 180))


class BoardA(CrazyhouseArtist):
    prefix = "A:"
    light, dark, frame = "#e2e8ec", "#7f9db5", "#263a4b"


class BoardB(CrazyhouseArtist):
    prefix = "B:"
    light, dark, frame = "#f3e2d3", "#c2846b", "#52291c"


class BughouseArtist(Artist[Bughouse, View]):
    @cached_property
    def halves(self) -> list[CrazyhouseArtist]:
        return [BoardA(self.game.house), BoardB(self.game.house)]

    def art(self) -> Art:
        boards = [
            replace(half.board(), angles=ANGLES[n], seats=(2 * n, 2 * n + 1), label=f"Board {half.prefix[0]}")
            for n, half in enumerate(self.halves)
        ]
        return Art(boards, sprites(), EMBLEMS * 2, spellings=SPELLINGS)

    def tools(self) -> list[Tool]:
        return tools(has_one_board=False)

    def scene(self, view: View, moves: Sequence[str]) -> Scene:
        own = board_number(view["seat"] or 0)
        a, b = (
            half.scene(view["boards"][n], moves if n == own else ()) for n, half in enumerate(self.halves)
        )
        trays = [*a.trays, *b.trays]
        if view["seat"] is not None:
            partner = self.game.partner(view["seat"])
            trays[partner] = replace(trays[partner], note="Your partner")
        return replace(
            (a, b)[own],
            pieces={**a.pieces, **b.pieces},
            last=[*a.last, *b.last],
            under=[*a.under, *b.under],
            trays=trays,
            remarks={**a.remarks, **b.remarks},
        )
