"""The points to which an arbiter's page offers to put a pairing's games back."""

from math import ceil
from typing import Any

from records import disclosure
from records.log import Log
from records.match import rewinds
from records.match.clocks import SECOND
from records.match.refusal import Refusal
from records.match.state import MatchState
from yonder.live import matches
from yonder.tournaments import rewinding
from yonder.tournaments.actions.rewinds import check
from yonder.tournaments.pairings import PairingState
from yonder.tournaments.progress import Progress


def of_pairing(progress: Progress, pairing: PairingState) -> list[dict[str, Any]]:
    """Each game that has begun, with its points, or else with why it cannot go back."""
    found = []
    for leg in (leg for leg in pairing.legs if leg.status != "waiting"):
        table, meeting = matches.stored(leg.match_id), rewinding.meeting_of(progress, pairing, leg)
        game: dict[str, Any] = {"leg": leg, "is_live": table.log.match.terms.is_live}
        try:
            check(meeting, leg, table)
        except Refusal as refusal:
            game["why_not"] = refusal.message
        else:
            game |= {"points": _points(table.log), "is_ruled": rewinding.is_ruled(meeting, leg)}
        found.append(game)
    return found


def _points(log: Log) -> list[tuple[int, str]]:
    """The latest first."""
    standing = {one.seq for one in log.standing()}
    return [
        (one.seq, f"{what}{_clocks(one)}{'' if one.seq in standing else ' (undone)'}")
        for one in reversed(log.history[rewinds.earliest(log.match) - 1 :])
        if not one.over and (what := _what_happened(log, one))
    ]


def _what_happened(log: Log, match: MatchState) -> str:
    event, sides = match.event, match.game.sides
    if event.kind == "move":
        text = disclosure.event(log, event.seq, None)["text"]  # an arbiter sees no more than a spectator
        last = rewinding.last_move(match) if isinstance(event.actor, int) else None
        return f"{last[1]}. {last[0]}: {text}" if last else str(text)
    if event.kind == "add_time":
        return f"More time for {sides[event.data['seat']]}"
    return "The start" if event.kind == "start" else ""


def _clocks(match: MatchState) -> str:
    return "".join(f" · {_time(ceil(max(0, left) / SECOND))}" for left in match.remaining)


def _time(seconds: int) -> str:
    hours, minutes = divmod(seconds // 60, 60)
    if hours >= 24:
        return f"{hours // 24} d {hours % 24} h"
    return f"{hours}:{minutes:02}:{seconds % 60:02}" if hours else f"{minutes}:{seconds % 60:02}"
