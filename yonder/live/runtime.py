"""Each process has one event loop that owns its store, its rooms and its feed.

In a web process that is the server's loop. Elsewhere, as in a worker, it is a thread started on first use.
Synchronous code reaches it through `run`, and through `yonder.live.news`.
"""

import asyncio
import threading
from collections.abc import Callable, Coroutine, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import chain
from typing import Any, TypeVar

from records.database import Database
from records.match.events import LogEvent
from records.match.refusal import Refusal
from records.match.state import MatchState
from records.store import Store
from records.table import Table
from yonder.live.feed import Feed
from yonder.live.rooms import Rooms, Topics, Viewer
from yonder.web import metrics

Result = TypeVar("Result")


# Apps add to these. Each is called, in a thread, for a match that waits for a worker.
dispatchers: list[Callable[[str, MatchState], None]] = []


class Runtime:
    def __init__(self, database: Database) -> None:
        self.loop = asyncio.get_running_loop()
        self.rooms = Rooms()
        self.topics = Topics()
        self.online: frozenset[int] = frozenset()  # which `presence` keeps up to date
        self.store = Store(database, self.rooms.wake)
        self.feed = Feed()
        self.celery = ThreadPoolExecutor(1, "celery")  # its client blocks
        self.chores: set[asyncio.Task[None]] = set()

    def committed(self, match_id: str, steps: Sequence[MatchState]) -> None:
        """Tells the other processes of stored events, and calls the workers that the match now waits for."""
        if steps:
            if not self.feed.is_alone:
                self.feed.publish("events", match_id, [step.event for step in steps])
            self.call_workers(match_id, steps[-1])

    async def start_match(self, match_id: str) -> None:
        with suppress(Refusal):  # it stays due, so housekeeping will start it
            receipt = await self.store.submit(await self.store.open(match_id), None)
            self.committed(match_id, receipt.steps)

    def call_workers(self, match_id: str, match: MatchState) -> None:
        if match.awaits_worker:
            for dispatch in dispatchers:
                self.celery.submit(dispatch, match_id, match)

    def hear(self, kind: str, subject: Any, *news: Any) -> None:
        """Takes in what `yonder.live.news` has sent, from this process or another."""
        if kind == "frame":
            self.rooms.notify(subject, *news)
        elif kind == "topic":
            self.topics.tell(subject, *news)
        elif kind == "reseat" and subject in self.rooms:
            self.catch_up_soon(self.rooms[subject].table)
        elif kind == "revalidate" and isinstance(subject, str):
            for viewer in self.topics.get(subject, ()):
                viewer.revalidate()
        elif kind == "revalidate":
            for viewer in (one for one in self.viewers() if one.user_id == subject):
                viewer.revalidate()

    def hear_of(self, match_id: str, events: Sequence[LogEvent]) -> None:
        """Takes in events that were stored by another way than this loop's store."""
        if not (room := self.rooms.get(match_id)):
            return
        table = room.table
        # A gap means that news was lost, and a join or a leave that the seats have changed.
        if events[0].seq > table.log.seq + 1 or any(event.kind in ("join", "leave") for event in events):
            self.catch_up_soon(table)
        else:
            for event in events:
                table.log.add(event)
            self.rooms.wake(table)

    def viewers(self) -> Iterator[Viewer]:
        return chain(*(room.viewers for room in self.rooms.values()), *self.topics.values())

    def catch_up_soon(self, table: Table) -> None:
        async def catch_up() -> None:
            with suppress(Refusal):  # housekeeping checks every room's head again
                await self.store.catch_up(table)

        chore = asyncio.create_task(catch_up())
        self.chores.add(chore)
        chore.add_done_callback(self.chores.discard)


_live: Runtime | None = None
_starting = threading.Lock()


async def start(connections: int, mostly_idle: bool = False) -> Runtime:
    global _live
    live = Runtime(Database(connections, mostly_idle))
    await live.store.database.pool.open()
    metrics.keep_sharing()
    _live = live
    return live


def current() -> Runtime:
    if _live is not None:
        return _live
    with _starting:
        if _live is not None:
            return _live
        loop = asyncio.new_event_loop()
        threading.Thread(target=loop.run_forever, name="live", daemon=True).start()
        return asyncio.run_coroutine_threadsafe(start(connections=2, mostly_idle=True), loop).result()


def database() -> Database:
    return current().store.database


def run(coroutine: Coroutine[Any, Any, Result], patience: float | None = None) -> Result:
    """After `patience` seconds it raises TimeoutError, and the coroutine goes on."""
    return asyncio.run_coroutine_threadsafe(coroutine, current().loop).result(patience)


def flush() -> None:
    """For a command that is about to end: waits until its news and its calls for workers have gone out."""

    async def sent() -> None:
        live = current()
        await asyncio.wrap_future(live.celery.submit(lambda: None))
        if live.feed.sending:
            await live.feed.sending

    run(sent())
