from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from games.core import svg, tokens
from games.core.layout import Layout
from games.core.palette import Tool
from games.core.scene import CELL, Art, Artist, Board, Scene, Spot, Sprite, Tray
from games.core.svg import Point
from games.dots_and_boxes.rules import LINE, DotsAndBoxes, View

PENCIL = "#35302b"
STROKES = {"across": ((-50, 0), (50, 0)), "upright": ((0, -50), (0, 50))}


def stroke_of(line: str) -> str:
    return "upright" if line[0] == line.split("-")[1][0] else "across"


class DotsAndBoxesArtist(Artist[DotsAndBoxes, View]):
    @cached_property
    def layout(self) -> Layout:
        """A cell for each dot."""
        return Layout(self.game.paper.dots)

    def ends(self, line: str) -> list[Point]:
        return [self.layout.centres[dot] for dot in line.split("-")]

    def art(self) -> Art:
        layout, paper, seats = self.layout, self.game.paper, self.game.seats
        sprites = {
            name: Sprite("drawn", svg.line(*ends, stroke=PENCIL, stroke_width=9))
            for name, ends in STROKES.items()
        }
        for seat in range(seats):
            wash = svg.rect((0, 0), CELL - 16, CELL - 16, rx=8, fill=tokens.COLOURS[seat], opacity=0.85)
            sprites[f"box-{seat}"] = Sprite(
                f"{tokens.NAMES[seat]} box", svg.join([wash, tokens.symbol(seat)]), tint=tokens.COLOURS[seat]
            )
        # The diamonds round the lines cover the whole paper, so any tap finds the nearest line.
        spots = [
            Spot(line, (x + u) / 2, (y + v) / 2, shape="diamond")
            for line in paper.lines
            for (x, y), (u, v) in [self.ends(line)]
        ]
        spots += [
            Spot(box, x + CELL / 2, y - CELL / 2, target="")
            for box in paper.boxes
            for x, y in [layout.centres[box]]
        ]
        guides = [svg.line(*self.ends(line), stroke="#cfdde6", stroke_width=3) for line in paper.lines]
        names = [
            ((layout.point(col, 0)[0], layout.height - 22), file) for col, file in enumerate(paper.dots.files)
        ]
        names += [((20, layout.point(0, row)[1]), str(row + 1)) for row in range(paper.dots.rows)]
        sheet = [
            layout.backdrop("#fdfaf0"),
            *guides,
            *(svg.text(at, name, 19, fill="#6b6459") for at, name in names),
        ]
        dots = svg.join(svg.circle(centre, 9, fill=PENCIL) for centre in layout.centres.values())
        board = Board(layout.width, layout.height, svg.join(sheet), spots, cover=dots)
        return Art([board], sprites, [f"box-{seat}" for seat in range(seats)], spellings=("{0}",))

    def tools(self) -> list[Tool]:
        lines, boxes = list(self.game.paper.lines), list(self.game.paper.boxes)
        return [
            Tool(LINE, "across", "line", lines, {line: stroke_of(line) for line in lines}),
            *(Tool(tokens.LETTERS[seat], f"box-{seat}", spots=boxes) for seat in range(self.game.seats)),
        ]

    def scene(self, view: View, moves: Sequence[str]) -> Scene:
        scores, last = Counter(view["boxes"].values()), view["last"]
        lines = {line: stroke_of(line) for line in view["lines"]}
        again = last is not None and last[1] == view["turn"]
        colour = tokens.COLOURS[view["turn"]]
        return Scene(
            pieces=lines | {box: f"box-{seat}" for box, seat in view["boxes"].items()},
            over=[svg.line(*self.ends(last[0]), stroke=tokens.COLOURS[last[1]], stroke_width=15)]
            if last
            else [],
            trays=[
                Tray(note=f"{scores[seat]} box{'es' * (scores[seat] != 1)}")
                for seat in range(self.game.seats)
            ],
            steps={move: move for move in moves},
            prompts=["You closed a box, so go again." if again else "Tap between two dots to draw a line."],
            previews={move: svg.line(*self.ends(move), stroke=colour, stroke_width=15) for move in moves},
            remarks={last[0]: "last move"} if last else {},
        )
