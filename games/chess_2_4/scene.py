from collections.abc import Sequence

from games.chess_2_4.pieces import GLOW_CLOUD, GRID, LIBRARIAN, MAYOR, NAMES, PAWN, REVERSE_PAWN, piece_of
from games.chess_2_4.rules import UNDO, Chess24, View
from games.core import dice, svg
from games.core.layout import Layout
from games.core.palette import Tool
from games.core.scene import Art, Artist, Board, Item, Scene, Spot, Sprite, Tray, steps_of
from games.core.svg import Svg

LAYOUT = Layout(GRID, margin=18)
PAINTS = (("white", "#fffaf0", "#2b2135"), ("black", "#2b2135", "#f3e6cf"))  # name, body and detail, by seat
PAWN_SHAPE = "M-25 36Q-25 17-9 9V-4H-16V-11H-9A15 15 0 1 1 9-11H16V-4H9V9Q25 17 25 36Z"
# Each piece is an outline, and details drawn on it.
SHAPES = {
    PAWN: (PAWN_SHAPE, "M-17 29H17"),
    REVERSE_PAWN: (PAWN_SHAPE, "M-7 30V21A7 7 0 0 1 7 21V29M2 25 7 30 12 25M-7-22H7"),
    MAYOR: (
        "M-31 37Q-31 18-11 14A16 16 0 0 1-15-8H-28V-15H-18V-40H18V-15H28V-8H15A16 16 0 0 1 11 14"
        "Q31 18 31 37Z",
        "M-14-20H14M-8 4Q0-2 8 4M-15 21 10 33",
    ),
    LIBRARIAN: (
        "M0-19Q-17-32-37-26V26Q-17 20 0 33Q17 20 37 26V-26Q17-32 0-19Z",
        "M0-14V26M-29-14-9-9M-29-1-9 4M-29 11-9 16M29-14 9-9M29-1 9 4M29 11 9 16",
    ),
    GLOW_CLOUD: (
        "M-24 20A16 16 0 0 1-26-12A21 21 0 0 1 12-22A15 15 0 0 1 29-9A15 15 0 0 1 25 20Z",
        "M4-14-7 1H5L-4 14",
    ),
}
SPRITES = {piece_of(seat, kind): f"{PAINTS[seat][0]}-{kind}" for seat in (0, 1) for kind in SHAPES}


def figure(seat: int, kind: str) -> Svg:
    (outline, details), (_, body, detail) = SHAPES[kind], PAINTS[seat]
    glow = [svg.circle((0, 0), 44, fill="#ffe45c", opacity=0.65)] if kind == GLOW_CLOUD else []
    lines = [
        svg.path(outline, fill=body, stroke="#1c1524", stroke_width=2.5),
        svg.path(details, fill="none", stroke=detail, stroke_width=2.5),
    ]
    return svg.group(*glow, *lines, stroke_linejoin="round", stroke_linecap="round")


class Chess24Artist(Artist[Chess24, View]):
    def art(self) -> Art:
        sprites = {
            SPRITES[piece_of(seat, kind)]: Sprite(
                f"{PAINTS[seat][0]} {NAMES[kind]}", figure(seat, kind), seat
            )
            for seat in (0, 1)
            for kind in SHAPES
        }
        arrow = svg.path(
            "M-30-12H10A22 22 0 0 1 10 32H-16M-12-32-32-12-12 8",
            fill="none",
            stroke="#2b2135",
            stroke_width=11,
        )
        squares, coordinates = LAYOUT.chequers("#f8e3d2", "#d98f9b"), LAYOUT.coordinates("#f8e3d2", size=11)
        drawing = svg.join([LAYOUT.backdrop("#4b2a52"), squares, coordinates])
        board = Board(LAYOUT.width, LAYOUT.height, drawing, LAYOUT.spots(), angles=(0, 180))
        sprites |= dice.sprites() | {"undo-arrow": Sprite("arrow", arrow)}
        return Art([board], sprites, ("white-M", "black-M"), spellings=("", "{0}{1}"))

    def tools(self) -> list[Tool]:
        return [Tool(piece, sprite, is_single=piece.upper() == MAYOR) for piece, sprite in SPRITES.items()]

    def scene(self, view: View, moves: Sequence[str]) -> Scene:
        undo, die = Item("undo-arrow", 0, UNDO, "Undo my last move"), view["die"]
        rolled = [Item(f"die-{die}")] if die else []
        previews, badges = {}, []
        if view["undo"]:
            square, piece = view["undo"]
            previews[UNDO] = svg.sprite(LAYOUT.centres[square], SPRITES[piece], opacity=0.5)
        if die:
            x, y = LAYOUT.centres[view["last"][-1]]
            badges = [Spot(f"die:{x}:{y}", x + 33, y - 33, target="", scale=0.3)]
        return Scene(
            pieces=LAYOUT.pieces(view["rows"], SPRITES) | {spot.id: f"die-{die}" for spot in badges},
            spots=badges,
            last=view["last"],
            trays=[Tray([undo] if seat == view["turn"] else [undo, *rolled]) for seat in (0, 1)],
            steps=steps_of(((move,) if move == UNDO else (move[:2], move[2:]), move) for move in moves),
            prompts=["Pick a piece, then its square. Capture the Mayor to win."],
            previews=previews,
        )
