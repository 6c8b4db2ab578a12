"""Statements that are run often on the ORM's connection. Postgres plans each of them only once."""

from collections.abc import Sequence
from typing import Any

import psycopg
from django.db import connection


def rows(query: str, parameters: Sequence[object]) -> list[tuple[Any, ...]]:
    """Django's own cursors put the parameters into the text, so no statement of theirs can be prepared."""
    with connection.cursor() as cursor:
        raw = connection.connection
        cursor.cursor, raw.prepare_threshold = psycopg.Cursor(raw), 0
        try:
            cursor.execute(query, parameters)  # type: ignore[arg-type]
        finally:
            raw.prepare_threshold = None
        if connection.queries_logged:  # psycopg does not keep a prepared statement's text for Django to log
            connection.queries_log[-1]["sql"] = query
        return list(cursor.fetchall())
