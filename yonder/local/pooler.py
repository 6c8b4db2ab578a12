"""Finds out whether a pooler, such as PgBouncer, lends one session of Postgres to several clients."""

from typing import Any

import psycopg
from django.db import connection

from yonder.local.errors import CommandError

ROUNDS = 3


def check_sessions_are_kept() -> None:
    """Locks, settings and prepared statements last for a session, and would pass to other clients."""
    arguments: dict[str, Any] = connection.get_connection_params() | {"autocommit": True}
    with psycopg.connect(**arguments) as one, psycopg.connect(**arguments) as other:
        # Twice running for one of them, or a pooler that deals two sessions in turn would pass.
        seen = {
            (client, client.execute("SELECT pg_backend_pid()").fetchone())
            for client in [one, one, other] * ROUNDS
        }
    if len(seen) != 2 or len({process for _, process in seen}) != 2:
        raise CommandError(
            "DATABASE_URL leads to a pooler that shares sessions, as PgBouncer does in transaction mode. "
            "Yonder keeps locks and prepared statements in its sessions. "
            "Set pool_mode = session, or connect to Postgres directly."
        )
