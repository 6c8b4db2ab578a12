from collections.abc import Container, Sequence

from games.core import dice, honeycomb, svg, tokens
from games.core.hexagon import Cell
from games.core.honeycomb import Honeycomb, towards
from games.core.palette import Tool
from games.core.scene import Art, Artist, Board, Scene, Spot, Tray, steps_of
from games.core.svg import Svg
from games.drunkards_walk.garden import GARDEN, INWARDS
from games.drunkards_walk.rules import NAMES, PAWNS, DrunkardsWalk, View, read

COMB = Honeycomb(GARDEN, margin=24)
HEDGE, LAWN, ARM, HOME, CHALK = "#24452f", "#dbe8c0", "#f8cd8f", "#f08c24", "#f3f7e4"
COMPASS = (146, 132)
HEART = "M0 26-24-1A14 14 0 1 1 0-15A14 14 0 1 1 24-1Z"


def compass() -> Svg:
    needles = (
        svg.line(COMPASS, towards(COMPASS, 60 * n, 60), stroke=CHALK, stroke_width=5) for n in range(6)
    )
    faces = (svg.sprite(towards(COMPASS, 60 * n, 96), dice.SPRITES[n + 1], 0.68) for n in range(6))
    return svg.join([*needles, svg.circle(COMPASS, 12, fill=CHALK), *faces])


def course(start: Cell, end: Cell) -> tuple[int, int]:
    """The face that stands for a move's direction, and its distance."""
    return next((n + 1, ray.index(end) + 1) for n, ray in enumerate(GARDEN.rays[start]) if end in ray)


class DrunkardsWalkArtist(Artist[DrunkardsWalk, View]):
    def art(self) -> Art:
        game = self.game
        fills = (
            dict.fromkeys(GARDEN.cells, LAWN) | dict.fromkeys(INWARDS, ARM) | dict.fromkeys(game.home, HOME)
        )
        about = dict.fromkeys(INWARDS, "on an arm") | dict.fromkeys(game.home, "home")
        marks = []
        for seat, (heart, petals) in enumerate(game.flowers):
            colour, side = tokens.COLOURS[seat], tokens.SIDES[seat]
            about |= dict.fromkeys(petals, f"{side}'s petal") | {heart: f"{side}'s heart"}
            x, y = COMB.centres[NAMES[heart]]
            edge = {"stroke": HEDGE, "stroke_opacity": "0.5", "stroke_width": "2"}
            marks += [
                svg.circle(COMB.centres[NAMES[p]], 44, fill=tokens.SHEENS[seat], opacity=0.7, **edge)
                for p in petals
            ]
            marks.append(svg.path(HEART, fill=colour, transform=f"translate({x:g} {y:g}) scale(1.3)", **edge))
        tiles = (honeycomb.tile(COMB.centres[NAMES[cell]], fill=fill) for cell, fill in fills.items())
        parts = [
            svg.rect(COMB.middle, COMB.width, COMB.height, rx=20, fill=HEDGE),
            svg.group(*tiles, stroke="#6f8f58", stroke_width=3),
            *marks,
            svg.text(COMB.middle, "Home", 30, fill="#4d2400", font_weight="bold"),
        ]
        spots = [
            Spot(name, x, y, shape="round", label=f"{name}, {about[cell]}" if cell in about else None)
            for cell, (name, (x, y)) in enumerate(COMB.centres.items())
        ]
        board = Board(COMB.width, COMB.height, svg.join(parts), spots, cover=compass())
        sprites = dice.sprites() | tokens.sprites(game.seats, "pawn", radius=36)
        return Art([board], sprites, tokens.NAMES[: game.seats], tokens.DEFINITIONS, ("", "{0}-{1}"))

    def tools(self) -> list[Tool]:
        return [Tool(tokens.LETTERS[seat], tokens.NAMES[seat]) for seat in range(self.game.seats)]

    def scene(self, view: View, moves: Sequence[str]) -> Scene:
        faces, walks = view["dice"], [read(move) for move in moves]
        pieces = {name: tokens.NAMES[seat] for seat, pawns in enumerate(view["pawns"]) for name in pawns}
        rolled = [
            Spot(f"die:{view['turns']}:{n}", COMB.width - 205 + 122 * n, 84, target="", scale=1.25)
            for n in range(len(faces))
        ]
        starts = {walk.start: NAMES[walk.start] for walk in walks}
        under = [svg.circle(towards(COMPASS, 60 * (face - 1), 96), 46, fill="#ffe234") for face in faces]
        under += [
            svg.circle(COMB.centres[name], 46, fill="none", stroke="#14532a", stroke_width=8)
            for name in starts.values()
        ]
        captions = {}
        for start, end in {walk[:2] for walk in walks if walk.petal}:
            captions[f"{NAMES[start]} {NAMES[end]}"] = (
                "That pawn's heart is occupied. Pick a petal to send it to."
            )
        return Scene(
            pieces=pieces | {spot.id: dice.SPRITES[face] for spot, face in zip(rolled, faces, strict=True)},
            spots=rolled,
            last=view["last"],
            under=[svg.join(under)],
            trays=[self._tray(view, seat) for seat in range(self.game.seats)],
            steps=steps_of((tuple(move.replace(">", "-").split("-")), move) for move in moves),
            prompts=[
                self._prompt(view, list(starts)),
                "Each target shows the die for its direction, and how far it is.",
            ],
            previews={
                name: self._targets(start, {w.end for w in walks if w.start == start}, pieces)
                for start, name in starts.items()
            },
            captions=dict(sorted(captions.items())),
        )

    def _prompt(self, view: View, starts: list[Cell]) -> str:
        rolled = f"You rolled {' and '.join(map(str, view['dice']))}"
        if starts == [self.game.flowers[view["turn"]].heart]:
            return f"{rolled}. The pawn on your heart must move."
        return f"{rolled}: one is the direction, the other the distance. Pick a ringed pawn."

    def _tray(self, view: View, seat: int) -> Tray:
        passed = [f"passed on {a}, {b}" for passer, (a, b) in view["passed"] if passer == seat]
        return Tray(note=" · ".join([f"{PAWNS - len(view['pawns'][seat])} home", *passed]))

    def _targets(self, start: Cell, ends: set[Cell], pawns: Container[str]) -> Svg:
        lines, labels = [], []
        for end in sorted(ends):
            (x, y), (face, distance) = COMB.centres[NAMES[end]], course(start, end)
            lines.append(
                svg.line(COMB.centres[NAMES[start]], (x, y), stroke="#14532a", stroke_width=7, opacity=0.6)
            )
            y, paint = (y - 52, "#a3160b") if NAMES[end] in pawns else (y, "#14532a")  # clear of its victim
            labels += [
                svg.rect((x, y), 100, 60, rx=14, fill=paint, stroke="#fff", stroke_width=3),
                svg.sprite((x - 20, y), dice.SPRITES[face], 0.58),
                svg.text((x + 27, y), str(distance), 38, fill="#fff", font_weight="bold"),
            ]
        return svg.join([*lines, *labels])
