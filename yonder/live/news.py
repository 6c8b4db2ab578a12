"""Telling the open sockets of all processes. Within a transaction, they are told after its commit."""

import asyncio
from collections.abc import Iterable, Sequence
from concurrent.futures import wait
from contextlib import suppress
from typing import Any

from django.db import OperationalError, transaction

from records import seating
from records.match.state import MatchState
from records.starting import is_ready
from yonder.live import runtime

START_PATIENCE = 1  # seconds; after that, whoever made a match goes on while it starts
STARTED_AT_ONCE = 30  # few, as their clocks run from before the statement that stores them


def _send(*item: Any) -> None:
    def send() -> None:
        live = runtime.current()
        live.loop.call_soon_threadsafe(live.hear, *item)
        live.loop.call_soon_threadsafe(live.feed.publish, *item)

    transaction.on_commit(send)


def announce(match_id: str, steps: Sequence[MatchState]) -> None:
    """For events that an ORM transaction stored. It starts a match that they made ready."""

    def send() -> None:
        live = runtime.current()
        live.loop.call_soon_threadsafe(live.hear_of, match_id, [step.event for step in steps])
        live.loop.call_soon_threadsafe(live.committed, match_id, steps)
        if is_ready(steps[-1]):
            wait([asyncio.run_coroutine_threadsafe(live.start_match(match_id), live.loop)], START_PATIENCE)

    if steps:
        transaction.on_commit(send)


def announce_made(made: Sequence[seating.MadeMatch]) -> None:
    """As `announce`, for the matches of a round. The ready ones start in a few statements."""

    def start() -> None:
        ready = [one for one in made if is_ready(one.steps[-1])]
        with suppress(OperationalError):  # they stay due, so housekeeping will start them
            for first in range(0, len(ready), STARTED_AT_ONCE):
                for match_id, steps in seating.start_ready(ready[first : first + STARTED_AT_ONCE]).items():
                    announce(match_id, steps)

    for one in made:
        if not is_ready(one.steps[-1]):
            announce(one.id, one.steps)
    transaction.on_commit(start)


def to_match(
    match_id: str, frame: dict[str, Any], for_players: bool = True, spared: Sequence[int] = ()
) -> None:
    """Sends a frame that is no part of the log to a match's sockets, but for the `spared` users'."""
    _send("frame", match_id, frame, for_players, spared)


def to_topic(topic: str, frame: dict[str, Any]) -> None:
    _send("topic", topic, frame)


def to_users(user_ids: Iterable[int]) -> None:
    """Has their open pages ask what is new for them."""
    for user_id in user_ids:
        to_topic(topic_of_user(user_id), {"type": "notices"})


def topic_of_user(user_id: int) -> str:
    return f"users/{user_id}"


def revalidate(user_or_topic: int | str) -> None:
    """Makes their sockets show again that they may be open."""
    _send("revalidate", user_or_topic)


def reseat(match_id: str) -> None:
    """Makes every process read a match's seats again, after one has changed hands without an event."""
    _send("reseat", match_id)
