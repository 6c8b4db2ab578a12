from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

from games.black_path.rules import DOWN, LETTERS, TILES, BlackPath, View, follow
from games.core import svg, tokens
from games.core.grid import Direction, Square, put
from games.core.layout import Layout
from games.core.palette import Tool
from games.core.scene import CELL, Art, Artist, Board, Item, Scene, Sprite, Tray
from games.core.svg import Svg

INK, DANGER, GO = "#17130f", "#c22e1c", "#1f7a3a"
SPRITES = {tile: f"tile-{name}" for name, tile in TILES.items()}
TRACKS = {
    "cross": "M0-50V50M-50 0H50",
    "slash": "M0-50A50 50 0 0 1-50 0M0 50A50 50 0 0 1 50 0",
    "backslash": "M0-50A50 50 0 0 0 50 0M0 50A50 50 0 0 0-50 0",
}
SIDES = {(0, -1): "above", (0, 1): "below", (1, 0): "the left", (-1, 0): "the right"}
TRAY = Tray([Item(SPRITES[tile], 0, name, name.title()) for name, tile in TILES.items()])

Steps = Sequence[tuple[Square | None, Direction]]


class BlackPathArtist(Artist[BlackPath, View]):
    @cached_property
    def layout(self) -> Layout:
        return Layout(self.game.grid, margin=45)

    def art(self) -> Art:
        layout, face = self.layout, svg.rect((0, 0), 97, 97, rx=7, fill="#fbf3df", stroke="#b9a680")
        sprites = {
            f"tile-{name}": Sprite(
                name, svg.join([face, svg.path(track, fill="none", stroke="#a58f63", stroke_width=9)])
            )
            for name, track in TRACKS.items()
        }
        ground = [
            layout.backdrop("#b3552f"),
            layout.chequers("#dfc9a0", "#d7bf92"),
            layout.coordinates("#fff1dc"),
        ]
        board = Board(layout.width, layout.height, svg.join(ground), layout.spots())
        return Art(
            [board], sprites | tokens.sprites(2, "token"), tokens.NAMES[:2], tokens.DEFINITIONS, ("{0}",)
        )

    def trace(self, steps: Steps, colour: str, lead_in: float = 0) -> Svg:
        """The path through these squares as one line, with an arrowhead where it ends."""
        first, (across, up) = steps[0]
        x, y = self.layout.point(*self.game.grid.place(first or 0))
        x, y = x - across * CELL / 2, y + up * CELL / 2
        outline = f"M{x:g} {y - lead_in:g}V{y:g}"
        for (_, (in_x, in_y)), (_, (across, up)) in pairwise(steps):
            x, y = x + (in_x + across) * CELL / 2, y - (in_y + up) * CELL / 2
            bend = in_x * up - in_y * across
            outline += f"A50 50 0 0 {int(bend < 0)} {x:g} {y:g}" if bend else f"L{x:g} {y:g}"
        tip = f"matrix({across} {-up} {up} {across} {x:g} {y:g})"
        line = svg.path(outline, fill="none", stroke=colour, stroke_width=17)
        return svg.join([line, svg.path("M-1-8.5H10V-24L42 0 10 24V8.5H-1Z", fill=colour, transform=tip)])

    def tools(self) -> list[Tool]:
        return [Tool(LETTERS[tile], sprite) for tile, sprite in SPRITES.items()]

    def scene(self, view: View, moves: Sequence[str]) -> Scene:
        grid, layout = self.game.grid, self.layout
        cells = grid.from_rows(view["rows"])
        path = list(follow(grid, cells, self.game.entrance, DOWN))
        end, heading = path[-1]
        under, previews, remarks = [], {}, {}
        if end is not None:
            centre = layout.centres[grid.names[end]]
            under = [svg.rect(centre, CELL - 6, CELL - 6, rx=7, fill="#fff", opacity=0.55)]
            remarks[grid.names[end]] = f"next square, entered from {SIDES[heading]}"
            for move in moves:
                onward = list(follow(grid, put(cells, end, TILES[move]), end, heading))
                line = self.trace(onward, DANGER if onward[-1][0] is None else GO)
                previews[move] = svg.join([svg.sprite(centre, SPRITES[TILES[move]]), line])
        return Scene(
            pieces=layout.pieces(view["rows"], SPRITES),
            last=[view["last"]] if view["last"] else [],
            under=under,
            over=[svg.join([*self.ring(view["last"]), self.trace(path, INK, lead_in=layout.margin)])],
            trays=[TRAY, TRAY],
            steps={move: move for move in moves},
            prompts=["Pick a tile for the arrow's square. Hold it for a preview, and slide off to cancel."],
            previews=previews,
            remarks=remarks,
        )

    def ring(self, name: str | None) -> list[Svg]:
        centres = [self.layout.centres[name]] if name else []
        return [
            svg.rect(at, CELL - 8, CELL - 8, rx=7, fill="none", stroke="#e0a41c", stroke_width=7)
            for at in centres
        ]
