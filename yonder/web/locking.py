"""A held lock delays only those who need it, and not for long."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from typing import Any, TypeVar
from weakref import WeakSet

from django.db import connection, transaction
from django.db.models import Model

from yonder.web.errors import BUSY
from yonder.web.queues import Queues

LONGEST_LOCK_WAIT = 5  # seconds, in Postgres
LONGEST_QUEUE_WAIT = 7  # seconds, behind other requests for the same row

Row = TypeVar("Row", bound=Model)

_rows = Queues(1, ("unavailable", BUSY), patience=LONGEST_QUEUE_WAIT)
_limited: WeakSet[Any] = WeakSet()


@contextmanager
def locked(model: type[Row], pk: object) -> Iterator[Row | None]:
    """A transaction that holds a row. Of a web process's requests, only one waits for it in Postgres."""
    may_queue = "pool" in connection.settings_dict["OPTIONS"] and not connection.in_atomic_block
    with ExitStack() as stack:
        with _rows.admitted((model, pk)) if may_queue else nullcontext():
            stack.enter_context(transaction.atomic())
            row = model._default_manager.select_for_update(no_key=True).filter(pk=pk).first()
        yield row


def limit_lock_waits(connection: Any, **kwargs: Any) -> None:
    """Receives `connection_created`, which comes each time that a connection is taken from the pool."""
    if connection.connection not in _limited:
        with connection.cursor() as cursor:
            cursor.execute(f"SET lock_timeout = '{LONGEST_LOCK_WAIT}s'")
        _limited.add(connection.connection)
