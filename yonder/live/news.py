"""Telling the open sockets of all processes. Within a transaction, they are told after its commit."""

import asyncio
from collections.abc import Iterable, Sequence
from concurrent.futures import wait
from typing import Any

from django.db import transaction

from records.match.state import MatchState
from records.starting import is_ready
from yonder.live import runtime

START_PATIENCE = 1  # seconds; after that, whoever made a match goes on while it starts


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
