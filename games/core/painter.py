"""Turns what an artist draws into scenes and standalone SVG pictures."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from games.core import svg
from games.core.game import PASS, View
from games.core.marks import Mark, draw_marks
from games.core.scene import Artist, Board, Button, Scene
from games.core.svg import Svg

BOARD_GAP = 40
CARD_CORNER = 12
LAST_MOVE = {"fill": "#ffe234", "fill_opacity": "0.55"}


class Painter:
    def __init__(self, artist: Artist[Any, Any]) -> None:
        self.artist, self.game, self.art = artist, artist.game, artist.art()

    def scene(self, view: View, moves: Sequence[str] = ()) -> Scene:
        if self.game.has_forced_pass and len(moves) == 1 and moves[0] == PASS:
            return replace(self.artist.scene(view, ()), steps={PASS: PASS}, buttons={PASS: Button("Pass")})
        return self.artist.scene(view, moves)

    def picture(
        self,
        view: View,
        moves: Sequence[str] = (),
        taps: str = "",
        marks: Sequence[Mark] = (),
        title: str = "",
    ) -> Svg:
        look, drawn = self.art, self.scene(view, moves)
        sprites = [svg.group(sprite.drawing, id=name) for name, sprite in look.sprites.items()]
        parts, left = [svg.title(title or self.game.name), svg.tag("defs", look.definitions, *sprites)], 0.0
        for index, board in enumerate(look.boards):
            parts.append(svg.group(*_layers(board, index, drawn, marks), transform=f"translate({left:g})"))
            left += board.width + BOARD_GAP
        parts += [drawn.previews[taps]] if taps else []
        box = f"0 0 {left - BOARD_GAP:g} {max(board.height for board in look.boards):g}"
        return svg.tag("svg", *parts, xmlns="http://www.w3.org/2000/svg", viewBox=box)


def _layers(board: Board, index: int, drawn: Scene, marks: Sequence[Mark]) -> list[Svg]:
    spots = [*board.spots, *(() if index else drawn.spots)]
    last = [
        svg.rect(
            (spot.x, spot.y),
            spot.width,
            spot.height,
            rx={"round": spot.width / 2, "card": CARD_CORNER}.get(spot.shape, 0),
            **LAST_MOVE,
        )
        for spot in spots
        if spot.id in drawn.last
    ]
    pieces = [svg.sprite((s.x, s.y), drawn.pieces[s.id], s.scale) for s in spots if s.id in drawn.pieces]
    under, over = drawn.under[index : index + 1], drawn.over[index : index + 1]
    return [board.drawing, *last, *under, *pieces, board.cover, *over, draw_marks(marks, spots)]
