"""Tells the open pages of a member or a guest to ask what is new for them."""

from collections.abc import Iterable
from functools import partial

from django.db import transaction

from yonder.play.live import runtime


def topic_of(user_id: int) -> str:
    return f"notices/{user_id}"


def announce(user_ids: Iterable[int]) -> None:
    for user_id in user_ids:
        transaction.on_commit(partial(runtime.broadcast, topic_of(user_id), {"type": "notices"}))
