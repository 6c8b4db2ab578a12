"""What a player keeps for themselves alone in a match: conditional moves and a notepad."""

from typing import Any

from records.match import plans
from records.match.plans import Line
from records.match.refusal import Refusal
from records.match.state import MatchState
from records.table import Table
from yonder.play.access import NO_SEAT
from yonder.play.models import Notepad


def own_seat(table: Table, user_id: int | None) -> int:
    if (seat := table.viewing_seat(user_id)) is None:
        raise Refusal("no_seat", NO_SEAT)
    return seat


def planned_lines(table: Table, match: MatchState, seat: int) -> list[Line]:
    """The caller names the state, as the table can move on in another thread."""
    return next((plan.left(match) for plan in table.plans if plan.seat == seat), [])


def plan(table: Table, user_id: int | None) -> dict[str, Any]:
    match = table.log.match
    lines = planned_lines(table, match, own_seat(table, user_id))
    return {"lines": lines, "seq": match.seq, "described": [plans.described(match, line) for line in lines]}


def notepad(table: Table, user_id: int | None) -> str:
    own_seat(table, user_id)
    return Notepad.objects.filter(match=table.id, user=user_id).values_list("text", flat=True).first() or ""
