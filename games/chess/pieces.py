"""The piece drawings, by Colin M. L. Burnett, as python-chess ships them."""

import re

import chess
import chess.svg

from games.chess.rules import COLOURS
from games.core import svg
from games.core.palette import Tool
from games.core.scene import CELL, Sprite
from games.core.svg import Svg


def sprite_name(piece: chess.Piece) -> str:
    return f"{chess.COLOR_NAMES[piece.color]}-{chess.piece_name(piece.piece_type)}"


def drawing(piece: chess.Piece) -> Svg:
    markup = re.sub(r' (id|class)="[^"]*"', "", chess.svg.PIECES[piece.symbol()])
    # The content security policy forbids inline styles, so they become attributes.
    markup = re.sub(r'style="fill:(\S+); stroke:(\S+);"', r'fill="\1" stroke="\2"', markup)
    scale = CELL / chess.svg.SQUARE_SIZE
    return svg.group(Svg(markup), transform=f"translate({-CELL / 2} {-CELL / 2}) scale({scale:.3f})")


def sprites() -> dict[str, Sprite]:
    pieces = [chess.Piece(kind, colour) for colour in chess.COLORS for kind in chess.PIECE_TYPES]
    return {
        sprite_name(p): Sprite(sprite_name(p).replace("-", " "), drawing(p), COLOURS.index(p.color))
        for p in pieces
    }


def tools(has_one_board: bool = True) -> list[Tool]:
    pieces = [chess.Piece(kind, colour) for colour in COLOURS for kind in reversed(chess.PIECE_TYPES)]
    return [
        Tool(p.symbol(), sprite_name(p), is_single=has_one_board and p.piece_type == chess.KING)
        for p in pieces
    ]
