import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from games.core.errors import MissingVersion
from games.core.game import Actor, Game
from games.core.guide import Guide
from games.core.scene import Artist
from games.core.scoresheet import Scoresheet
from games.core.setups import SETUP
from games.core.spelling import Spelling
from games.core.strategy import Strategy
from games.core.transcript import FileFormat

RULES_PAGE = "rules.md"

# Given the game, each actor and move so far, and a viewer: the moves of a match that looks the same to them.
Twin = Callable[[Any, Sequence[tuple[Actor, str]], int | None, Random], Sequence[str]]


@dataclass(frozen=True)
class Kit:
    """All that a game's folder provides. Without a strategy of its own, a game gets the shared search."""

    rules: type[Game[Any]]
    artist: type[Artist[Any, Any]]
    strategy: type[Strategy[Any, Any]] = Strategy
    scoresheet: type[Scoresheet] | None = None
    # For the review of a race for words: given the game and a state, the claims that are worth making.
    word_finder: Callable[[Any, Any], Iterable[str]] | None = None
    # Each with a lower `rules_version`, for the matches that were played under it.
    older_rules: Sequence[type[Game[Any]]] = ()
    # For the tests of a game with secrets. It follows the written rules, as `view` is what they check.
    twin: Twin | None = None
    spelling: type[Spelling] = Spelling
    file_format: FileFormat | None = None  # a kind of file that only this game has
    guide: type[Guide[Any]] = Guide

    @cached_property
    def folder(self) -> Path:
        """The one with the rules page, which may be above the rules' own."""
        file = Path(inspect.getfile(self.rules))
        return next((folder for folder in file.parents if (folder / RULES_PAGE).is_file()), file.parent)

    @property
    def versions(self) -> dict[int, type[Game[Any]]]:
        return {rules.rules_version: rules for rules in (*self.older_rules, self.rules)}

    def rules_at(self, version: int | None) -> type[Game[Any]]:
        """The present rules for None. Raises MissingVersion."""
        if version is None:
            return self.rules
        if version in self.versions:
            return self.versions[version]
        slug, present = self.rules.slug, self.rules.rules_version
        why = f"is newer than the installed version {present}" if version > present else "is no longer kept"
        raise MissingVersion(slug, f"Version {version} of the rules of {slug!r} {why}.")


class Listing(NamedTuple):
    """A game or one of its presets, as the lobby offers it. Each has a rules page and ratings."""

    slug: str
    name: str
    summary: str
    kit: Kit
    options: Mapping[str, object]
    page: Path

    @property
    def game(self) -> str:
        return self.kit.rules.slug

    @property
    def has_setups(self) -> bool:
        return SETUP in self.kit.rules.declared_options


def listings_of(kit: Kit) -> list[Listing]:
    rules, folder = kit.rules, kit.folder
    return [Listing(rules.slug, rules.name, rules.summary, kit, {}, folder / RULES_PAGE)] + [
        Listing(f"{rules.slug}-{key}", name, summary, kit, options, folder / f"rules-{key}.md")
        for key, name, summary, options in rules.presets
    ]
