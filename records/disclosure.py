"""The one place that decides what a viewer sees of a log. A seat of None is a spectator."""

from typing import Any

from games import pictures
from games.core.game import View
from records.log import Log
from records.match import commands
from records.match.events import stamp
from records.match.state import Match


def view(log: Log, match: Match, seat: int | None) -> View:
    look = match.game.open_view if log.match.over else match.game.view
    return look(match.state, seat)


def state(log: Log, match: Match, seat: int | None) -> dict[str, Any]:
    """The match as it stood at some point of the log."""
    game, seen = match.game, view(log, match, seat)
    moves = list(game.moves(match.state, seat)) if seat is not None and seat in match.active_to_move else []
    clocks = {"remaining": match.remaining, "running": match.running, "as_of": stamp(match.event.at)}
    return {
        "game": game.slug,
        "options": game.options,
        "clock": match.terms.clock,
        "rated": match.terms.rated,
        "status": match.status,
        "seq": match.seq,
        "head": match.event.hash,
        "seat": seat,
        "to_move": match.to_move,
        "legal_moves": moves,
        "actions": [] if seat is None else commands.available(match, seat),
        "offers": [offer._asdict() | {"agreed": sorted(offer.agreed)} for offer in match.offers],
        "retired": match.retired,
        "view": seen,
        "scene": pictures.scene(game, seen, moves),
        "clocks": clocks if match.remaining else None,
        "outcome": match.outcome,
    }


def event(log: Log, seq: int, seat: int | None) -> dict[str, Any]:
    """An event, in which a move that the viewer may not see is null. `text` is the move for people."""
    stored = log.at(seq).event
    shown = stored.as_json()
    if stored.kind == "move" and stored.actor is not None:
        before, move = log.at(seq - 1), stored.data["move"]
        if log.match.over or before.game.shows_move(before.state, stored.actor, move, seat):
            shown["text"] = before.game.describe(before.state, stored.actor, move)
        else:
            shown["move"] = shown["text"] = None
    return shown


def seed(log: Log, secret: bytes) -> str | None:
    return secret.hex() if log.match.over else None


def may_export(log: Log) -> bool:
    return log.match.over or not log.match.game.has_secrets
