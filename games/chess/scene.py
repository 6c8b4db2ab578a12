from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

import chess

from games.chess.pieces import sprite_name, sprites, tools
from games.chess.rules import COLOURS, Chess, View
from games.core import svg
from games.core.grid import grid_of
from games.core.layout import Layout
from games.core.palette import Tool
from games.core.scene import Art, Artist, Board, Button, Item, Question, Scene, Taps, Tray, steps_of

LAYOUT = Layout(grid_of(8, 8), margin=26)
POINTS = {chess.QUEEN: 9, chess.ROOK: 5, chess.BISHOP: 3, chess.KNIGHT: 3, chess.PAWN: 1}
EMBLEMS = ("white-king", "black-king")
SPELLINGS = ("", "{0}{1}")
PROMOTIONS = (chess.QUEEN, chess.ROOK, chess.BISHOP, chess.KNIGHT)
WHICH_PIECE = "What does the pawn become?"


def promotion(colour: chess.Color) -> Question:
    starts, ends = ([file + rank for file in chess.FILE_NAMES] for rank in ("78" if colour else "21"))
    buttons = {
        chess.piece_name(kind): Button(chess.piece_name(kind).title(), sprite_name(chess.Piece(kind, colour)))
        for kind in PROMOTIONS
    }
    return Question(sprite_name(chess.Piece(chess.PAWN, colour)), starts, ends, WHICH_PIECE, buttons)


class ChessArtist(Artist[Chess, View]):
    light, dark, frame = "#f0dcb8", "#b58863", "#4f3320"
    prefix = ""  # of every target, where there are several boards

    def art(self) -> Art:
        return Art(
            [self.board()], sprites(), EMBLEMS, spellings=SPELLINGS, questions=[*map(promotion, COLOURS)]
        )

    def board(self) -> Board:
        squares, coordinates = LAYOUT.chequers(self.light, self.dark), LAYOUT.coordinates(self.light, size=17)
        spots = [replace(spot, id=self.prefix + spot.id, label=spot.id) for spot in LAYOUT.spots()]
        drawing = svg.join([LAYOUT.backdrop(self.frame), squares, coordinates])
        return Board(LAYOUT.width, LAYOUT.height, drawing, spots, angles=(0, 180))

    def prompt(self) -> str:
        return "Pick a piece, then its square."

    def spot(self, square: chess.Square) -> str:
        return self.prefix + chess.square_name(square)

    def routes(self, board: chess.Board, move: chess.Move) -> Iterator[Taps]:
        start, end = self.spot(move.from_square), self.spot(move.to_square)
        yield (start, end, chess.piece_name(move.promotion)) if move.promotion else (start, end)
        if board.is_castling(move) and not board.chess960:
            yield start, self.prefix + ("h" if board.is_kingside_castling(move) else "a") + start[-1]

    def tray(self, board: chess.Board, colour: chess.Color) -> Tray:
        """The enemy pieces that are gone, and the lead in points."""
        now, at_first = (Counter(b.piece_map().values()) for b in (board, self.game.opening))
        gone, promoted = at_first - now, now - at_first
        gone[chess.Piece(chess.PAWN, not colour)] -= sum(
            n for piece, n in promoted.items() if piece.color != colour
        )
        enemies = (chess.Piece(kind, not colour) for kind in POINTS)
        items = [Item(sprite_name(piece), gone[piece]) for piece in enemies if gone[piece] > 0]
        lead = sum(POINTS.get(p.piece_type, 0) * (n if p.color == colour else -n) for p, n in now.items())
        return Tray(items, f"+{lead}" if lead > 0 else "")

    def tools(self) -> list[Tool]:
        return tools()

    def scene(self, view: View, moves: Sequence[str]) -> Scene:
        board = self.game.board_type(view["fen"], chess960=self.game.chess960)
        last = chess.Move.from_uci(view["last"]) if view["last"] else None
        legal = [chess.Move.from_uci(move) for move in moves]
        checked = board.pieces(chess.KING, board.turn) if board.is_check() else chess.SquareSet()
        glow = [
            svg.circle(LAYOUT.centres[chess.square_name(s)], 47, fill="#e02b1d", opacity=0.7) for s in checked
        ]
        prompt = "You are in check." if checked else self.prompt()
        return Scene(
            pieces={self.spot(square): sprite_name(piece) for square, piece in board.piece_map().items()},
            last=[self.spot(s) for s in dict.fromkeys([last.from_square, last.to_square])] if last else [],
            under=[svg.join(glow)],
            trays=[self.tray(board, colour) for colour in COLOURS],
            steps=steps_of((taps, move.uci()) for move in legal for taps in self.routes(board, move)),
            buttons=promotion(board.turn).buttons if any(move.promotion for move in legal) else {},
            prompts=[prompt, prompt, WHICH_PIECE],
            remarks={self.spot(square): "in check" for square in checked},
        )
