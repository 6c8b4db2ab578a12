"""Finds the games: each folder of this package that has a rules.md exports a KIT, and so does a plug-in."""

import importlib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from games import plugins
from games.core.errors import MissingGame
from games.core.game import Game
from games.core.kit import RULES_PAGE, Kit, Listing, listings_of


@cache
def built_in() -> dict[str, Kit]:
    folders = importlib.import_module("games").__path__
    names = [page.parent.name for folder in folders for page in Path(folder).glob(f"*/{RULES_PAGE}")]
    found: list[Kit] = [importlib.import_module(f"games.{name}").KIT for name in sorted(names)]
    return {kit.rules.slug: kit for kit in found}


@cache
def _plugins() -> plugins.Plugins:
    return plugins.find(built_in())


@cache
def kits() -> dict[str, Kit]:
    return dict(sorted((built_in() | _plugins().kits).items()))


def broken_plugins() -> Mapping[str, str]:
    """The plug-ins that were left out: each entry point's name, with one line that says why."""
    return _plugins().broken


def slugs() -> list[str]:
    return list(kits())


def listings() -> dict[str, Listing]:
    return {one.slug: one for found in kits().values() for one in listings_of(found)}


def kit(slug: str) -> Kit:
    """Raises MissingGame."""
    # The built-in games come first, so that a plug-in can load one while it is being imported.
    if isinstance(slug, str) and (found := built_in().get(slug) or kits().get(slug)):
        return found
    raise MissingGame(slug, f"There is no game called {slug!r}. The games are: {', '.join(kits())}.")


def load(slug: str, options: Mapping[str, object] | None = None, version: int | None = None) -> Game[Any]:
    """The rules of one game with its options set, in their present version unless another is named.

    ValueError names a bad option, and its subclass MissingGame a game or a version that is not installed.
    """
    return kit(slug).rules_at(version)(options)


def load_lenient(slug: str, options: Mapping[str, object], version: int | None = None) -> Game[Any]:
    """As `load`, for a game that was played elsewhere."""
    game = load(slug, options, version)
    game.is_lenient = True
    return game
