"""The one place that decides what a viewer sees of a log. A seat of None is a spectator."""

from functools import partial
from typing import Any

from games import REFEREE, Game, pictures
from games.core.claims import VERDICTS, Claim
from games.core.game import View
from games.core.guide import Played
from records.log import Log
from records.match import commands
from records.match.events import stamp
from records.match.state import MatchState, Offer
from records.recap import recap


def view(log: Log, match: MatchState, seat: int | None) -> View:
    look = match.game.open_view if log.match.over else match.game.view
    return look(match.state, seat)


def state(log: Log, match: MatchState, seat: int | None) -> dict[str, Any]:
    """The match as it stood at some point of the log."""
    return for_everyone(match) | for_viewer(log, match, seat)


def for_everyone(match: MatchState) -> dict[str, Any]:
    game, as_of = match.game, stamp(match.event.at)
    clocks: dict[str, Any] = {"remaining": match.remaining, "running": match.running, "as_of": as_of}
    if banks := match.position.banks:
        clocks["banks"] = [max(0, min(pair)) for pair in zip(banks, match.remaining, strict=True)]
    away = {} if match.over else match.vacations
    timer = match.timer if match.status == "playing" else None
    return {
        "game": game.slug,
        "options": game.options,
        "clock": match.terms.clock,
        "status": match.status,
        "seq": match.seq,
        "head": match.event.hash,
        "to_move": match.to_move,
        "offers": [_offer(offer) for offer in match.offers],
        "retired": match.retired,
        "clocks": clocks if match.remaining else None,
        "vacations": [{"seat": absent, "until": stamp(until)} for absent, until in away.items()],
        "timer": timer
        and {"remaining": match.timer_left, "length": round(timer.seconds * 1000), "as_of": as_of},
        "outcome": match.outcome,
        **_gathering(match),
    }


def for_viewer(log: Log, match: MatchState, seat: int | None) -> dict[str, Any]:
    game, seen = match.game, view(log, match, seat)
    moves = list(game.moves(match.state, seat)) if seat is not None and seat in match.active_to_move else []
    return {
        "seat": seat,
        "legal_moves": moves,
        "actions": [] if seat is None else commands.available(match, seat),
        "view": seen,
        "scene": pictures.scene(game, seen, moves),
        "recap": recap(log, match, seat, None if is_open(log) else partial(_sees, game, seat)),
    }


def _gathering(match: MatchState) -> dict[str, Any]:
    if not match.gathering or match.status != "playing":
        return {}
    ends = match.countdown_ends
    return {"gathering": {"awaited": sorted(match.unready), "ends": ends and stamp(ends)}}


def _sees(game: Game[Any], seat: int | None, played: Played) -> bool:
    """Of any move but a claim."""
    before, actor, move, *_ = played
    if actor == REFEREE and move in VERDICTS:
        return game.shows_claim(game.pending(before)[0], move, seat)
    return game.shows_move(before, actor, move, seat)


def _offer(offer: Offer) -> dict[str, Any]:
    return {"seq": offer.seq, "kind": offer.kind, "seat": offer.seat, "agreed": sorted(offer.agreed)}


def event(log: Log, seq: int, seat: int | None, as_in_play: bool = False) -> dict[str, Any]:
    """An event, in which a move that the viewer may not see is null. A move gains fields for display."""
    after, shows_all = log.at(seq), log.match.over and not as_in_play
    shown, actor = after.event.as_json(), after.event.actor
    if "line" in shown and not is_open(log):
        shown["line"] = None
    if after.event.kind != "move" or actor is None:
        return shown
    game, before, move = after.game, log.at(seq - 1).state, shown["move"]
    if not isinstance(actor, int):
        shown["concerns"] = game.concerns(before, actor)

    if actor == REFEREE and move in VERDICTS:
        claim = game.pending(before)[0]
        is_seen = shows_all or game.shows_claim(claim, move, seat)
        if not is_seen:
            shown.pop("unknown", None)
        elif why := game.why_in_vain(before, move, shown.get("unknown", ())):
            shown["why"] = why
    else:
        if len(claims := game.pending(after.state)) > len(game.pending(before)):
            shown["is_claim"] = True
            is_seen = shows_all or _shows_claim(log, seq, claims[-1], seat)
        else:
            is_seen = shows_all or game.shows_move(before, actor, move, seat)
        shown["move"] = move if is_seen else None
    played = before, actor, move
    shown["text"] = game.describe_played(*played, after.state) if is_seen else game.allude(*played)
    return shown


def _shows_claim(log: Log, seq: int, claim: Claim, seat: int | None) -> bool:
    """A claim may come to light with its verdict."""
    match = log.at(seq)
    ahead = len(match.game.pending(match.state)) - 1
    for later in (log.at(n).event for n in range(seq + 1, log.seq + 1)):
        if later.kind == "takeback":
            break
        if later.is_verdict and (ahead := ahead - 1) < 0:
            return match.game.shows_claim(claim, later.data["move"], seat)
    return match.game.shows_claim(claim, None, seat)


def seed(log: Log, secret: bytes | None) -> bytes | None:
    return secret if secret and log.match.over else None


def is_open(log: Log) -> bool:
    """Whether there is nothing left to hide, so that the record and variations can be had."""
    return log.match.over or not log.match.game.has_secrets
