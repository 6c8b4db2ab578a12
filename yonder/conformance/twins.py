"""Pairs of matches that differ only in what one viewer may not see. The kit's `twin` says what that is."""

import re
from collections.abc import Mapping
from dataclasses import replace
from random import Random

from games import IllegalMove, catalog
from records.log import Log
from records.match.events import LogEvent, Time
from records.match.seed import commitment, event_hash
from yonder.conformance.sitting import Sitting

OTHER_SEED = b"another seed"
MOST_TRIES = 500


def moves_of(log: Log) -> list[LogEvent]:
    return [match.event for match in log.history if match.event.kind == "move"]


def other_secrets(log: Log, viewer: int | None, rng: Random) -> dict[int, str]:
    """The twin's moves, by their seq."""
    game, events = log.match.game, moves_of(log)
    if not game.has_secrets:
        return {}
    if not (twin := catalog.kit(game.slug).twin):
        raise AssertionError(f"{game.name} has secrets, so its kit needs a twin.")
    line = [(event.actor, event.data["move"]) for event in events if event.actor is not None]
    return {event.seq: move for event, move in zip(events, twin(game, line, viewer, rng), strict=True)}


def rewritten(log: Log, moves: Mapping[int, str]) -> Log:
    """The log with some moves changed, under another seed."""
    twin = Log()
    for event in (match.event for match in log.history):
        data = dict(event.data)
        if event.kind == "create":
            data["seed_hash"] = commitment(OTHER_SEED)
        if event.seq in moves:
            data["move"] = moves[event.seq]
        if "unknown" in data:
            data["unknown"] = list(twin.match.game.pending(twin.match.state)[0].words[-1:])
        event, previous = replace(event, data=data), twin.match.event.hash if twin.seq else ""
        twin.add(replace(event, hash=event_hash(OTHER_SEED, previous, event)))
    return twin


def interrupt(sitting: Sitting, viewer: int | None, rng: Random) -> None:
    """Sometimes another seat leaves a larger table, and sometimes play is paused."""
    others = sorted(sitting.match.active - {viewer})
    if sitting.game.seats > 2 and rng.random() < 0.5:
        sitting.act(others.pop(), "resign")
    if sitting.game.seats > 1 and not sitting.match.over and rng.random() < 0.3:
        sitting.agree(others[0], "pause")


def twins(
    slug: str,
    options: Mapping[str, object],
    viewer: int | None,
    length: int,
    rng: Random,
    now: Time | None = None,
) -> tuple[Sitting, Log]:
    """A running match of random play, and its twin. Without secrets, only the dice to come differ."""
    for _ in range(MOST_TRIES):
        sitting = Sitting(slug, options, seed=rng.randbytes(8), now=now)
        list(sitting.play_at_random(rng, length))
        if not sitting.match.over:
            interrupt(sitting, viewer, rng)
        if sitting.match.over:
            length //= 2
            continue
        try:
            twin = rewritten(sitting.log, other_secrets(sitting.log, viewer, rng))
        except IllegalMove:  # the new secrets did not fit the moves that were seen
            continue
        if not sitting.game.has_secrets or twin.match.state != sitting.match.state:
            return sitting, twin
        length += 1  # nothing may be hidden yet
    raise AssertionError(f"In {MOST_TRIES} tries, the kit's twin gave no legal match with other secrets.")


def attempts(*logs: Log) -> list[str]:
    """Moves with which a player could fish for secrets: all that were made, and all that could be."""
    made = {event.data["move"] for log in logs for event in moves_of(log)}
    seats = range(logs[0].match.game.seats)
    open_now = {
        m for log in logs for seat in seats for m in log.match.game.legal_moves(log.match.state, seat)
    }
    moves = sorted(move for move in made | open_now if len(move) < 200)
    return Random(0).sample(moves, min(len(moves), 60))


def without_hashes(text: str) -> str:
    return re.sub("[0-9a-f]{64}", "HASH", text)
