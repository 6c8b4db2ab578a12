"""A match's state as the API and the sockets send it, from what `records.disclosure` lets a viewer see."""

from collections.abc import Sequence
from typing import Any

from records import disclosure
from records.match.state import MatchState
from records.table import Sitter, Table


def seats(sitters: Sequence[Sitter], sides: Sequence[str]) -> list[dict[str, Any]]:
    return [_seat(sitter) | {"side": side} for sitter, side in zip(sitters, sides, strict=False)]


def _seat(sitter: Sitter) -> dict[str, Any]:
    if sitter.alias:
        return {"alias": sitter.alias}
    if sitter.bot:
        return {"bot": sitter.bot}
    if sitter.is_open:
        return {"open": True, "link": True} if sitter.by_link else {"open": True}
    return {"user": sitter.name, "joined": sitter.joined}


def state(table: Table, seat: int | None, at: int | None = None) -> dict[str, Any]:
    match = table.log.match if at is None else table.log.at(at)
    return for_everyone(table, match) | disclosure.for_viewer(table.log, match, seat)


def for_everyone(table: Table, match: MatchState) -> dict[str, Any]:
    return {
        "id": table.id,
        "visibility": table.visibility,
        "seats": seats(table.seats, match.game.sides),
        "imported": table.is_import,
        "rated": match.terms.rated and not table.is_import,
        **disclosure.for_everyone(match),
    }
