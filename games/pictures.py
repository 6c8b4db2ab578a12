"""Art and scenes for any game, and the same as standalone SVG pictures."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from games import catalog
from games.core.game import Game, View
from games.core.marks import Mark
from games.core.painter import Painter
from games.core.scene import Art, Scene
from games.core.svg import Svg


@lru_cache(maxsize=128)
def _kept(slug: str, options: tuple[tuple[str, object], ...], version: int) -> Painter:
    return Painter(catalog.kit(slug).artist(catalog.load(slug, dict(options), version)))


def _painter(game: Game[Any]) -> Painter:
    return _kept(game.slug, tuple(game.options.items()), game.rules_version)


def art(game: Game[Any]) -> Art:
    return _painter(game).art


def scene(game: Game[Any], view: View, moves: Sequence[str] = ()) -> Scene:
    return _painter(game).scene(view, moves)


def picture(
    game: Game[Any],
    view: View,
    moves: Sequence[str] = (),
    taps: str = "",
    marks: Sequence[Mark] = (),
    title: str = "",
) -> Svg:
    """A view as an SVG document, with its boards side by side, and the preview for some taps of a move."""
    return _painter(game).picture(view, moves, taps, marks, title)
