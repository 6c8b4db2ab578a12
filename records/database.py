"""Postgres for the path of a move, without the ORM's thread hop."""

import time
from collections.abc import Callable, Mapping, Sequence
from typing import Any, LiteralString

import orjson
import psycopg
from django.conf import settings
from psycopg.types.json import set_json_loads
from psycopg_pool import AsyncConnectionPool

from records.match.events import Time
from records.match.refusal import Refusal

UNAVAILABLE = "The club cannot use its database just now. Try again in a moment."
RECONNECT_EVERY = 0.5  # seconds

Parameters = Sequence[object] | Mapping[str, object]


class Database:
    def __init__(self, size: int, mostly_idle: bool) -> None:
        config: Mapping[str, Any] = settings.DATABASES["default"]
        names = {"dbname": "NAME", "user": "USER", "password": "PASSWORD", "host": "HOST", "port": "PORT"}
        options = {name: value for name, value in config["OPTIONS"].items() if name != "pool"}
        options["client_encoding"] = "UTF8"  # as Django does, whatever the database's own is
        self.pool: AsyncConnectionPool = AsyncConnectionPool(
            kwargs={name: config[key] for name, key in names.items() if config[key]} | options,
            configure=_configure,
            # A busy process finds out soon enough that Postgres was restarted. An idle one has to ask.
            check=self._check if mostly_idle else None,
            min_size=1,
            max_size=size,
            timeout=5,
            reconnect_timeout=RECONNECT_EVERY,
            reconnect_failed=self._try_again,
            open=False,
        )
        self.full_at: Time = 0  # when a write last found the disk full
        self._note_trouble()  # a process that has just begun cannot know that there was none

    def _note_trouble(self) -> None:
        self.troubled_at: Time = time.time_ns() // 1_000_000

    async def _check(self, connection: psycopg.AsyncConnection[Any]) -> None:
        try:
            await AsyncConnectionPool.check_connection(connection)
        except psycopg.OperationalError:
            self._note_trouble()
            raise

    async def _try_again(self, pool: AsyncConnectionPool) -> None:
        """Each failure to reconnect starts the next attempt, so there is no back-off to wait out."""
        self._note_trouble()
        await pool.check()

    async def rows(
        self, query: LiteralString, parameters: Parameters | Callable[[], Parameters] = ()
    ) -> list[tuple[Any, ...]]:
        """Runs one statement as a transaction of its own, and returns once it is committed.

        Parameters that hold the time come as a function, as the wait for a connection can be long.
        """
        try:
            async with self.pool.connection() as connection:
                values = parameters() if callable(parameters) else parameters
                return await (await connection.execute(query, values)).fetchall()
        except psycopg.OperationalError as error:
            self._note_trouble()
            if isinstance(error, psycopg.errors.DiskFull):
                self.full_at = self.troubled_at
            else:
                await self.pool.check()  # or each dead connection would fail a request of its own
            raise Refusal("unavailable", UNAVAILABLE) from error


async def _configure(connection: psycopg.AsyncConnection[Any]) -> None:
    set_json_loads(orjson.loads, connection)
    await connection.set_autocommit(True)
    # These statements are prepared while a new club's tables are tiny, and must stay fast as they grow.
    await connection.execute("SET enable_seqscan = off; SET jit = off")
