"""Reading and changing a match in play. Pages, the API, sockets, timers and bots all come through here."""

from time import perf_counter

from records import seating
from records.match.commands import Command
from records.starting import is_ready
from records.store import Receipt
from records.table import Table
from yonder.live import news, runtime
from yonder.web import metrics


async def open_match(match_id: str) -> Table:
    """The match as it stands now: with any flag that is due fallen, and any outage made good."""
    table = await runtime.current().store.open(match_id)
    await settle(table)
    return table


async def perform(table: Table, command: Command | None) -> Receipt:
    live, began = runtime.current(), perf_counter()
    receipt = await live.store.submit(table, command)
    if command and command.action == "move" and receipt.steps:
        metrics.count_move(perf_counter() - began)
    live.committed(table.id, receipt.steps)
    return receipt


async def settle(table: Table) -> None:
    if table.log.match.due is not None or is_ready(table.log.match):
        await perform(table, None)


def stored(match_id: str) -> Table:
    """`open_match`, for synchronous code."""
    return runtime.run(open_match(match_id))


def submit(match_id: str, command: Command, table: Table | None = None) -> None:
    """Stores a command within the caller's ORM transaction. Raises Refusal."""
    news.announce(match_id, seating.submit_now(match_id, command, table))
