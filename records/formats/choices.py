"""What a person says about a file before it is read, and what the reader assumed where they did not."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from games import catalog
from games.core.options import Number, Switch

SWITCHES = dict.fromkeys(["true", "yes", "on", "1"], True) | dict.fromkeys(["false", "no", "off", "0"], False)


class FileChoices(NamedTuple):
    """Each is blank if the reader is to work it out."""

    encoding: str = ""  # as `text.checked_encoding` gives it
    letters: str = ""  # as `games.core.letters.checked` gives them
    game: str = ""  # of moves that do not say theirs. With its options, as `checked_game` gives them.
    options: Mapping[str, Any] = {}


@dataclass
class Assumed:
    """The reader fills this in as it goes."""

    format: str = ""
    encoding: str = ""
    is_encoding_guessed: bool = False
    letters: list[str] = field(default_factory=list)  # several, if files were joined
    are_letters_guessed: bool = False  # some game was read in English, and is another game in other letters
    is_game_unused: bool = False  # one was named, but the file says its own


def pairs_in(written: Iterable[str]) -> dict[str, str]:
    """Options that are written like size=9. Raises ValueError."""
    options = {}
    for pair in written:
        name, is_pair, value = (part.strip() for part in pair.partition("="))
        if not is_pair or name in options:
            raise ValueError(f"Give each option once, as NAME=VALUE, and not as {pair[:40]!r}.")
        options[name] = value
    return options


def checked_game(slug: str, given: Mapping[str, Any]) -> tuple[str, dict[str, Any]]:
    """The slug may be a preset's, and a number or a switch may be given as text. Raises ValueError."""
    if not slug:
        if given:
            raise ValueError("Name the game that the options are for.")
        return "", {}
    if listing := catalog.listings().get(slug):
        slug, given = listing.game, {**listing.options, **given}
    declared = {option.name: option for option in catalog.kit(slug).rules.declared_options}
    options = {name: _typed(declared.get(name), value) for name, value in given.items()}
    catalog.load(slug, options)
    return slug, options


def _typed(option: object, value: object) -> object:
    if isinstance(value, str) and isinstance(option, Switch):
        return SWITCHES.get(value.lower(), value)
    if isinstance(value, str) and isinstance(option, Number) and re.fullmatch("-?[0-9]{1,9}", value):
        return int(value)
    return value
