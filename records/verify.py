"""Replays a JSON record, and checks every event against the rules, the clocks, the dice and the chain."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import orjson

from games import CHANCE
from records.formats.json_record import read_event
from records.match.commands import Command, answer
from records.match.consequences import consequence
from records.match.events import Draft, Event
from records.match.fold import apply
from records.match.refusal import Refusal
from records.match.seed import commitment, event_hash
from records.match.state import Match


class Invalid(ValueError):
    """The message names the first thing that is wrong."""


class Verified(NamedTuple):
    match: Match
    sealed: bool  # whether there was a seed, to check the hashes and the dice with


def verify(record: Mapping[str, Any]) -> Verified:
    events, seed = record.get("events"), _seed(record)
    if not isinstance(events, list):
        raise Invalid("it has no list of events")
    match = None
    for seq, fields in enumerate(events, start=1):
        try:
            match = _check(match, read_event(fields), seed)
        except (ValueError, Refusal) as error:
            raise Invalid(f"event {seq}: {str(error).rstrip('.')}") from None
        except KeyError as error:
            raise Invalid(f"event {seq}: {error} is missing or unknown") from None
        except (LookupError, TypeError, AttributeError, OverflowError):
            raise Invalid(f"event {seq}: a field is of the wrong type") from None
    if match is None:
        raise Invalid("it has no events")

    replayed = {"game": match.game.slug, "options": match.game.options, "outcome": match.outcome}
    if "status" in record:
        replayed["status"] = match.status
    if record.get("head", match.event.hash) != match.event.hash:
        raise Invalid(f"event {match.seq + 1} is missing: the head is not the hash of event {match.seq}")
    for name, value in replayed.items():
        if record.get(name) != orjson.loads(orjson.dumps(value)):
            raise Invalid(f"its {name} differs from the replay, which gives {orjson.dumps(value).decode()}")
    if match.over and seed is None:
        raise Invalid("the match is over, but its seed is missing")
    return Verified(match, sealed=seed is not None)


def _seed(record: Mapping[str, Any]) -> bytes | None:
    try:
        return None if record.get("seed") is None else bytes.fromhex(record["seed"])
    except (TypeError, ValueError):
        raise Invalid("its seed is not hexadecimal") from None


def _check(match: Match | None, event: Event, seed: bytes | None) -> Match:
    if event.seq != (match.seq + 1 if match else 1):
        raise ValueError(f"it is missing or out of order (the event in its place has seq {event.seq!r})")
    if match is None:
        if event.kind != "create":
            raise ValueError("a record must begin with a create event")
        if seed is not None and commitment(seed) != event.data["seed_hash"]:
            raise ValueError("the seed is not the one that was committed to")
    elif event.at < match.event.at:
        raise ValueError("it is dated before the event ahead of it")
    elif event.draft != (expected := _expected(match, event, seed)):
        raise ValueError(f"the rules call for {expected.kind} {orjson.dumps(expected.data).decode()} here")
    after = apply(match, event)
    if seed is not None and event.hash != event_hash(seed, match.event.hash if match else "", event):
        raise ValueError("its hash does not match its contents")
    return after


def _expected(match: Match, event: Event, seed: bytes | None) -> Draft:
    """What the service would have logged at this point, if asked for the same."""
    if event.kind == "outage" and 0 < event.data["ms"] <= event.at - match.event.at:
        return event.draft
    if due := consequence(match, event.at, seed or b""):
        unknowable = seed is None and due.actor == event.actor == CHANCE
        return event.draft if unknowable else due
    if (event.actor is None and event.kind != "abort") or event.actor == CHANCE:
        raise ValueError(f"nothing calls for this {event.kind} event")
    action = f"offer_{event.data['of']}" if event.kind == "offer" else event.kind
    move, offer = event.data.get("move", ""), event.data.get("offer")
    unknown = tuple(event.data.get("unknown", ()))
    return answer(match, Command(action, event.actor, move, offer=offer, by_bot=True, unknown=unknown))
