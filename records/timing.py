"""How long each move took, and what it left on the clock. Both are in milliseconds, by the move's seq."""

from itertools import pairwise

from records.log import Log
from records.match.events import LogEvent, Time
from records.match.state import MatchState


def _lost(event: LogEvent) -> int:
    return int(event.data["ms"]) if event.kind == "outage" else 0


def _charge(used: list[int], match: MatchState, until: Time) -> None:
    for seat in match.seats_to_move:
        used[seat] += 0 if seat in match.vacations else until - match.event.at


def in_all(log: Log, now: Time) -> list[int]:
    """By seat, with the turn that is running."""
    used = [0] * log.match.game.seats
    for before, after in pairwise(log.standing()):
        if after.event.kind != "rewind":  # which gives the time back
            _charge(used, before, after.event.at - _lost(after.event))
    _charge(used, log.match, now)
    return used


def spent(log: Log) -> dict[int, int]:
    seats, times = log.match.game.seats, {}
    used = [0] * seats
    for before, after in pairwise(log.history):
        event = after.event
        _charge(used, before, event.at - _lost(event))
        if event.kind in ("takeback", "rewind"):
            used = [0] * seats
        elif event.kind == "move" and isinstance(event.actor, int):
            times[event.seq], used[event.actor] = max(0, used[event.actor]), 0
    return times


def left(log: Log) -> dict[int, int]:
    times = {}
    for match in log.history:
        event = match.event
        if event.kind == "move" and isinstance(event.actor, int):
            if match.remaining:
                times[event.seq] = max(0, match.remaining[event.actor]) // 100 * 100
            elif "clock" in event.data:
                times[event.seq] = event.data["clock"]
    return times
