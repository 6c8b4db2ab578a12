"""Opening a match for someone who may see it."""

from channels.db import database_sync_to_async
from django.db import connection

from games import MissingGame
from records.match.refusal import Refusal
from records.seating import read_unfolded
from records.store import NO_SUCH_MATCH
from records.table import Table
from yonder.live import matches, runtime
from yonder.play import access
from yonder.play.queries import closed_imports


async def open_table_async(user_id: int | None, match_id: str, invite: str = "") -> Table:
    """The match as it stands now, if the user may see it."""
    table = await _open(user_id, match_id, invite)
    if closed_imports.may_be_closed(table, user_id):
        await database_sync_to_async(closed_imports.check_open, thread_sensitive=False)(table, user_id)
    return table


async def _open(user_id: int | None, match_id: str, invite: str) -> Table:
    try:
        table = await matches.open_match(match_id)
    except MissingGame:
        # In another thread than the request's, which may be waiting for this.
        await database_sync_to_async(_check_is_listed_or_linked, thread_sensitive=False)(user_id, match_id)
        raise
    if not await is_admitted_async(table, user_id, invite):
        raise Refusal("not_found", NO_SUCH_MATCH)
    return table


async def is_admitted_async(table: Table, user_id: int | None, invite: str = "") -> bool:
    if table.admits(user_id):
        return True
    standing = await runtime.database().rows(*access.standing_query(table, user_id))
    return access.admits(table, user_id, standing, invite)


def is_admitted(table: Table, user_id: int | None, invite: str = "") -> bool:
    if table.admits(user_id):
        return True
    with connection.cursor() as cursor:
        cursor.execute(*access.standing_query(table, user_id))
        return access.admits(table, user_id, cursor.fetchall(), invite)


def _check_is_listed_or_linked(user_id: int | None, match_id: str) -> None:
    """An outsider must not learn of a private match from the news that its game is missing."""
    for table, _ in read_unfolded([match_id]):
        check_admitted(table, user_id)


def open_table(user_id: int | None, match_id: str, invite: str = "") -> Table:
    """`open_table_async`, for synchronous code."""
    table = runtime.run(_open(user_id, match_id, invite))
    closed_imports.check_open(table, user_id)
    return table


def check_admitted(table: Table, user_id: int | None, invite: str = "") -> None:
    if not is_admitted(table, user_id, invite):
        raise Refusal("not_found", NO_SUCH_MATCH)
