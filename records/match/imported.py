"""The events of a game that was played elsewhere. The service timed and rolled nothing in it."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

from games import Game, Outcome
from records.match.clocks import DAY
from records.match.events import FORMAT, Draft, LogEvent, Time, content_of
from records.match.seed import commitment, link, salt

SEED = bytes(32)  # an import has nothing to hide, and the same game should give the same hashes
LONGEST_MOVE = 30 * DAY
REASON = "as recorded"


def opening(game: Game[Any]) -> list[Draft]:
    terms = {
        "format": FORMAT,
        "game": game.slug,
        "rules": game.rules_version,
        "options": game.options,
        "bots": [None] * game.seats,
        "clock": None,
        "rated": False,
        "takebacks": False,
        "seed_hash": commitment(SEED),
        "imported": True,
    }
    return [Draft("create", None, terms), Draft("start", None, {})]


def closing(winners: Sequence[int] | None) -> Draft:
    """The file's result, where the moves do not give one. No winners is a draw, and None no result."""
    return Draft("close", None, {"winners": winners})


def outcome_of(game: Game[Any], winners: Sequence[int] | None) -> Outcome | None:
    return None if winners is None else Outcome.win(winners, REASON, game.seats)


@cache
def _salt(seq: int) -> str:
    return salt(SEED, seq)


def chain(drafts: Iterable[tuple[Draft, Time]], after: LogEvent | None = None) -> list[LogEvent]:
    events, head = [], after.hash if after else ""
    for seq, (draft, at) in enumerate(drafts, start=after.seq + 1 if after else 1):
        head = link(head, _salt(seq), content_of(seq, *draft, at))
        events.append(LogEvent(seq, *draft, at, head))
    return events
