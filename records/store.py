"""The path of a move: take the match from the cache, decide, append, and only then tell anyone."""

import asyncio
import re
from collections.abc import Callable, Sequence
from typing import NamedTuple
from weakref import WeakValueDictionary

from cachetools import LRUCache

from records import heartbeat
from records.append import Appender
from records.database import Database
from records.match.commands import Command
from records.match.decide import Moment, decide
from records.match.refusal import Refusal
from records.match.state import Match
from records.pacing import Pacer
from records.table import PAGE, READ_PAGE, Table

CACHED_EVENTS = 64_000
LEAST_WEIGHT = 250  # of a match, in events, as it may grow while it is cached
HELD_PAUSE = 0.01  # seconds, before asking again for a match that another transaction holds
MATCH_ID = re.compile(r"[a-z0-9]{1,32}")
NO_SUCH_MATCH = "There is no such match."


class Receipt(NamedTuple):
    seq: int  # of the command's own event
    steps: Sequence[Match]  # all that was stored; nothing if the command had been seen before


def _weight(table: Table) -> int:
    return min(max(table.log.seq, LEAST_WEIGHT), CACHED_EVENTS)


class Store:
    """Lives on one event loop. `on_growth` hears of every table that has new committed events."""

    def __init__(self, database: Database, on_growth: Callable[[Table], None]) -> None:
        self.database, self.on_growth = database, on_growth
        self.appender = Appender(database)
        self.pacer = Pacer()
        self.heartbeat = heartbeat.Heartbeat(database)
        # A table that is still in use outlives the cache, so that there are never two of one match.
        self.tables: WeakValueDictionary[str, Table] = WeakValueDictionary()
        self.recent: LRUCache[str, Table] = LRUCache(CACHED_EVENTS, _weight)

    async def open(self, match_id: str) -> Table:
        """The match as stored now."""
        if not MATCH_ID.fullmatch(match_id):
            raise Refusal("not_found", NO_SUCH_MATCH)
        table = self.tables.setdefault(match_id, Table(match_id))
        await self.catch_up(table)
        self.recent[match_id] = table
        return table

    async def catch_up(self, table: Table) -> None:
        """Reads what other processes have stored."""
        known = table.log.seq
        async with table.reading:
            while True:
                rows = await self.database.rows(READ_PAGE, [table.log.seq, table.id])
                if not rows:
                    raise Refusal("not_found", NO_SUCH_MATCH)
                events = table.take(rows[0])
                async for event in self.pacer.each(events):
                    table.log.add(event)
                if len(events) < PAGE:
                    break
                await self.pacer.pause()
        if table.log.seq > known:
            self.on_growth(table)

    async def submit(self, table: Table, command: Command | None) -> Receipt:
        """Stores what the command calls for, or with None what is overdue. Raises Refusal."""
        is_sure = False
        async with table.writing:
            while True:
                outages = await self.heartbeat.outages()
                match, moment = table.log.match, Moment(heartbeat.now(), table.seed, outages)
                if command and (earlier := table.log.keys.get((command.actor, command.key))):
                    if earlier.request != command.request:
                        raise Refusal("key_reused", "That key was already used for another request.")
                    return Receipt(earlier.seq, ())
                try:
                    steps = decide(match, command, moment)
                except Refusal:
                    # Another process may be ahead of this cache.
                    await self.catch_up(table)
                    if table.log.seq == match.seq:
                        raise
                    continue
                if not steps:
                    return Receipt(match.seq, ())
                if steps[0].event.kind == "flag" and not is_sure:
                    is_sure = True
                    await self.heartbeat.outages(afresh=True)  # the database may have just gone down
                    continue
                if await self.appender.append(table.id, steps):
                    break
                await self.catch_up(table)
                if table.log.seq == match.seq:
                    await asyncio.sleep(HELD_PAUSE)
        for step in steps:
            table.log.adopt(step)
        self.on_growth(table)
        own = [step.seq for step in steps if command and step.event.actor == command.actor]
        return Receipt(own[0] if own else steps[-1].seq, steps)
