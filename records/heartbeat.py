"""Notices when the service was down, so that nobody loses on time for it."""

import time

from django.db import connection

from records.database import Database
from records.match.consequences import Outage
from records.match.events import Time, to_datetime, to_time

INTERVAL = 1000
LONGEST_GAP = 3000  # that is put down to a busy machine
LONGEST_TROUBLED_GAP = 1500  # if the database failed in it, or a process started
FULL_FOR = 5000  # how long the disk counts as full after a write has found it so

# Of several processes, one wins each beat. The lock makes the others see that it did.
BEAT = """
WITH last AS (SELECT id, at FROM records_heartbeat WHERE at <= %(due)s FOR UPDATE),
gap AS (INSERT INTO records_outage (began, ended) SELECT at, %(now)s FROM last WHERE at < %(late)s)
UPDATE records_heartbeat AS h SET at = %(now)s FROM last WHERE h.id = last.id RETURNING h.id
"""
# A gap that no beat has closed yet counts too.
OUTAGES = """
SELECT began, ended, true FROM records_outage WHERE ended > %(since)s
UNION ALL SELECT at, %(now)s, false FROM records_heartbeat WHERE at < %(late)s
ORDER BY ended
"""


def now() -> Time:
    return time.time_ns() // 1_000_000


def outages_between(since: Time, until: Time) -> list[Outage]:
    """Read within the ORM's transaction."""
    times = {"since": since, "now": until, "late": until - LONGEST_GAP}
    with connection.cursor() as cursor:
        cursor.execute(OUTAGES, {name: to_datetime(time) for name, time in times.items()})
        return [(to_time(began), to_time(ended)) for began, ended, _ in cursor.fetchall()]


class Heartbeat:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.closed: list[Outage] = []
        self.known: list[Outage] = []  # oldest first
        self.read_at = 0

    async def beat(self) -> bool:
        """Says that the service is up. True for the one process that won this beat."""
        won = await self.database.rows(BEAT, self._times)
        await self._read()
        return bool(won)

    @property
    def is_disk_full(self) -> bool:
        return now() - self.database.full_at < FULL_FOR

    async def outages(self, afresh: bool = False) -> list[Outage]:
        """A recent reading will do, unless the database has failed since."""
        if afresh or self.read_at <= max(now() - LONGEST_GAP + INTERVAL, self.database.troubled_at):
            await self._read()
        return self.known

    async def _read(self) -> None:
        asked_at, earlier = now(), self.closed
        since = to_datetime(earlier[-1][1] if earlier else 0)
        rows = await self.database.rows(OUTAGES, lambda: self._times() | {"since": since})
        self.closed = earlier + [(to_time(began), to_time(ended)) for began, ended, closed in rows if closed]
        self.known = earlier + [(to_time(began), to_time(ended)) for began, ended, _ in rows]
        self.read_at = asked_at

    def _times(self) -> dict[str, object]:
        moment = now()
        late = max(moment - LONGEST_GAP, min(self.database.troubled_at, moment - LONGEST_TROUBLED_GAP))
        times = {"now": moment, "due": moment - INTERVAL * 9 // 10, "late": late}
        return {name: to_datetime(time) for name, time in times.items()}
