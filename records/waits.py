"""The commands that have reached this process and have no answer yet. No clock pays for their wait."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from cachetools import TTLCache

from records.heartbeat import now
from records.match.consequences import Outage
from records.match.events import Time

LONGEST_WAIT = 1000  # ms, that counts as lag
LONGEST_HELD_WAIT = 200  # the same, for a match that another transaction holds
OWED_FOR = 10  # seconds; housekeeping tries several times a second, and each try at a held match renews it
MOST_OWED = 100_000


@dataclass(eq=False)
class Wait:
    match_id: str
    since: Time
    counts: bool = True


_current: ContextVar[Wait | None] = ContextVar("wait", default=None)


class Waits:
    """Lives on the store's event loop."""

    def __init__(self) -> None:
        self.open: set[Wait] = set()
        # By match, the time that no event has given back yet, though its command may have had an answer.
        self.owed: TTLCache[str, Outage] = TTLCache(MOST_OWED, OWED_FOR)

    @contextmanager
    def of(self, match_id: str) -> Iterator[Wait]:
        """Within another wait for the match, as a command is within its request, it began with that one."""
        outer = _current.get()
        wait = Wait(match_id, outer.since if outer and outer.match_id == match_id else now())
        self.open.add(wait)
        token = _current.set(wait)
        try:
            yield wait
        finally:
            _current.reset(token)
            self.open.remove(wait)

    def owe(self, match_id: str, since: Time, lag: int = LONGEST_WAIT) -> None:
        """Notes that the match could take no command from then until now, unless that is only lag."""
        if now() - since > lag:
            began, _ = self.owed.get(match_id, (since, since))
            self.owed[match_id] = min(began, since), now()

    def note_held(self, match_id: str, arrived: Time | None) -> None:
        """Once a command has found its match held, time is owed until the match is free."""
        if arrived:
            self.owe(match_id, arrived, LONGEST_HELD_WAIT)
        elif owed := self.owed.get(match_id):
            self.owe(match_id, owed[0], lag=0)

    def owed_to(self, match_id: str) -> Outage | None:
        """A match counts as held from one try to the next."""
        owed = self.owed.get(match_id)
        return owed and (owed[0], owed[1] + LONGEST_WAIT)

    def forget(self, match_id: str, paid: Outage | None) -> None:
        if paid and self.owed.get(match_id) == paid:
            del self.owed[match_id]

    def has_open(self, match_id: str, before: Time) -> bool:
        return any(wait.match_id == match_id and wait.counts and wait.since < before for wait in self.open)

    def oldest(self) -> dict[str, Time]:
        """By match, since when something has waited."""
        found = {match_id: began for match_id, (began, _) in self.owed.items()}
        for wait in self.open:
            if wait.counts:
                found[wait.match_id] = min(wait.since, found.get(wait.match_id, wait.since))
        return found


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
