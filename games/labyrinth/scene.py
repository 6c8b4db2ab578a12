from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from games.core import svg, tokens
from games.core.layout import Layout
from games.core.palette import Tool
from games.core.scene import CELL, Art, Artist, Board, Item, Scene, Spot, Sprite, Tray, steps_of
from games.core.svg import Point, Svg
from games.labyrinth.maze import GRID, SIZE, WALLS
from games.labyrinth.rules import STARTS, Labyrinth, View

LAYOUT = Layout(GRID, margin=48)
WAYS = {"h": "Horizontal", "v": "Vertical"}
TOOLS = [Item(f"wall-{way}", 0, way, f"{name} wall") for way, name in WAYS.items()]
# The two squares on one side of a wall and the two on the other, as steps from the square that names it
TOUCHED = {"h": ((0, 1), (SIZE, SIZE + 1)), "v": ((0, SIZE), (1, SIZE + 1))}


def centre_of(wall: str) -> Point:
    x, y = LAYOUT.centres[wall[:-1]]
    return x + CELL / 2, y - CELL / 2


def plank(centre: Point, way: str, length: float = 2 * CELL - 14, fill: str = "#f0c987") -> Svg:
    width, height = (length, 20) if way == "h" else (20, length)
    return svg.rect(centre, width, height, rx=5, fill=fill, stroke="#3d2610", stroke_width=3)


def finishing_line(start: str, seat: int) -> Svg:
    (x, y), (mid_x, mid_y), reach = LAYOUT.centres[start], LAYOUT.middle, SIZE * CELL / 2 + 5
    across, down = (mid_x - x) / (4 * CELL), (mid_y - y) / (4 * CELL)
    width, height = (12, SIZE * CELL - 14) if across else (SIZE * CELL - 14, 12)
    return svg.rect(
        (mid_x + across * reach, mid_y + down * reach), width, height, rx=6, fill=tokens.SHEENS[seat]
    )


class LabyrinthArtist(Artist[Labyrinth, View]):
    def art(self) -> Art:
        seats = self.game.seats
        floor = [
            svg.rect(centre, CELL - 16, CELL - 16, rx=8, fill="#6f5a4a") for centre in LAYOUT.centres.values()
        ]
        lines = [finishing_line(start, seat) for seat, start in enumerate(STARTS[seats])]
        drawing = svg.join([LAYOUT.backdrop("#2f231c"), *floor, *lines, LAYOUT.coordinates("#d9c7ae", 19)])
        centres = [
            Spot(wall, *centre_of(wall), label=f"{WAYS[wall[-1]]} wall at {wall[:-1]}", after=wall[-1])
            for wall in WALLS
        ]
        # Those at the sides play across the screen, so that "horizontal" means the same to everyone.
        angles = [180 if start == "e9" else 0 for start in STARTS[seats]]
        board = Board(LAYOUT.width, LAYOUT.height, drawing, [*LAYOUT.spots(), *centres], angles)
        walls = {f"wall-{way}": Sprite("wall", plank((0, 0), way, 92, "#b9792f")) for way in WAYS}
        sprites = tokens.sprites(seats, "pawn", radius=35) | walls
        return Art([board], sprites, tokens.NAMES[:seats], tokens.DEFINITIONS, ("{0}", "{1}"))

    def tools(self) -> list[Tool]:
        pawns = [
            Tool(tokens.LETTERS[seat], tokens.NAMES[seat], spots=GRID.names, is_single=True)
            for seat in range(self.game.seats)
        ]
        walls = {way: {wall: f"built-{way}" for wall in WALLS if wall.endswith(way)} for way in WAYS}
        return pawns + [
            Tool(way, f"wall-{way}", f"{name.lower()} wall", list(walls[way]), walls[way])
            for way, name in WAYS.items()
        ]

    def editor_art(self) -> Art:
        art = self.art()
        built = {f"built-{way}": Sprite("wall", plank((0, 0), way, fill="#e2b877")) for way in WAYS}
        return replace(art, sprites={**art.sprites, **built})

    def scene(self, view: View, moves: Sequence[str]) -> Scene:
        walls = [
            plank(centre_of(w), w[-1], fill="#ffe14d" if w in view["last"] else "#e2b877")
            for w in view["walls"]
        ]
        targets = [LAYOUT.centres[move] for move in moves if move not in WALLS]
        glow = [
            svg.rect(at, CELL - 20, CELL - 20, rx=8, fill="#69b578", stroke="#d8f5d0", stroke_width=4)
            for at in targets
        ]
        beside = defaultdict(list)
        for wall in view["walls"]:
            for offsets, side in zip(
                TOUCHED[wall[-1]], ("north", "south") if wall[-1] == "h" else ("east", "west"), strict=True
            ):
                for offset in offsets:
                    beside[GRID.names[GRID.by_name[wall[:-1]] + offset]].append(side)
        return Scene(
            pieces={pawn: tokens.NAMES[seat] for seat, pawn in enumerate(view["pawns"])},
            last=[name for name in view["last"] if name not in WALLS],
            over=[svg.join(walls)],
            trays=[Tray(TOOLS, f"{stock} wall{'s' * (stock != 1)}") for stock in view["stocks"]],
            steps=steps_of(((move[-1], move) if move in WALLS else (move,), move) for move in moves),
            prompts=["Step to a green square, or pick a wall.", "Pick the centre of the wall."],
            previews={"": svg.join(glow)}
            | {f"{m[-1]} {m}": plank(centre_of(m), m[-1], fill="#9be3a8") for m in moves if m in WALLS},
            remarks={name: f"wall to the {' and '.join(sides)}" for name, sides in beside.items()},
        )
