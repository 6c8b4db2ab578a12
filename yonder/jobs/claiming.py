"""Sharing slow work among workers without a row lock, for which a member's request would have to wait."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar

from django.db.models import Model, QuerySet

from records.locks import Lock

Row = TypeVar("Row", bound=Model)

MOST_WORKERS = 64


@contextmanager
def first_free(waiting: QuerySet[Row]) -> Iterator[Row | None]:
    """The first row that no other worker has. Others can still change or delete it meanwhile."""
    lock = Lock(waiting.model._meta.label)
    for pk in waiting.values_list("pk", flat=True)[:MOST_WORKERS]:
        with lock.held_if_free(pk) as is_held:
            if is_held and (row := waiting.filter(pk=pk).first()):
                yield row
                return
    yield None
