from collections.abc import Sequence
from math import cos, radians, sin, sqrt

from games.chinese_checkers.rules import ChineseCheckers, View
from games.chinese_checkers.star import NAMES, PLACES, RAYS, opposite
from games.core import svg, tokens
from games.core.palette import Tool
from games.core.scene import CELL, Art, Artist, Board, Scene, Spot, steps_of

ROW = CELL * sqrt(3) / 2
RADIUS = 8 * ROW + 88
WIDTH, HEIGHT = round(sqrt(3) * RADIUS), round(2 * RADIUS)
CENTRES = {
    name: (WIDTH / 2 + x * CELL / 2, round(HEIGHT / 2 - y * ROW, 1))
    for name, (x, y) in zip(NAMES, PLACES, strict=True)
}


class ChineseCheckersArtist(Artist[ChineseCheckers, View]):
    def art(self) -> Art:
        homes, seats = self.game.homes, self.game.seats
        # A hexagon looks the same from every seat.
        corners = (radians(30 + 60 * n) for n in range(6))
        outline = " ".join(
            f"{WIDTH / 2 + (RADIUS - 12) * cos(a):.1f},{HEIGHT / 2 + (RADIUS - 12) * sin(a):.1f}"
            for a in corners
        )
        parts = [
            svg.tag(
                "polygon",
                points=outline,
                fill="#e3c08a",
                stroke="#7a4a22",
                stroke_width=18,
                stroke_linejoin="round",
            )
        ]
        for seat, home in enumerate(homes):
            goal = (CENTRES[NAMES[hole]] for hole in RAYS[opposite(home)])
            parts.append(
                svg.group(*(svg.circle(at, 58) for at in goal), fill=tokens.COLOURS[seat], opacity=0.4)
            )
        parts += [
            svg.circle(centre, 21, fill="#6b4420", stroke="#f6e0b8", stroke_width=3)
            for centre in CENTRES.values()
        ]
        spots = [Spot(name, x, y, shape="round") for name, (x, y) in CENTRES.items()]
        board = Board(WIDTH, HEIGHT, svg.join(parts), spots, angles=[-60 * home % 360 for home in homes])
        sprites = tokens.sprites(seats, "marble", radius=42)
        return Art([board], sprites, tokens.NAMES[:seats], tokens.DEFINITIONS, ("", "{0}-{1}"))

    def tools(self) -> list[Tool]:
        return [Tool(tokens.LETTERS[seat], tokens.NAMES[seat]) for seat in range(self.game.seats)]

    def scene(self, view: View, moves: Sequence[str]) -> Scene:
        last = view["last"]
        way = [CENTRES[name] for name in last]
        return Scene(
            pieces={name: tokens.NAMES[seat] for name, seat in view["marbles"].items()},
            last=last[:1] + last[-1:],
            trail=way[1:-1],
            under=[svg.line(*way, stroke="#fff7d6", stroke_width=14, stroke_linejoin="round")] if way else [],
            steps=steps_of((tuple(move.split("-")), move) for move in moves),
            prompts=["Pick a marble.", "Pick the hole where it ends. It finds its own way there."],
        )
