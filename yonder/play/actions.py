"""Reading and changing a match in play. Pages, the API, sockets, timers and bots all come through here."""

from collections.abc import Mapping
from contextlib import suppress
from time import perf_counter
from typing import Any

from records import heartbeat
from records.match.commands import Command, available
from records.match.refusal import Refusal
from records.starting import is_ready
from records.store import Receipt
from records.table import Table
from yonder.play import access
from yonder.play.live import runtime
from yonder.web import metrics


async def open_match(match_id: str) -> Table:
    """The match as it stands now: with any flag that is due fallen, and any outage made good."""
    table = await runtime.current().store.open(match_id)
    await settle(table)
    return table


async def open_for(user_id: int | None, match_id: str, invite: str = "") -> Table:
    table = await open_match(match_id)
    access.check_admitted(table, user_id, invite)
    return table


async def act(user_id: int | None, table: Table, request: Mapping[str, Any]) -> Receipt:
    """A person's move or action, from a checked body or frame."""
    action, key = request.get("action", "move"), request.get("key") or ""
    if (due := table.log.match.due) is not None and due <= heartbeat.now():
        await settle(table)
    seat = access.acting_seat(table, user_id, request.get("seat"), action, key)
    command = Command(action, seat, request.get("move", ""), request.get("seq"), request.get("offer"), key)
    receipt = await perform(table, command)
    if action == "resume" and receipt.steps:
        await _resume_other_seats(table, user_id)
    return receipt


async def _resume_other_seats(table: Table, user_id: int | None) -> None:
    """Whoever is back is back in all their seats."""
    for seat in table.seats_of(user_id):
        if "resume" in available(table.log.match, seat):
            with suppress(Refusal):  # their page has answered first
                await perform(table, Command("resume", seat))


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
