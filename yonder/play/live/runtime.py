"""Each process has one event loop that owns its store, its rooms and its feed.

In a web process that is the server's loop. Elsewhere, as in a worker, it is a thread started on first use.
Synchronous code reaches it through `run` and the functions after it.
"""

import asyncio
import threading
from collections.abc import Coroutine, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from itertools import chain
from typing import Any, TypeVar

from records.database import Database
from records.match.events import LogEvent
from records.match.refusal import Refusal
from records.match.state import MatchState
from records.starting import is_ready
from records.store import Store
from records.table import Table
from yonder.play.live.feed import Feed
from yonder.play.live.rooms import Rooms, Topics, Viewer
from yonder.play.live.summons import summon
from yonder.web import metrics

Result = TypeVar("Result")

START_PATIENCE = 1  # seconds; after that, whoever made a match goes on while it starts


class Live:
    def __init__(self, database: Database) -> None:
        self.loop = asyncio.get_running_loop()
        self.rooms = Rooms()
        self.topics = Topics()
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
        with suppress(Refusal):  # it stays due, so the keeper will start it
            receipt = await self.store.submit(await self.store.open(match_id), None)
            self.committed(match_id, receipt.steps)

    def call_workers(self, match_id: str, match: MatchState) -> None:
        if match.awaits_worker:
            self.celery.submit(summon, match_id, match)

    def hear_of(self, match_id: str, events: Sequence[LogEvent]) -> None:
        """Takes in events that were stored by another way than this loop's store."""
        if not (room := self.rooms.get(match_id)):
            return
        table = room.table
        # A gap means that news was lost, and a join that the seats have changed.
        if events[0].seq > table.log.seq + 1 or any(event.kind == "join" for event in events):
            self.catch_up_soon(table)
        else:
            for event in events:
                table.log.add(event)
            self.rooms.wake(table)

    def reseat(self, match_id: str) -> None:
        if room := self.rooms.get(match_id):
            self.catch_up_soon(room.table)

    def viewers(self) -> Iterator[Viewer]:
        return chain(*(room.viewers for room in self.rooms.values()), *self.topics.values())

    def doubt(self, whose: int | str) -> None:
        if isinstance(whose, str):
            doubted = list(self.topics.get(whose, ()))
        else:
            doubted = [viewer for viewer in self.viewers() if viewer.user_id == whose]
        for viewer in doubted:
            viewer.doubt()

    def catch_up_soon(self, table: Table) -> None:
        async def catch_up() -> None:
            with suppress(Refusal):  # the keeper checks every room's head again
                await self.store.catch_up(table)

        chore = asyncio.create_task(catch_up())
        self.chores.add(chore)
        chore.add_done_callback(self.chores.discard)


_live: Live | None = None
_starting = threading.Lock()


async def start(connections: int, mostly_idle: bool = False) -> Live:
    global _live
    live = Live(Database(connections, mostly_idle))
    await live.store.database.pool.open()
    metrics.keep_sharing()
    _live = live
    return live


def current() -> Live:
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


def announce(match_id: str, steps: Sequence[MatchState]) -> None:
    """As `Live.committed`, for events that an ORM transaction stored. Starts a match that they made ready."""
    if steps:
        live = current()
        live.loop.call_soon_threadsafe(live.hear_of, match_id, [step.event for step in steps])
        live.loop.call_soon_threadsafe(live.committed, match_id, steps)
        if is_ready(steps[-1]):
            wait([asyncio.run_coroutine_threadsafe(live.start_match(match_id), live.loop)], START_PATIENCE)


def notify(
    match_id: str, frame: dict[str, Any], for_players: bool = True, spared: Sequence[int] = ()
) -> None:
    """Sends a frame that is no part of the log to a match's sockets, but for the `spared` users'."""
    live = current()
    live.loop.call_soon_threadsafe(live.rooms.notify, match_id, frame, for_players, spared)
    live.loop.call_soon_threadsafe(live.feed.publish, "frame", match_id, frame, for_players, spared)


def broadcast(topic: str, frame: dict[str, Any]) -> None:
    """Sends a frame to a topic's sockets, in every process."""
    live = current()
    live.loop.call_soon_threadsafe(live.topics.tell, topic, frame)
    live.loop.call_soon_threadsafe(live.feed.publish, "topic", topic, frame)


def doubt(whose: int | str) -> None:
    """Makes the sockets of a user or a topic, in every process, show again that they may be open."""
    live = current()
    live.loop.call_soon_threadsafe(live.doubt, whose)
    live.loop.call_soon_threadsafe(live.feed.publish, "doubt", whose)


def reseat(match_id: str) -> None:
    """Makes every process read a match's seats again, after one has changed hands without an event."""
    live = current()
    live.loop.call_soon_threadsafe(live.reseat, match_id)
    live.loop.call_soon_threadsafe(live.feed.publish, "reseat", match_id)
