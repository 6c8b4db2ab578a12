"""Postgres's advisory locks, on the ORM's connection. They hold across all of a club's machines."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, LiteralString

from django.db import connection


class Lock:
    """Each subject, such as a match's id, is locked apart from the others of the same name."""

    def __init__(self, name: str) -> None:
        self.name = name

    def take(self, subject: object = "") -> None:
        """Waits for it, and keeps it until the transaction ends."""
        self._call("pg_advisory_xact_lock", subject)

    def share(self, *subjects: object) -> None:
        """As `take`, for each in turn, but waits only for those who take it."""
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT pg_advisory_xact_lock_shared(hashtext(%s), hashtext(one))"
                " FROM unnest(%s::text[]) AS one",
                [self.name, list(map(str, subjects or [""]))],
            )

    def take_if_free(self, subject: object = "") -> bool:
        return bool(self._call("pg_try_advisory_xact_lock", subject))

    @contextmanager
    def held_if_free(self, subject: object = "") -> Iterator[bool]:
        """Through many transactions. It goes with the connection, so a process that dies lets go of it."""
        is_held = bool(self._call("pg_try_advisory_lock", subject))
        try:
            yield is_held
        finally:
            if is_held:
                self._call("pg_advisory_unlock", subject)

    def _call(self, function: LiteralString, subject: object) -> Any:
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT {function}(hashtext(%s), hashtext(%s))", [self.name, str(subject)])
            return cursor.fetchone()[0]
