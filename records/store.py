"""The path of a move: take the match from the cache, decide, append, and only then tell anyone."""

import asyncio
import re
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple
from weakref import WeakValueDictionary

from cachetools import LRUCache

from records import heartbeat, lost_time, snapshots
from records.append import Appender
from records.database import Database
from records.match.commands import Command
from records.match.decide import Moment, decide
from records.match.events import Time
from records.match.refusal import Refusal
from records.match.state import MatchState
from records.pacing import Pacer
from records.table import PAGE, READ, Table, statement
from records.waits import LONGEST_WAIT, Waits

CACHED_EVENTS = 64_000
LEAST_WEIGHT = 250  # of a match, in events, as it may grow while it is cached
# Seconds, for a match that another transaction holds, or whose flag cannot fall yet
RETRY_PAUSE, COMMAND_PATIENCE, SETTLING_PATIENCE = 0.02, 10, 1
REFUND_EVERY = 5000  # ms, while an outage lasts
NEWS_OF_A_WAIT = 2 * heartbeat.INTERVAL  # ms, until another process has told again, and this one has read it
MATCH_ID = re.compile(r"[a-z0-9]{1,32}")
NO_SUCH_MATCH = "There is no such match."
HELD = "This match cannot be changed just now. Try again in a moment. Its clocks get the time back."
PROBE = "SELECT FROM records_match, records_seat, records_event, {users} LIMIT 0"


class Receipt(NamedTuple):
    seq: int  # of the command's own event
    steps: Sequence[MatchState]  # all that was stored; nothing if the command had been seen before


def _weight(table: Table) -> int:
    return min(max(table.log.seq, LEAST_WEIGHT), CACHED_EVENTS)


class Store:
    """Lives on one event loop. `on_growth` hears of every table that has new committed events."""

    def __init__(self, database: Database, on_growth: Callable[[Table], None]) -> None:
        self.database, self.on_growth = database, on_growth
        self.appender = Appender(database)
        self.pacer, self.waits = Pacer(), Waits()
        self.heartbeat = heartbeat.HeartbeatMonitor(database)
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
        known, is_replayed = table.log.seq, False
        async with table.reading:
            while True:
                prefers_snapshot = not table.log.seq and not is_replayed
                asked = [table.log.seq, prefers_snapshot, table.id]
                if not (rows := await self.database.rows(statement(READ, paged=True), asked)):
                    raise Refusal("not_found", NO_SUCH_MATCH)
                events = table.take(rows[0])
                if prefers_snapshot and not events:
                    if packed := await snapshots.read(self.database, table.id):
                        table.log = packed
                    else:
                        is_replayed = True
                    continue
                async for event in self.pacer.each(events):
                    table.log.add(event)
                if len(events) < PAGE:
                    break
                await self.pacer.pause()
        if table.log.seq > known:
            self.on_growth(table)
        if is_replayed and snapshots.is_wanted(table.log.match):
            with suppress(Refusal):  # reading goes on while the disk is full
                await snapshots.ask_for(self.database, table.id)

    async def check(self) -> None:
        """Returns once a move could get through, which a lock on a whole table prevents."""
        await self.appender.drain()
        await self.database.rows(statement(PROBE))

    async def beat(self) -> bool:
        """For a web process. True if it is the one on duty."""
        await self.check()
        return await self.heartbeat.beat(self.waits.oldest)

    async def submit(self, table: Table, command: Command | None) -> Receipt:
        """Stores what the command calls for, or with None what is overdue. Raises Refusal."""
        if command is None:
            return await self._submit(table, None, None) or Receipt(table.log.seq, ())
        with self.waits.of(table.id) as wait:
            if receipt := await self._submit(table, command, wait.since):
                return receipt
        raise Refusal("unavailable", HELD)

    async def _submit(self, table: Table, command: Command | None, arrived: Time | None) -> Receipt | None:
        """None if it could not be stored in time."""
        give_up = time.monotonic() + (COMMAND_PATIENCE if command else SETTLING_PATIENCE)
        while True:
            async with table.writing:
                if command and (earlier := table.log.keys.get((command.actor, command.key))):
                    if earlier.request != command.request:
                        raise Refusal("key_reused", "That key was already used for another request.")
                    return Receipt(earlier.seq, ())
                known = table.revision
                try:
                    if receipt := await self._try(table, command, arrived):
                        return receipt
                except Refusal as refusal:
                    if refusal.code == "unavailable":
                        raise
                    # Another process may be ahead of this cache.
                    await self.catch_up(table)
                    if table.revision == known:
                        raise
            if table.revision == known:
                if time.monotonic() > give_up:
                    return None
                await asyncio.sleep(RETRY_PAUSE)

    async def _try(self, table: Table, command: Command | None, arrived: Time | None) -> Receipt | None:
        """None if another writer got there first or still is there, or if a flag cannot fall yet."""
        await self.heartbeat.refresh()
        moment, fell_at = self._moment(table, arrived)
        if fell_at:
            await self.heartbeat.read()
            moment, fell_at = self._moment(table, arrived)
        match, known = table.log.match, table.revision
        if fell_at:
            # A flag falls only when no web process can still hold a move that came in time.
            is_awaited = self.waits.has_open(table.id, fell_at) or self.heartbeat.has_wait(table.id, fell_at)
            if is_awaited and not command:
                return Receipt(match.seq, ())
            if is_awaited or not self.heartbeat.has_passed(fell_at):
                await self.catch_up(table)
                return None
        elif not command and self._is_too_soon_to_refund(match, moment.now):
            return Receipt(match.seq, ())

        owed, steps = self.waits.owed.get(table.id), decide(match, command, moment)
        if steps and not await self.appender.append(table.id, steps, table.plan_changes):
            await self.catch_up(table)
            if table.revision == known:
                self.waits.note_held(table.id, arrived)
            return None
        self.waits.forget(table.id, owed)
        if not steps:
            return Receipt(match.seq, ())
        if steps[-1].due is not None:
            self.waits.owe(table.id, moment.now)  # the next clock has run since then, unseen
        for step in steps:
            table.log.adopt(step)
        self.on_growth(table)
        own = [step.seq for step in steps if command and step.event.actor == command.actor]
        return Receipt(own[0] if own else steps[-1].seq, steps)

    def _moment(self, table: Table, arrived: Time | None) -> tuple[Moment, Time | None]:
        """The present with all the time that the match has lost, and when a flag fell, if one did."""
        match, now = table.log.match, heartbeat.now()
        outages = self.heartbeat.outages(now)
        if owed := self.waits.owed_to(table.id):
            outages = lost_time.with_another(outages, owed)
        # Only the next event can give time back, and this process may be the one to store it.
        for began, told in self.heartbeat.waits_for(table.id):
            if told > match.event.at and told - began > LONGEST_WAIT:
                outages = lost_time.with_another(outages, (began, told + NEWS_OF_A_WAIT))
        fell_at = lost_time.flag_fell_at(match, now, outages)
        if arrived and (now - arrived > LONGEST_WAIT or (fell_at and arrived < fell_at)):
            outages = lost_time.with_another(outages, (arrived, now))
            fell_at = lost_time.flag_fell_at(match, now, outages)
        return Moment(now, table.seed, outages, table.plans), fell_at

    def _is_too_soon_to_refund(self, match: MatchState, now: Time) -> bool:
        """Or each look at a match would add an event for as long as a process hangs."""
        return (
            self.heartbeat.has_stopped(now)
            and now - match.event.at < REFUND_EVERY
            and match.due is not None
            and match.due > now
        )
