"""Positions as the editor holds them."""

from collections.abc import Mapping
from typing import Any

from games import Game, editing
from records.match.refusal import Refusal


def of(game: Game[Any], given: Mapping[str, Any]) -> dict[str, Any]:
    """From `setup`, or from `pieces` and `details`. Without either, it is where the game starts."""
    try:
        if "pieces" in given and "setup" not in given:
            draft = editing.from_pieces(
                game, [(place, piece) for place, piece in given["pieces"]], given.get("details", {})
            )
        else:
            draft = editing.from_text(
                game, given["setup"] if "setup" in given else editing.first_position(game)
            )
    except ValueError as error:
        raise Refusal("bad_request", str(error)) from None
    pieces, details, _ = draft.arrangement
    return {"pieces": pieces, "details": details, "setup": draft.setup, "problem": draft.problem}
