"""For the position editor: what it offers, and the text of what has been put on its board."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import Any, NamedTuple

from games import catalog
from games.core.game import CHANCE, Game
from games.core.notation import Arrangement, Notation
from games.core.options import BadOption, resolve
from games.core.palette import Tool
from games.core.scene import Art
from games.core.setups import SETUP


class Draft(NamedTuple):
    """A position as it stands in the editor."""

    arrangement: Arrangement
    setup: str | None  # None if it cannot even be written
    problem: str | None  # why no match can start from it


def notation_of(game: Game[Any]) -> Notation:
    if game.notation is None:
        raise ValueError(f"{game.name} cannot start from a position.")
    return game.notation


def palette(game: Game[Any]) -> tuple[Art, list[Tool]]:
    """Each tool has its label and its spots filled in."""
    artist = catalog.kit(game.slug).artist(game)
    art = artist.editor_art()
    everywhere = [spot.id for board in art.boards for spot in board.spots]
    return art, [
        replace(tool, label=tool.label or art.sprites[tool.sprite].label, spots=tool.spots or everywhere)
        for tool in artist.tools()
    ]


def first_position(game: Game[Any]) -> str:
    """Where its matches start. If chance has the first word, that is one of the starts that it can choose."""
    state = game.start()
    if game.to_move(state) == (CHANCE,):
        state = game.play(state, CHANCE, game.roll(state, Random(0)))
    return game.write_position(state)


def from_text(game: Game[Any], text: str) -> Draft:
    """Goes back to before the dice, if they are rolled. ValueError says what is malformed."""
    notation = notation_of(game)
    try:
        arrangement = notation.read(text)
    except ValueError as error:
        raise ValueError(f"That is no position of {game.name}: {error}.") from None
    return _judged(game, arrangement._replace(rolled=""))


def from_pieces(game: Game[Any], pieces: Sequence[tuple[str, str]], details: Mapping[str, Any]) -> Draft:
    """ValueError names a piece or a detail that the editor does not offer."""
    notation, spots = notation_of(game), {tool.piece: set(tool.spots) for tool in palette(game)[1]}
    for place, piece in pieces:
        if place not in spots.get(piece, ()):
            raise ValueError(f"The piece {piece!r} cannot be put on {place!r}.")
    try:
        return _judged(game, Arrangement(pieces, resolve(notation.details, details)))
    except BadOption as error:
        label = next(one.label for one in notation.details if one.name == error.name)
        return Draft(Arrangement(pieces, details), None, f"{label}: {error.reason}.")


def _judged(game: Game[Any], arrangement: Arrangement) -> Draft:
    text = None
    try:
        text = notation_of(game).write(arrangement)
        set_up = type(game)({**game.options, SETUP.name: text})
    except ValueError as error:
        reason = error.reason if isinstance(error, BadOption) else str(error)
        return Draft(arrangement, text, f"{reason[0].upper()}{reason[1:]}.")
    outcome = set_up.outcome(set_up.start())
    return Draft(arrangement, text, f"The game is over already: {outcome.reason}." if outcome else None)
