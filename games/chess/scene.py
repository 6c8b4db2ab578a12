from collections.abc import Iterator, Sequence

import chess

from games.chess.pieces import sprite_name, sprites
from games.chess.rules import COLOURS, Chess, View
from games.core import svg
from games.core.grid import grid_of
from games.core.layout import Layout
from games.core.scene import CELL, Art, Artist, Board, Button, Guide, Item, Scene, Taps, Tray, steps_of

LAYOUT = Layout(grid_of(8, 8), margin=26)
POINTS = {chess.QUEEN: 9, chess.ROOK: 5, chess.BISHOP: 3, chess.KNIGHT: 3, chess.PAWN: 1}
FULL_SET = chess.Board()


def routes(board: chess.Board, move: chess.Move) -> Iterator[Taps]:
    start, end = chess.square_name(move.from_square), chess.square_name(move.to_square)
    yield (start, end, chess.piece_name(move.promotion)) if move.promotion else (start, end)
    if board.is_castling(move):
        yield start, ("h" if board.is_kingside_castling(move) else "a") + start[1]


def captures(board: chess.Board, colour: chess.Color) -> Tray:
    """The enemy pieces that are gone, and the lead in points."""
    items, lead = [], 0
    for kind, points in POINTS.items():
        left = len(board.pieces(kind, not colour))
        lead += points * (len(board.pieces(kind, colour)) - left)
        if (gone := len(FULL_SET.pieces(kind, not colour)) - left) > 0:
            items.append(Item(sprite_name(chess.Piece(kind, not colour)), gone))
    return Tray(items, f"+{lead}" if lead > 0 else "")


class ChessArtist(Artist[Chess, View]):
    def art(self) -> Art:
        squares = [
            svg.rect(centre, CELL, CELL, fill="#f0dcb8" if sum(LAYOUT.grid.place(square)) % 2 else "#b58863")
            for square, centre in enumerate(LAYOUT.centres.values())
        ]
        drawing = svg.join([LAYOUT.backdrop("#4f3320"), *squares, LAYOUT.coordinates("#f0dcb8", size=17)])
        board = Board(LAYOUT.width, LAYOUT.height, drawing, LAYOUT.spots(), angles=(0, 180))
        return Art([board], sprites(), ("white-king", "black-king"), spellings=("", "{0}{1}"))

    def scene(self, view: View, moves: Sequence[str]) -> Scene:
        board, last = chess.Board(view["fen"]), view["last"]
        guides = {"": Guide("Pick a piece, then its square.")}
        warning = svg.NOTHING
        if board.is_check() and (king := board.king(board.turn)) is not None:
            warning = svg.circle(LAYOUT.centres[chess.square_name(king)], 47, fill="#e02b1d", opacity=0.7)
            guides[""] = Guide("You are in check.")
        buttons = {}
        legal = [chess.Move.from_uci(move) for move in moves]
        for move in legal:
            if move.promotion:
                name = chess.piece_name(move.promotion)
                buttons[name] = Button(name.title(), sprite_name(chess.Piece(move.promotion, board.turn)))
                guides[f"{move.uci()[:2]} {move.uci()[2:4]}"] = Guide("What does the pawn become?")
        return Scene(
            pieces={chess.square_name(square): sprite_name(p) for square, p in board.piece_map().items()},
            last=[last[:2], last[2:4]] if last else [],
            under=[warning],
            trays=[captures(board, colour) for colour in COLOURS],
            steps=steps_of((taps, move.uci()) for move in legal for taps in routes(board, move)),
            buttons=buttons,
            guides=guides,
        )
