"""The chores of a web process: the heartbeat, flags and timers, and making up for whatever Redis dropped.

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

from records import heartbeat
from records.match.consequences import refund
from records.match.events import Event, to_datetime
from records.match.refusal import Refusal
from records.table import Table
from yonder.accounts.tickets import lapsed
from yonder.play import actions
from yonder.play.live import jobs, runtime
from yonder.play.live.presence import Presence

logger = logging.getLogger(__name__)

CONNECTIONS = 6
DUE_POLL = 0.2  # seconds; so a flag falls at most this late
WORK_OVERDUE = 3000  # ms
ASK_AGAIN_AFTER = 8  # seconds
JOB_POLL = 0.5  # seconds
TICKET_POLL = 5  # seconds

DUE = "SELECT id FROM records_match WHERE due_at <= %s AND id <> ALL (%s) ORDER BY due_at LIMIT 50"
AWAITING_WORKERS = (
    "SELECT id FROM records_match WHERE awaits_worker AND updated_at < %s AND id <> ALL (%s) LIMIT 50"
)
HEADS = "SELECT id, seq FROM records_match WHERE id = ANY (%s)"


class Keeper:
    def __init__(self, live: runtime.Live) -> None:
        self.live, self.database = live, live.store.database
        self.presence = Presence(live.rooms, live.feed)
        self.asked: TTLCache[str, bool] = TTLCache(100_000, ASK_AGAIN_AFTER)
        self.broken: TTLCache[str, bool] = TTLCache(100_000, 60)
        self.on_duty = False
        self.checked_for = self.database.troubled_at

    async def beat(self) -> None:
        if self.live.store.heartbeat.is_disk_full:
            # A beat needs no room, so it could go on while no move can be stored, and clocks would run.
            self.live.feed.publish("disk_full", self.database.full_at)
            raise OSError("The database's disk is full.")
        self.on_duty |= await self.live.store.heartbeat.beat()

    async def replace_dead_connections(self) -> None:
        """The ORM's pool would find them one by one, and make a request wait longer after each."""
        if self.checked_for != self.database.troubled_at:
            self.checked_for = self.database.troubled_at
            await asyncio.to_thread(connection.pool.check)  # type: ignore[attr-defined]

    async def settle_due(self) -> None:
        rows = await self.database.rows(DUE, [to_datetime(heartbeat.now()), list(self.broken)])
        await asyncio.gather(*(self.visit(match_id) for (match_id,) in rows))

    async def sweep(self) -> None:
        """Done by whichever process won the last beat."""
        if not self.on_duty:
            return
        self.on_duty = False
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
                if refund(room.table.log.match, heartbeat.now(), self.live.store.heartbeat.known):
                    await actions.settle(room.table)

    async def check_tickets(self) -> None:
        """The news of a revoked token or a suspension may have been lost."""
        gone = await lapsed(self.database, {one.ticket for one in self.live.viewers() if one.ticket})
        for viewer in self.live.viewers() if gone else ():
            if viewer.ticket and viewer.ticket.key in gone:
                viewer.doubt()

    async def visit(self, match_id: str) -> Table | None:
        """Opening a match settles it. One that cannot be replayed must not hold up the others."""
        try:
            return await actions.open_match(match_id)
        except Refusal:
            return None
        except Exception:
            logger.exception("Match %s cannot be settled.", match_id)
            self.broken[match_id] = True
            return None

    async def listen(self) -> None:
        await self.live.feed.listen(self.hear)

    def hear(self, kind: str, subject: Any, *news: Any) -> None:
        if kind == "events" and subject in self.live.rooms:
            self.live.hear_of(subject, [Event(**fields) for fields in news[0]])
        elif kind == "frame":
            self.live.rooms.notify(subject, *news)
        elif kind == "topic":
            self.live.topics.tell(subject, *news)
        elif kind == "doubt":
            self.live.doubt(subject)
        elif kind == "reseat":
            self.live.reseat(subject)
        elif kind == "disk_full":
            self.database.full_at = max(self.database.full_at, subject)
        elif kind == "presence":
            self.presence.hear(subject, news[0])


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
async def keeping() -> AsyncIterator[None]:
    keeper = Keeper(await runtime.start(CONNECTIONS))
    chores = [
        every(heartbeat.INTERVAL / 1000, keeper.beat),
        every(DUE_POLL, keeper.settle_due),
        every(DUE_POLL, keeper.replace_dead_connections),
        every(1, keeper.sweep),
        every(1, keeper.check_rooms),
        every(1, keeper.presence.share),
        every(1, keeper.listen),
        every(TICKET_POLL, keeper.check_tickets),
        every(JOB_POLL, jobs.sweep),
    ]
    tasks = [asyncio.create_task(chore) for chore in chores]
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks, timeout=1)
        await keeper.database.pool.close(timeout=1)
