"""Setting and clearing conditional moves."""

from collections.abc import Mapping
from typing import Any

from records import planning
from records.match import plans
from records.match.refusal import Refusal
from yonder.accounts.models import User
from yonder.play.queries import private, tables
from yonder.web import limits


def replace(user: User, match_id: str, body: Mapping[str, Any]) -> None:
    limits.REPLAYS.hit(user.pk, amount=1 + sum(map(len, body["lines"])) // limits.MOVES_A_REPLAY)
    seen = body.get("seq")
    while True:
        table = tables.open_table(user.pk, match_id)
        seat, match, changes = private.own_seat(table, user.pk), table.log.match, table.plan_changes
        seen = match.seq if seen is None else seen
        if not match.changed <= seen <= match.seq:
            raise Refusal("stale", "The position has changed since you saw it.")
        lines, present = plans.checked(match, seat, body["lines"]), private.planned_lines(table, match, seat)
        if lines == present:
            return
        if body.get("replaces", present) != present:
            raise Refusal("stale", "Your plan has been changed on another page.")
        if planning.store(match_id, seat, lines, match.seq, changes):
            return


def clear(user: User, match_id: str) -> None:
    planning.drop(match_id, private.own_seat(tables.open_table(user.pk, match_id), user.pk))
