from collections.abc import Sequence

from games.amazons.rules import BURNT, GRID, QUEENS, Amazons, View
from games.core import svg
from games.core.layout import Layout
from games.core.palette import Tool
from games.core.scene import Art, Artist, Board, Scene, Sprite, steps_of
from games.core.svg import Svg

LAYOUT = Layout(GRID, margin=36)
EMBLEMS = ("white-amazon", "black-amazon")
SPRITES = dict(zip(QUEENS, EMBLEMS, strict=True)) | {BURNT: "fire"}
BOW = "M-19-19Q22-28 19 19M-19-19 19 19M-18 18 22-22M10-23H23V-10"
FLAME = "M0 31C-25 31-29 6-15-9C-14-1-10 2-7 3C-10-12-4-25 7-33C6-17 24-10 24 9C24 22 14 31 0 31Z"


def amazon(body: str, detail: str, outline: str) -> Svg:
    shield = svg.path(outline, fill=body, stroke="#1d1712", stroke_width=3, stroke_linejoin="round")
    bow = svg.path(BOW, fill="none", stroke=detail, stroke_width=5, stroke_linecap="round")
    return svg.join([svg.path(outline, transform="translate(2 5)", opacity=0.3), shield, bow])


class AmazonsArtist(Artist[Amazons, View]):
    def art(self) -> Art:
        fire = [
            svg.rect((0, 0), 92, 92, rx=14, fill="#3b2a22"),
            svg.path(FLAME, fill="#d9601f"),
            svg.path(FLAME, fill="#f7c14b", transform="translate(0 14) scale(0.5)"),
        ]
        disc, octagon = (
            "M-42 0a42 42 0 1 0 84 0a42 42 0 1 0-84 0",
            "M-18-42H18L42-18V18L18 42H-18L-42 18V-18Z",
        )
        sprites = {
            "white-amazon": Sprite("white amazon", amazon("#fffaf0", "#9c3c16", disc), 0),
            "black-amazon": Sprite("black amazon", amazon("#16304a", "#f1d9a2", octagon), 1),
            "fire": Sprite("burnt", svg.join(fire)),
        }
        ground = [
            LAYOUT.backdrop("#5d4a2a"),
            LAYOUT.chequers("#e9dcb0", "#c3b57c"),
            LAYOUT.coordinates("#f1e6c0", 22),
        ]
        board = Board(LAYOUT.width, LAYOUT.height, svg.join(ground), LAYOUT.spots(), angles=(0, 180))
        return Art([board], sprites, EMBLEMS, spellings=("", "{0}-{1}/{0}", "{0}-{1}/{2}"))

    def tools(self) -> list[Tool]:
        return [Tool(piece, sprite) for piece, sprite in SPRITES.items()]

    def scene(self, view: View, moves: Sequence[str]) -> Scene:
        last = view["last"]
        flight = [LAYOUT.centres[name] for name in last[1:]]
        return Scene(
            pieces=LAYOUT.pieces(view["rows"], SPRITES),
            last=last,
            trail=flight[:1],
            under=[svg.line(*flight, stroke="#b8480f", stroke_width=7, stroke_dasharray="2 16")]
            if last
            else [],
            steps=steps_of((tuple(move.replace("/", "-").split("-")), move) for move in moves),
            prompts=["Pick an amazon.", "Pick her new square.", "Now shoot the arrow."],
        )
