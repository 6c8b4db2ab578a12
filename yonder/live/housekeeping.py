"""A web process's periodic work: the heartbeat, flags, timers, and making up for what Redis dropped.

All of it follows from what is stored, so any number of processes can do it, and a restart forgets nothing.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import Any

from cachetools import TTLCache
from django.db import connection
from redis import RedisError

from games import MissingGame
from records import heartbeat
from records.match.consequences import refund
from records.match.events import LogEvent, to_datetime
from records.match.refusal import Refusal
from records.table import Table
from yonder.jobs import registry
from yonder.live import matches, runtime
from yonder.live.presence import Presence
from yonder.live.socket_auth import lapsed
from yonder.local import signs
from yonder.web.garbage import Collector

logger = logging.getLogger(__name__)

CONNECTIONS = 6
DUE_POLL = 0.2  # seconds; so a flag falls at most this late, or twice that among several web processes
WORK_OVERDUE = 3000  # ms
ASK_AGAIN_AFTER = 8  # seconds
JOB_POLL = 0.5  # seconds
CREDENTIAL_POLL = 5  # seconds
MOST_VISITS = 50  # begun at once

DUE = "SELECT id, due_at FROM records_match WHERE due_at <= %s AND id <> ALL (%s) ORDER BY due_at LIMIT %s"
AWAITING_WORKERS = (
    "SELECT id FROM records_match WHERE awaits_worker AND updated_at < %s AND id <> ALL (%s) LIMIT 50"
)
HEADS = "SELECT id, seq FROM records_match WHERE id = ANY (%s)"


class Housekeeper:
    def __init__(self, live: runtime.Runtime) -> None:
        self.live, self.database = live, live.store.database
        self.presence = Presence(live)
        self.asked: TTLCache[str, bool] = TTLCache(100_000, ASK_AGAIN_AFTER)
        self.broken: TTLCache[str, bool] = TTLCache(100_000, 60)
        self.visits: dict[str, asyncio.Task[Table | None]] = {}
        self.beating = asyncio.Lock()
        self.on_duty = False
        self.checked_for = self.database.troubled_at

    async def beat(self) -> None:
        if self.live.store.heartbeat.is_disk_full:
            # A beat needs no room, so it could go on while no move can be stored, and clocks would run.
            self.live.feed.publish("disk_full", self.database.full_at)
            raise OSError("The database's disk is full.")
        async with self.beating:
            self.on_duty = await self.live.store.beat()

    async def replace_dead_connections(self) -> None:
        """The ORM's pool would find them one by one, and make a request wait longer after each."""
        if self.checked_for != self.database.troubled_at:
            self.checked_for = self.database.troubled_at
            await asyncio.to_thread(connection.pool.check)  # type: ignore[attr-defined]

    async def settle_due(self) -> None:
        """A flag waits for a beat of every web process, so all beat faster when something is due soon."""
        soon = to_datetime(heartbeat.now() + heartbeat.INTERVAL)
        rows = await self.database.rows(DUE, [soon, [*self.broken, *self.visits], MOST_VISITS])
        now = to_datetime(heartbeat.now())
        if rows or self.visits:
            await self.beat()
        for match_id in [*(match_id for match_id, due in rows if due <= now), *self.live.store.waits.owed]:
            self.visit_soon(match_id)

    async def sweep(self) -> None:
        """Done by one process, for as long as it beats."""
        if not self.on_duty:
            return
        since = to_datetime(heartbeat.now() - WORK_OVERDUE)
        for (match_id,) in await self.database.rows(AWAITING_WORKERS, [since, list(self.asked)]):
            self.asked[match_id] = True
            if table := await self.visit(match_id):
                self.live.call_workers(match_id, table.log.match)

    async def check_rooms(self) -> None:
        if not self.live.rooms:
            return
        for match_id, seq in await self.database.rows(HEADS, [list(self.live.rooms)]):
            if room := self.live.rooms.get(match_id):
                if seq > room.table.log.seq:
                    await self.live.store.catch_up(room.table)
                now = heartbeat.now()
                if refund(room.table.log.match, now, self.live.store.heartbeat.outages(now)):
                    self.visit_soon(match_id)

    async def check_credentials(self) -> None:
        """The news of a revoked token or a suspension may have been lost."""
        gone = await lapsed(self.database, {one.credential for one in self.live.viewers() if one.credential})
        for viewer in self.live.viewers() if gone else ():
            if viewer.credential and viewer.credential.key in gone:
                viewer.revalidate()

    def visit_soon(self, match_id: str) -> None:
        """In a task of its own, so that a match that is held keeps no other waiting."""
        if match_id not in self.visits:
            self.visits[match_id] = asyncio.create_task(self.visit(match_id))
            self.visits[match_id].add_done_callback(lambda _: self.visits.pop(match_id))

    async def visit(self, match_id: str) -> Table | None:
        """Opening a match settles it. One that cannot be replayed must not hold up the others."""
        try:
            return await matches.open_match(match_id)
        except Refusal:
            return None
        except MissingGame:
            self.broken[match_id] = True
            return None
        except Exception:
            logger.exception("Match %s cannot be settled.", match_id)
            self.broken[match_id] = True
            return None

    async def listen(self) -> None:
        await self.live.feed.listen(self.hear)

    def hear(self, kind: str, subject: Any, *news: Any) -> None:
        if kind == "events" and subject in self.live.rooms:
            self.live.hear_of(subject, [LogEvent(**fields) for fields in news[0]])
        elif kind == "disk_full":
            self.database.full_at = max(self.database.full_at, subject)
        elif kind == "presence":
            self.presence.hear(subject, *news)
        else:
            self.live.hear(kind, subject, *news)

    async def start_jobs(self) -> None:
        await registry.sweep(self.database, self.live.celery)


async def show_life() -> None:
    """From the event loop, and without the database: a process that only waits for that is not hung."""
    signs.give()


async def every(seconds: float, chore: Callable[[], Awaitable[None]]) -> None:
    failing = False
    while True:
        try:
            await chore()
            failing = False
        except (Refusal, RedisError, OSError) as error:
            if not failing:
                logger.warning("%s has to wait: %s", chore.__name__, error.__cause__ or error)
            failing = True
        except Exception:
            logger.exception("%s failed.", chore.__name__)
        await asyncio.sleep(seconds)


@asynccontextmanager
async def running() -> AsyncIterator[None]:
    housekeeper = Housekeeper(await runtime.start(CONNECTIONS))
    chores = [
        every(signs.EVERY, show_life),
        every(heartbeat.INTERVAL / 1000, housekeeper.beat),
        every(DUE_POLL, housekeeper.settle_due),
        every(DUE_POLL, housekeeper.replace_dead_connections),
        every(1, housekeeper.sweep),
        every(1, housekeeper.check_rooms),
        every(1, housekeeper.presence.share),
        every(1, housekeeper.listen),
        every(CREDENTIAL_POLL, housekeeper.check_credentials),
        every(JOB_POLL, housekeeper.start_jobs),
        every(1, Collector().collect_if_grown),
    ]
    tasks: list[asyncio.Task[Any]] = [asyncio.create_task(chore) for chore in chores]
    try:
        yield
    finally:
        tasks += housekeeper.visits.values()
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks, timeout=1)
        await housekeeper.database.pool.close(timeout=1)
