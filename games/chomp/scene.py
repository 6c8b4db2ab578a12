from collections.abc import Sequence
from functools import cached_property

from games.chomp.rules import CHOCOLATE, Chomp, View, squares
from games.core import svg, tokens
from games.core.layout import Layout
from games.core.palette import Tool
from games.core.scene import CELL, Art, Artist, Board, Scene, Sprite
from games.core.svg import Svg

SKULL = "M-19 6A22 22 0 1 1 19 6L12 11V22H-12V11Z"
EYES = "M-15-5a6 6 0 1 0 12 0a6 6 0 1 0-12 0M3-5a6 6 0 1 0 12 0a6 6 0 1 0-12 0"
FACE = EYES + "M0 2 4 9H-4ZM-6 14h3v8h-3ZM3 14h3v8H3Z"


def chocolate(shadow: str, light: str, top: str) -> Svg:
    bevel = svg.path("M-46 46V-46H46L32-32H-32V32Z", fill=light)
    return svg.join(
        [svg.rect((0, 0), CELL, CELL, fill=shadow), bevel, svg.rect((0, 0), 66, 66, rx=4, fill=top)]
    )


class ChompArtist(Artist[Chomp, View]):
    @cached_property
    def layout(self) -> Layout:
        return Layout(self.game.grid, margin=40)

    def art(self) -> Art:
        layout = self.layout
        poison = [
            chocolate("#233d14", "#6b9c37", "#47741f"),
            svg.path(SKULL, fill="#f4ffd9"),
            svg.path(FACE, fill="#233d14"),
        ]
        sprites = {
            "chocolate": Sprite("chocolate", chocolate("#3d2010", "#8a5530", "#663a1d")),
            "poison": Sprite("poison", svg.join(poison)),
        }
        foil = svg.rect(layout.middle, layout.width - 70, layout.height - 70, rx=6, fill="url(#chomp-foil)")
        wrapper = svg.join([layout.backdrop("#8e1f3a"), foil, layout.coordinates("#ffdfe6", 20)])
        shine = svg.gradient("chomp-foil", "#f1f0ee", "#cfcfd2", "#ebeae9", "#c4c5ca")
        board = Board(layout.width, layout.height, wrapper, layout.spots())
        definitions = svg.join([shine, tokens.DEFINITIONS])
        return Art([board], sprites | tokens.sprites(2, "token"), tokens.NAMES[:2], definitions, ("{0}",))

    def bite(self, lengths: Sequence[int], move: str) -> Svg:
        """Fades all that the move would eat."""
        col, row = self.game.grid.place(self.game.grid.by_name[move])
        eaten = [
            (self.layout.point(col - 0.5, r + 0.5), n - col)
            for r, n in enumerate(lengths[: row + 1])
            if n > col
        ]
        outline = "".join(f"M{x:g} {y:g}h{count * CELL}v{CELL}H{x:g}Z" for (x, y), count in eaten)
        return svg.path(outline, fill="#e8402a" if move == self.game.poison else "#f3f1ec", opacity=0.62)

    def tools(self) -> list[Tool]:
        return [Tool(CHOCOLATE, "chocolate", looks={self.game.poison: "poison"})]

    def scene(self, view: View, moves: Sequence[str]) -> Scene:
        left = squares(self.game.grid, view["lengths"])
        pieces = {name: "poison" if name == self.game.poison else "chocolate" for name in left}
        return Scene(
            pieces=pieces,
            last=[name for name in squares(self.game.grid, view["before"]) if name not in pieces],
            steps={move: move for move in moves},
            prompts=["Pick a square to bite from. Hold it for a preview, and slide off the bar to cancel."],
            previews={move: self.bite(view["lengths"], move) for move in moves},
        )
