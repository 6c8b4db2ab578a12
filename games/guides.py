"""The guide of any game, and its tips for a first match."""

import re
from functools import lru_cache
from typing import Any

from games import catalog
from games.core.game import Game
from games.core.guide import Guide, Tip

DIAGRAM_OR_HEADING = re.compile(r"```.*?```|^#[^\n]*", re.DOTALL | re.MULTILINE)
LINK = re.compile(r"\[([^]]*)\]\([^)]*\)")
ABOUT_WINNING = re.compile(r"\b(wins?|winner|loses?)\b", re.IGNORECASE)


@lru_cache(maxsize=128)
def _kept(slug: str, options: tuple[tuple[str, object], ...], version: int) -> Guide[Any]:
    kit = catalog.kit(slug)
    return kit.guide(kit.artist(catalog.load(slug, dict(options), version)))


def guide(game: Game[Any]) -> Guide[Any]:
    return _kept(game.slug, tuple(game.options.items()), game.rules_version)


def tips(game: Game[Any], seat: int) -> list[Tip]:
    """The first says how to win."""
    own = guide(game)
    goal = own.goal(seat) or goal_in(catalog.listings()[game.listed_as].page.read_text(encoding="utf-8"))
    return [goal, *own.tips(seat)]


def goal_in(rules_page: str) -> Tip:
    """The page's first sentence about winning."""
    prose = re.sub(r"[*`]", "", LINK.sub(r"\1", DIAGRAM_OR_HEADING.sub("", rules_page)))
    sentences = re.split(r"(?<=[.!?]) (?:- )?", " ".join(prose.split()))
    return Tip(next(filter(ABOUT_WINNING.search, sentences), "Press Rules to read how to win."))
