"""The commands that have reached this process and have no answer yet. No clock pays for their wait."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from records.heartbeat import now
from records.match.events import Time


@dataclass(eq=False)
class Wait:
    match_id: str
    since: Time
    counts: bool = True


_current: ContextVar[Wait | None] = ContextVar("wait", default=None)


@contextmanager
def self_inflicted() -> Iterator[None]:
    """Leaves out of the present request's wait what its sender could prolong at will."""
    if (wait := _current.get()) is None:
        yield
        return
    began, wait.counts = now(), False
    try:
        yield
    finally:
        wait.since += now() - began
        wait.counts = True
