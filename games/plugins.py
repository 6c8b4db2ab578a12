"""Finds the games that other packages add, and tries each one before anything relies on it."""

import re
import sys
from collections.abc import Mapping
from contextlib import redirect_stdout
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from typing import NamedTuple

import orjson

from games import rules_page
from games.core.kit import RULES_PAGE, Kit, listings_of
from games.core.painter import Painter
from games.core.scoresheet import plain_name
from games.core.strategy import Kernelled

GROUP = "yonder.games"
LONGEST_SLUG = 40  # as the database's columns
LONGEST_REASON = 300


class Plugins(NamedTuple):
    kits: dict[str, Kit]  # by slug
    broken: dict[str, str]  # by entry point's name: the reason


class BadPlugin(Exception):
    pass


def find(built_in: Mapping[str, Kit]) -> Plugins:
    found = Plugins({}, {})
    for entry in sorted(entry_points(group=GROUP), key=lambda entry: (entry.name, entry.value)):
        step = "It cannot be imported"
        try:
            with redirect_stdout(sys.stderr):  # standard output is for a command's results
                kit = _kit_of(entry)
                step = "Its KIT cannot be read"
                _check_names(kit, {**built_in, **found.kits})
                _check_folder(kit, entry)
                step = "It cannot start at its default options"
                _start(kit)
                step = "It cannot be drawn at its default options"
                _draw(kit)
                step = f"Its {RULES_PAGE} cannot be shown"
                for listing in listings_of(kit):
                    rules_page.read(listing)
        except (Exception, SystemExit) as error:
            reason = (
                str(error) if isinstance(error, BadPlugin) else f"{step}: {type(error).__name__}: {error}"
            )
            found.broken[entry.name] = " ".join(reason.split())[:LONGEST_REASON]
        else:
            found.kits[kit.rules.slug] = kit
    return found


def _kit_of(entry: EntryPoint) -> Kit:
    package = entry.load()
    if not hasattr(package, "__path__"):
        raise BadPlugin(f"{entry.value} is not a package.")
    if not isinstance(kit := getattr(package, "KIT", None), Kit):
        raise BadPlugin(f"{entry.value} has no KIT that is a games.core.kit.Kit.")
    if not any((Path(folder) / RULES_PAGE).is_file() for folder in package.__path__):
        raise BadPlugin(f"{entry.value} has no {RULES_PAGE}.")
    return kit


def _check_names(kit: Kit, others: Mapping[str, Kit]) -> None:
    rules, slug = kit.rules, kit.rules.slug
    taken = {one.slug: one.name for other in others.values() for one in listings_of(other)}
    for listing in listings_of(kit):
        _check_slug(listing.slug, taken)
        taken[listing.slug] = listing.name
    if not all(isinstance(text, str) for text in (rules.name, rules.summary, *rules.sides)):
        raise BadPlugin("Its name, its summary and its sides must be text.")
    if any(old.slug != slug or old.rules_version >= rules.rules_version for old in kit.older_rules):
        raise BadPlugin("Its older rules must have the same slug, and a lower rules_version.")
    for other in others.values():
        if shared := _variant_tags(kit) & _variant_tags(other):
            raise BadPlugin(f"Its PGN variant {max(shared)!r} is taken by {other.rules.name}.")


def _check_slug(slug: object, taken: Mapping[str, str]) -> None:
    if not isinstance(slug, str) or not re.fullmatch("[a-z0-9][a-z0-9_-]*", slug):
        raise BadPlugin(f"Its slug {slug!r} must be lower-case letters, digits and hyphens.")
    if len(slug) > LONGEST_SLUG:
        raise BadPlugin(f"Its slug has more than {LONGEST_SLUG} characters.")
    if slug in taken:
        raise BadPlugin(f"Its slug {slug!r} is taken by {taken[slug]}.")


def _check_folder(kit: Kit, entry: EntryPoint) -> None:
    if kit.folder not in map(Path, entry.load().__path__):
        raise BadPlugin(f"The class of its rules must be in {entry.value}, with its {RULES_PAGE}.")


def _variant_tags(kit: Kit) -> set[str]:
    return set(map(plain_name, kit.scoresheet.variants)) if kit.scoresheet else set()


def _start(kit: Kit) -> None:
    game = kit.rules(None)
    state, strategy = game.start(), kit.strategy(game)
    if not game.to_move(state):
        raise BadPlugin("Nobody is to move at its start.")
    # The lists of all games hold each one's options, and the compiler asks for each one's kernel.
    orjson.dumps([(option.label, option.default, option.schema()) for option in game.declared_options])
    if isinstance(strategy, Kernelled) and not hasattr(getattr(kit.strategy, "kernel", None), "__file__"):
        raise BadPlugin("Its strategy's kernel must be a module.")


def _draw(kit: Kit) -> None:
    game = kit.rules(None)
    state, painter = game.start(), Painter(kit.artist(game))
    painter.picture(game.view(state, None))
    for seat in range(game.seats):
        painter.picture(game.view(state, seat), game.legal_moves(state, seat))
