"""Art and scenes for any game, and the same as standalone SVG pictures."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from games import catalog
from games.core import svg
from games.core.game import PASS, Game, View
from games.core.marks import Mark, draw_marks
from games.core.scene import Art, Artist, Board, Button, Scene
from games.core.svg import Svg

BOARD_GAP = 40
CARD_CORNER = 12
LAST_MOVE = {"fill": "#ffe234", "fill_opacity": "0.55"}


@lru_cache(maxsize=128)
def _studio(slug: str, options: tuple[tuple[str, object], ...]) -> tuple[Artist[Any, Any], Art]:
    artist = catalog.kit(slug).artist(catalog.load(slug, dict(options)))
    return artist, artist.art()


def art(game: Game[Any]) -> Art:
    return _studio(game.slug, tuple(game.options.items()))[1]


def scene(game: Game[Any], view: View, moves: Sequence[str] = ()) -> Scene:
    artist = _studio(game.slug, tuple(game.options.items()))[0]
    if game.has_forced_pass and len(moves) == 1 and moves[0] == PASS:
        return replace(artist.scene(view, ()), steps={PASS: PASS}, buttons={PASS: Button("Pass")})
    return artist.scene(view, moves)


def picture(
    game: Game[Any],
    view: View,
    moves: Sequence[str] = (),
    taps: str = "",
    marks: Sequence[Mark] = (),
    title: str = "",
) -> Svg:
    """A view as an SVG document, with its boards side by side, and the preview for some taps of a move."""
    look, drawn = art(game), scene(game, view, moves)
    sprites = [svg.group(sprite.drawing, id=name) for name, sprite in look.sprites.items()]
    parts, left = [svg.title(title or game.name), svg.tag("defs", look.definitions, *sprites)], 0.0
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
