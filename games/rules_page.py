"""Reads a game's rules.md, whose diagrams are drawn by the game's own scene.

A diagram is a fenced block of TOML, marked `diagram`. It has a `caption`, and may have `options`, `moves`
to play from the start, a `view` whose fields replace those of the position reached, and `taps` whose preview
is shown. The first diagram is also the game's picture in the gallery.
"""

import re
import tomllib
from dataclasses import dataclass
from typing import Any

from games import lines
from games.core.kit import Listing
from games.core.painter import Painter
from games.core.svg import Svg

DIAGRAM = re.compile(r"^```diagram\n(.*?)^```$", re.MULTILINE | re.DOTALL)


@dataclass(frozen=True)
class Diagram:
    caption: str
    picture: Svg


def read(listing: Listing) -> list[str | Diagram]:
    """The page in order, as Markdown and diagrams."""
    parts = DIAGRAM.split(listing.page.read_text(encoding="utf-8"))
    return [_draw(listing, tomllib.loads(part)) if index % 2 else part for index, part in enumerate(parts)]


def _draw(listing: Listing, spec: dict[str, Any]) -> Diagram:
    game = listing.kit.rules(spec.get("options", listing.options))
    state = game.start()
    for move in spec.get("moves", "").split():
        state = lines.take(game, state, move)[1]
    view, taps = {**game.view(state, 0), **spec.get("view", {})}, spec.get("taps", "")
    moves = game.legal_moves(state, 0) if taps else ()
    return Diagram(spec["caption"], Painter(listing.kit.artist(game)).picture(view, moves, taps))
