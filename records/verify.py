"""Replays a JSON record, and checks every event against the rules, the clocks, the dice and the chain."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

import orjson

from games import CHANCE, Game, IllegalMove, MissingGame
from games.bots import LEVELS
from games.core.errors import MissingVersion
from games.core.options import canonical
from records.formats.json_record import read_event
from records.log import Log
from records.match import imported
from records.match.commands import ABSENCES, RULINGS, Command, Revealed, answer
from records.match.consequences import consequence
from records.match.events import Draft, LogEvent
from records.match.fold import apply
from records.match.refusal import Refusal
from records.match.seed import commitment, event_hash
from records.match.state import MatchState

TERMS = {"format", "game", "rules", "options", "bots", "clock", "rated", "takebacks", "seed_hash"}
SWITCHES = ("rated", "takebacks", "imported", "vacations", "plans", "countdown", "unaided")
LONGEST_CLOCK = 10**11  # ms


class Invalid(ValueError):
    """The message names the first thing that is wrong."""


class Verified(NamedTuple):
    log: Log
    seed: bytes | None  # without one, the hashes and the dice went unchecked


def verify(record: Mapping[str, Any]) -> Verified:
    events, seed = record.get("events"), _seed(record)
    if not isinstance(events, list):
        raise Invalid("it has no list of events")
    log = verify_events(events, seed)
    match = log.match
    if record.get("head", match.event.hash) != match.event.hash:
        raise Invalid(f"event {match.seq + 1} is missing: the head is not the hash of event {match.seq}")
    replayed = {"game": match.game.slug, "options": match.game.options, "outcome": match.outcome}
    if "status" in record:
        replayed["status"] = match.status
    for name, value in replayed.items():
        stated, written = record.get(name), orjson.dumps(value)
        if stated != orjson.loads(written) and not _means_the_same(name, stated, match):
            seq = 1 if name in ("game", "options") else match.seq
            raise Invalid(f"event {seq}: its {name} differs from the replay, which gives {written.decode()}")
    if seed is None and match.status in ("finished", "aborted"):
        raise Invalid("the match is over, but its seed is missing")
    if seed is not None and not match.over:
        raise Invalid(f"event {match.seq + 1} is missing: only a match that is over has its seed")
    return Verified(log, seed)


def _means_the_same(name: str, stated: Any, match: MatchState) -> bool:
    if name == "options":
        return _are_same_options(stated, match.game)
    return name == "outcome" and _is_draw_as_win(stated, match)


def _are_same_options(stated: Any, game: Game[Any]) -> bool:
    """A record lacks the options that its game has gained since."""
    try:
        return canonical(game.declared_options, stated) == canonical(game.declared_options, game.options)
    except ValueError:
        return False


def _is_draw_as_win(stated: Any, match: MatchState) -> bool:
    """Release 0.1.0 wrote a draw among those who had not left as a win for each of them."""
    if not (match.outcome and match.retired) or match.outcome.winners or len(match.active) < 2:
        return False
    as_win = replace(match.outcome, winners=tuple(sorted(match.active)))
    return bool(stated == orjson.loads(orjson.dumps(as_win)))


def verify_events(events: Iterable[Any], seed: bytes | None) -> Log:
    log = Log()
    for seq, fields in enumerate(events, start=1):
        try:
            log.adopt(_check(log.match if log.seq else None, read_event(fields), seed))
        except MissingVersion as error:
            raise Invalid(f"it cannot be replayed. {str(error).rstrip('.')}") from None
        except MissingGame as error:
            raise Invalid(f"its game, {error.slug!r:.60}, is not installed") from None
        except (ValueError, Refusal, IllegalMove) as error:
            raise Invalid(f"event {seq}: {str(error).rstrip('.')}") from None
        except KeyError as error:
            raise Invalid(f"event {seq}: {error} is missing or unknown") from None
        except (LookupError, TypeError, AttributeError, OverflowError):
            raise Invalid(f"event {seq}: a field is of the wrong type") from None
    if not log.seq:
        raise Invalid("it has no events")
    return log


def _seed(record: Mapping[str, Any]) -> bytes | None:
    try:
        return None if record.get("seed") is None else bytes.fromhex(record["seed"])
    except (TypeError, ValueError):
        raise Invalid("its seed is not hexadecimal") from None


def _check(match: MatchState | None, event: LogEvent, seed: bytes | None) -> MatchState:
    if event.seq != (match.seq + 1 if match else 1):
        raise ValueError(f"it is missing or out of order (the event in its place has seq {event.seq!r})")
    if match is None:
        _check_terms(event, seed)
    elif event.at < match.event.at:
        raise ValueError("it is dated before the event ahead of it")
    elif _canonical(event.draft) != _canonical(expected := _expected(match, event, seed)):
        raise ValueError(f"the rules call for {expected.kind} {orjson.dumps(expected.data).decode()} here")
    after = apply(match, event)
    if seed is not None and event.hash != event_hash(seed, match.event.hash if match else "", event):
        raise ValueError("its hash does not match its contents")
    return after


def _canonical(draft: Draft) -> bytes:
    """Python takes 1.0 and True for 1, and JSON does not."""
    return orjson.dumps(tuple(draft), option=orjson.OPT_SORT_KEYS)


def _check_terms(event: LogEvent, seed: bytes | None) -> None:
    terms = event.data
    if (event.kind, event.actor) != ("create", None):
        raise ValueError("a record must begin with a create event")
    if seed is not None and commitment(seed) != terms["seed_hash"]:
        raise ValueError("the seed is not the one that was committed to")
    game = apply(None, event).game
    clock = terms["clock"] or {}
    are_sound = (
        terms.keys() - {"imported", "line", "grace", "vacations", "plans", "countdown", "unaided"} == TERMS
        and [level is None or level in LEVELS for level in terms["bots"]] == [True] * game.seats
        and all(type(terms.get(name, True)) is bool for name in SWITCHES)
        and sorted(clock) in ([], ["days"], ["bank", "days"], ["increment", "initial"])
        and all(type(number) is int and 0 <= number < 10**8 for number in clock.values())
        and all(clock.get(name, 0) < 10**6 for name in ("days", "bank"))
        and type(terms["rules"]) is int
        and type(terms.get("grace", 0)) is int
        and terms["seed_hash"].isalnum()
    )
    if not are_sound:
        raise ValueError("these are not terms that a match can have")


def _expected(match: MatchState, event: LogEvent, seed: bytes | None) -> Draft:
    """What the service would have logged at this point, if asked for the same.

    Release 0.1.0 also flagged a seat that had never moved, let one seat resume a live match, and allowed a
    takeback of what had been revealed. Its offers of a draw lapsed with any move. Its logs stay valid.
    """
    if event.kind == "close":
        return _closing(match, event.data["winners"])
    if match.terms.imported:
        return _from_a_file(match, event)
    if event.kind == "outage" and 0 < event.data["ms"] <= event.at - match.event.at:
        return Draft("outage", None, {"ms": int(event.data["ms"])})
    if due := consequence(match, event.at, seed or b""):
        if (due.kind, event.kind) == ("abort", "flag") and "seat" in due.data:
            return due._replace(kind="flag")
        unknowable = seed is None and due.actor == event.actor == CHANCE
        return due._replace(data={"move": event.data["move"]}) if unknowable else due
    if event.actor is None and (
        event.kind in ABSENCES or (match.terms.is_official and event.kind in RULINGS)
    ):
        return answer(match, Command(event.kind, None, ruling=event.data))
    if (event.actor is None and event.kind != "abort") or event.actor == CHANCE:
        raise ValueError(f"nothing calls for this {event.kind} event")
    action = f"offer_{event.data['of']}" if event.kind == "offer" else event.kind
    if action == "offer_resume":
        action = "resume"
    move, offer = event.data.get("move", ""), event.data.get("offer")
    unknown = tuple(event.data.get("unknown", ()))
    try:
        draft = answer(match, Command(action, event.actor, move, offer=offer, by_bot=True, unknown=unknown))
    except Revealed:
        return Draft("offer", event.actor, {"of": "takeback"})
    if draft.kind == event.kind == "offer" and "stands" not in event.data:
        return draft._replace(data={"of": draft.data["of"]})
    is_lone_resume = event.kind == "resume" and not match.offers and not match.terms.is_official
    return Draft("resume", event.actor, {}) if is_lone_resume else draft


def _closing(match: MatchState, winners: Any) -> Draft:
    if match.over:
        raise ValueError("the match is already over")
    results = [[], *(list(match.game.team(seat)) for seat in range(match.game.seats))] * match.terms.imported
    return imported.closing(next((result for result in results if result == winners), None))


def _from_a_file(match: MatchState, event: LogEvent) -> Draft:
    if match.status == "waiting":
        return Draft("start", None, {})
    if event.kind != "move" or event.actor is None or match.event.kind == "close":
        raise ValueError(f"nothing calls for this {event.kind} event")
    game, clock = match.game, event.data.get("clock")
    game.check_turn(game.reopened(match.state), event.actor)
    data = {"move": game.spell(match.state, event.actor, event.data["move"])}
    return Draft(
        "move",
        event.actor,
        data | ({"clock": clock} if type(clock) is int and 0 <= clock < LONGEST_CLOCK else {}),
    )
