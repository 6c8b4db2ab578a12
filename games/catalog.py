"""Finds the games: every folder of this package that has a rules.md exports a KIT."""

import importlib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from games.core.game import Game
from games.core.kit import Kit


@cache
def kits() -> dict[str, Kit]:
    folders = importlib.import_module("games").__path__
    names = [page.parent.name for folder in folders for page in Path(folder).glob("*/rules.md")]
    found: list[Kit] = [importlib.import_module(f"games.{name}").KIT for name in names]
    return {kit.rules.slug: kit for kit in sorted(found, key=lambda kit: kit.rules.slug)}


def slugs() -> list[str]:
    return list(kits())


def kit(slug: str) -> Kit:
    if not isinstance(slug, str) or slug not in kits():
        raise ValueError(f"There is no game called {slug!r}. The games are: {', '.join(kits())}.")
    return kits()[slug]


def load(slug: str, options: Mapping[str, object] | None = None) -> Game[Any]:
    """The rules of one game with its options set. ValueError names an unknown game or a bad option."""
    return kit(slug).rules(options)


def load_lenient(slug: str, options: Mapping[str, object]) -> Game[Any]:
    """As `load`, for a game that was played elsewhere."""
    game = load(slug, options)
    game.is_lenient = True
    return game
