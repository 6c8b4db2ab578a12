"""A table without a match, for notes and questions that start from a bare position."""

from typing import Any

from games import Game
from records.formats.pgn.tags import NO_DATE
from records.log import Log
from records.match import imported
from records.match.refusal import Refusal
from records.table import Sitter, Table


def blank_table(game: Game[Any]) -> Table:
    """Its log is that of an import without moves. It is not stored, and so has no id."""
    if game.outcome(game.start()):
        raise Refusal("bad_request", "The game is already over in that position.")
    table = Table("")
    table.log = Log(
        imported.chain((draft, NO_DATE) for draft in [*imported.opening(game), imported.closing(None)])
    )
    table.seats = tuple(Sitter(None, None, None, True, side) for side in game.sides[: game.seats])
    table.seed, table.visibility, table.is_import = imported.SEED, "public", True
    return table
