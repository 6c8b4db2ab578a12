"""Postgres for the path of a move, without the ORM's thread hop."""

from collections.abc import Mapping, Sequence
from typing import Any, LiteralString

import orjson
import psycopg
from django.conf import settings
from psycopg.types.json import set_json_loads
from psycopg_pool import AsyncConnectionPool

from records.match.refusal import Refusal

UNAVAILABLE = "The club's database is not answering. Try again in a moment."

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
            check=AsyncConnectionPool.check_connection if mostly_idle else None,
            min_size=1,
            max_size=size,
            timeout=5,
            reconnect_timeout=2,  # then the next request tries afresh, rather than waiting out a back-off
            open=False,
        )

    async def rows(self, query: LiteralString, parameters: Parameters = ()) -> list[tuple[Any, ...]]:
        """Runs one statement as a transaction of its own, and returns once it is committed."""
        try:
            async with self.pool.connection() as connection:
                return await (await connection.execute(query, parameters)).fetchall()
        except psycopg.OperationalError as error:
            raise Refusal("unavailable", UNAVAILABLE) from error


async def _configure(connection: psycopg.AsyncConnection[Any]) -> None:
    set_json_loads(orjson.loads, connection)
    await connection.set_autocommit(True)
    # These statements are prepared while a new club's tables are tiny, and must stay fast as they grow.
    await connection.execute("SET enable_seqscan = off; SET jit = off")
