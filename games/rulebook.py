"""Reads a game's rules.md, whose diagrams are drawn by the game's own scene.

A diagram is a fenced block of TOML, marked `diagram`. It has a `caption`, and may have `options`, `moves`
to play from the start, a `view` whose fields replace those of the position reached, and `taps` whose preview
is shown. The first diagram is also the game's picture in the gallery.
"""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from typing import Any

from games import catalog, lines, pictures
from games.core.svg import Svg

DIAGRAM = re.compile(r"^```diagram\n(.*?)^```$", re.MULTILINE | re.DOTALL)


@dataclass(frozen=True)
class Diagram:
    caption: str
    picture: Svg


@cache
def sections(slug: str) -> list[str | Diagram]:
    """The page in order, as Markdown and diagrams."""
    parts = DIAGRAM.split((catalog.kit(slug).folder / "rules.md").read_text(encoding="utf-8"))
    return [_draw(slug, tomllib.loads(part)) if index % 2 else part for index, part in enumerate(parts)]


def diagrams(slug: str) -> list[Diagram]:
    return [section for section in sections(slug) if isinstance(section, Diagram)]


def _draw(slug: str, spec: dict[str, Any]) -> Diagram:
    game = catalog.load(slug, spec.get("options"))
    state = game.start()
    for move in spec.get("moves", "").split():
        state = lines.take(game, state, move)[1]
    view, taps = {**game.view(state, 0), **spec.get("view", {})}, spec.get("taps", "")
    return Diagram(
        spec["caption"], pictures.picture(game, view, game.legal_moves(state, 0) if taps else (), taps)
    )
