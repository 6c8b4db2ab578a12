"""A person's moves and actions, whether they come from a page, the API or a socket."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from records import heartbeat
from records.match.commands import Command, available
from records.match.refusal import Refusal
from records.store import Receipt
from records.table import Table
from yonder.live import matches
from yonder.play.access import NO_SEAT
from yonder.web import sizes


async def act(user_id: int | None, table: Table, request: Mapping[str, Any]) -> Receipt:
    """A person's move or action, from a checked body or frame."""
    action, key = request.get("action", "move"), request.get("key") or ""
    if (due := table.log.match.due) is not None and due <= heartbeat.now():
        await matches.settle(table)
    seat = acting_seat(table, user_id, request.get("seat"), action, key)
    command = Command(action, seat, request.get("move", ""), request.get("seq"), request.get("offer"), key)
    receipt = await matches.perform(table, command)
    if action == "resume" and receipt.steps:
        await _resume_other_seats(table, user_id)
    return receipt


async def _resume_other_seats(table: Table, user_id: int | None) -> None:
    """Whoever is back is back in all their seats."""
    for seat in table.seats_of(user_id):
        if "resume" in available(table.log.match, seat):
            with suppress(Refusal):  # their page has answered first
                await matches.perform(table, Command("resume", seat))


async def be_ready(user_id: int | None, table: Table) -> None:
    """Says so for each of the user's seats that a countdown waits for."""
    for seat in table.log.match.unready.intersection(table.seats_of(user_id)):
        with suppress(Refusal):  # their page has said so first
            await matches.perform(table, Command("ready", seat))


def _check_room_in_log(table: Table, seat: int, action: str) -> None:
    """Counted by seat, so that nobody can use up an opponent's room."""
    most = sizes.EVENTS_OF_A_SEAT
    if table.log.seq < most or table.log.match.over or action in ("resign", "abort"):
        return
    if sum(step.event.actor == seat for step in table.log.history) >= most:
        raise Refusal(
            "too_large", "A seat has {most:,} moves and actions in a match. You can still resign.", most=most
        )


def acting_seat(table: Table, user_id: int | None, named: int | None, action: str, key: str) -> int | None:
    seat = table.viewing_seat(user_id, named)
    if seat is None:
        is_creator = user_id is not None and user_id == table.creator_id
        if is_creator and action == "abort" and table.log.match.status == "waiting":
            return None
        raise Refusal("no_seat", NO_SEAT)
    if named is None and len(held := table.seats_of(user_id)) > 1:
        if action not in ("move", "abort", "turn_down"):
            raise Refusal("bad_request", "You hold several seats, so name one.", field="seat")
        # A repeated move belongs to the seat that made it, not to the one whose turn it has become.
        seat = next((other for other in held if (other, key) in table.log.keys), seat)
    if (seat, key) not in table.log.keys:
        _check_room_in_log(table, seat, action)
    return seat
