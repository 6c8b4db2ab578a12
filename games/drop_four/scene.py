from collections.abc import Sequence

from games.core import svg
from games.core.layout import Layout
from games.core.palette import Tool
from games.core.scene import CELL, Art, Artist, Board, Scene, Spot, Sprite
from games.drop_four.rules import COLUMNS, DISCS, EMPTY, GRID, DropFour, View

LAYOUT = Layout(GRID, margin=30)
HOLE = 41
EMBLEMS = ("red-disc", "yellow-disc")
TINTS = ("#c4342a", "#eeb520")
SPRITES = dict(zip(DISCS, EMBLEMS, strict=True))
RING = svg.circle((0, 0), 22, fill="none", stroke="#8f2119", stroke_width=7)
DIAMOND = svg.path("M0-24 22 0 0 24-22 0Z", fill="#c28a10", stroke="#c28a10", stroke_linejoin="round")

# Drawn once, because this is on the path of every move.
LAST_MARKS = {
    name: svg.circle(centre, HOLE + 2, fill="none", stroke="#fff", stroke_width=6)
    for name, centre in LAYOUT.centres.items()
}
GHOSTS = [
    [svg.sprite(centre, emblem, opacity=0.5) for centre in LAYOUT.centres.values()] for emblem in EMBLEMS
]


class DropFourArtist(Artist[DropFour, View]):
    def art(self) -> Art:
        holes = "".join(
            f"M{x - HOLE:g} {y:g}a{HOLE} {HOLE} 0 1 0 {2 * HOLE} 0a{HOLE} {HOLE} 0 1 0 {-2 * HOLE} 0"
            for x, y in LAYOUT.centres.values()
        )
        w, h = LAYOUT.width, LAYOUT.height
        outline = f"M16 0H{w - 16}q16 0 16 16V{h - 16}q0 16-16 16H16q-16 0-16-16V16Q0 0 16 0Z"
        frame = [
            svg.path(outline + holes, fill="url(#drop-four-frame)", fill_rule="evenodd"),
            svg.path(holes, fill="none", stroke="#17365f", stroke_width=4),
            *(
                svg.text((LAYOUT.centres[f"{file}1"][0], h - 20), file, 22, fill="#d5e4f7")
                for file in COLUMNS
            ),
        ]
        spots = [Spot(name, x, y, shape="round", target=name[0]) for name, (x, y) in LAYOUT.centres.items()]
        board = Board(w, h, LAYOUT.backdrop("#12233d"), spots, cover=svg.join(frame))
        looks = zip(EMBLEMS, ("red disc", "yellow disc"), (RING, DIAMOND), TINTS, strict=True)
        sprites = {
            emblem: Sprite(
                label, svg.join([svg.circle((0, 0), 44, fill=f"url(#drop-four-{emblem})"), mark]), tint=tint
            )
            for emblem, label, mark, tint in looks
        }
        definitions = [
            svg.gradient("drop-four-frame", "#3470bd", "#24528f"),
            svg.gradient("drop-four-red-disc", "#f2705f", "#c4342a", radial=True),
            svg.gradient("drop-four-yellow-disc", "#ffe585", "#eeb520", radial=True),
        ]
        return Art([board], sprites, EMBLEMS, svg.join(definitions), spellings=("{0}",))

    def tools(self) -> list[Tool]:
        return [Tool(piece, sprite) for piece, sprite in SPRITES.items()]

    def scene(self, view: View, moves: Sequence[str]) -> Scene:
        cells, last = GRID.from_rows(view["rows"]), view["last"]
        landings = {file: next(s for s in COLUMNS[file] if cells[s] == EMPTY) for file in moves}
        marks = [LAST_MARKS[last]] if last else []
        if view["line"]:
            ends = LAYOUT.centres[view["line"][0]], LAYOUT.centres[view["line"][-1]]
            marks.append(svg.line(*ends, stroke="#fff", stroke_width=14, opacity=0.9))
        return Scene(
            pieces=LAYOUT.pieces(view["rows"], SPRITES),
            last=[last] if last else [],
            trail=[(LAYOUT.centres[last][0], -CELL / 2)] if last else [],
            over=[svg.join(marks)],
            steps={file: file for file in moves},
            prompts=["Pick a column."],
            previews={file: GHOSTS[view["turn"]][square] for file, square in landings.items()},
        )
