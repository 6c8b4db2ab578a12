"""Notices when the service was down or hung, so that nobody loses on time for it.

Each web process beats in a row of its own. The club's heartbeat follows the oldest of those beats, as nobody
can know whose moves are waiting in a process that hangs.
"""

import secrets
import time
from collections.abc import Callable, Mapping

import orjson
from django.db import connection

from records.database import Database
from records.match.consequences import Outage
from records.match.events import Time, to_datetime, to_time

INTERVAL = 1000
LONGEST_GAP = 3000  # that is put down to a busy machine
LONGEST_TROUBLED_GAP = 1500  # if the database failed in it, a process started, or a match fell due
LONGEST_HANG = 45_000  # after which the club goes on without that process
FULL_FOR = 5000  # how long the disk counts as full after a write has found it so

OWN_BEAT = """
INSERT INTO records_webprocess (name, at, backend, waits) VALUES (%s, %s, pg_backend_pid(), %s::jsonb)
ON CONFLICT (name) DO UPDATE SET at = excluded.at, backend = excluded.backend, waits = excluded.waits
RETURNING name
"""
# A process whose connection has closed is dead, and its players have gone to another. A gap ends once all
# the others are back. The lock lets only one process record it.
CLUB_BEAT = """
WITH gone AS (
    DELETE FROM records_webprocess WHERE name IN (
        SELECT name FROM records_webprocess
        WHERE at < %(given_up)s
            OR backend NOT IN (SELECT pid FROM pg_stat_activity WHERE datname = current_database())
        FOR UPDATE SKIP LOCKED)
    RETURNING name
), webs AS (
    SELECT min(at) AS oldest, min(name) FILTER (WHERE at >= %(recent)s) AS on_duty
    FROM records_webprocess WHERE name NOT IN (SELECT name FROM gone)
), last AS (
    SELECT id, at, at < %(late)s OR (
        at < %(recent)s AND EXISTS (SELECT FROM records_match WHERE due_at BETWEEN h.at AND %(now)s)
    ) AS is_gap FROM records_heartbeat AS h FOR UPDATE
), gap AS (
    INSERT INTO records_outage (began, ended)
    SELECT at, %(now)s FROM last, webs WHERE is_gap AND oldest >= %(recent)s
), beat AS (
    UPDATE records_heartbeat AS h SET at = CASE WHEN is_gap THEN %(now)s ELSE oldest END FROM last, webs
    WHERE h.id = last.id AND CASE WHEN is_gap THEN oldest >= %(recent)s ELSE oldest > last.at END
)
SELECT on_duty FROM webs
"""
READ = """
SELECT at, (SELECT json_agg(json_build_array((extract(epoch FROM w.at) * 1000)::bigint, waits))
        FROM records_webprocess AS w WHERE name <> %s),
    ARRAY(SELECT ARRAY[began, ended] FROM records_outage WHERE ended > %s ORDER BY ended)
FROM records_heartbeat
"""


def now() -> Time:
    return time.time_ns() // 1_000_000


def outages_between(since: Time, until: Time) -> list[Outage]:
    """Read within the ORM's transaction. A gap that no beat has closed yet counts too."""
    with connection.cursor() as cursor:
        cursor.execute(READ, ["", to_datetime(since)])
        at, _, gaps = cursor.fetchone()
    closed = [(to_time(began), to_time(ended)) for began, ended in gaps]
    return [*closed, (to_time(at), until)] if to_time(at) < until - LONGEST_GAP else closed


class HeartbeatMonitor:
    def __init__(self, database: Database) -> None:
        self.database, self.name = database, secrets.token_hex(8)
        # As last read
        self.read_at: Time = 0
        self.at: Time = 0
        self.closed: list[Outage] = []  # oldest first
        self.waits: list[tuple[Time, Mapping[str, Time]]] = []  # of each other web process, at its beat

    async def beat(self, waits: Callable[[], Mapping[str, Time]]) -> bool:
        """Says that this process is up, and what waits in it. True for the one that is on duty."""
        await self.database.rows(
            OWN_BEAT, lambda: [self.name, to_datetime(now()), orjson.dumps(waits()).decode()]
        )
        [(on_duty,)] = await self.database.rows(CLUB_BEAT, self._times)
        await self.read()
        return bool(on_duty == self.name)

    @property
    def is_disk_full(self) -> bool:
        return now() - self.database.full_at < FULL_FOR

    def has_stopped(self, moment: Time) -> bool:
        return self.at < self._late(moment)

    def outages(self, moment: Time) -> list[Outage]:
        """With the gap that is still open. The moment must be taken after `refresh`, which can wait long."""
        return [*self.closed, (self.at, moment)] if self.has_stopped(moment) else self.closed

    def has_passed(self, moment: Time) -> bool:
        """Whether every web process has been up since then."""
        return self.at >= moment

    def waits_for(self, match_id: str) -> list[tuple[Time, Time]]:
        """Those in other processes, each from its start to the beat that told of it."""
        return [(waits[match_id], at) for at, waits in self.waits if match_id in waits]

    def has_wait(self, match_id: str, before: Time) -> bool:
        return any(began < before for began, _ in self.waits_for(match_id))

    async def refresh(self) -> None:
        """The last reading will do while its beat is recent, unless the database has failed since."""
        if self.has_stopped(now()) or self.read_at <= self.database.troubled_at:
            await self.read()

    async def read(self) -> None:
        await self._read()
        if now() - self.read_at > INTERVAL:  # a late answer may tell how things stood before its wait
            await self._read()

    async def _read(self) -> None:
        asked_at, earlier = now(), self.closed
        since = to_datetime(earlier[-1][1] if earlier else 0)
        [(at, waits, gaps)] = await self.database.rows(READ, [self.name, since])
        if not asked_at < self.read_at <= now():  # or a later question was answered first
            self.read_at, self.at, self.waits = asked_at, to_time(at), waits or []
            self.closed = earlier + [(to_time(began), to_time(ended)) for began, ended in gaps]

    def _late(self, moment: Time) -> Time:
        """A last beat from before this is the start of an outage."""
        return max(moment - LONGEST_GAP, min(self.database.troubled_at, moment - LONGEST_TROUBLED_GAP))

    def _times(self) -> dict[str, object]:
        moment = now()
        times = {
            "now": moment,
            "recent": moment - LONGEST_TROUBLED_GAP,
            "late": self._late(moment),
            "given_up": moment - LONGEST_HANG,
        }
        return {name: to_datetime(time) for name, time in times.items()}
