"""Which seat a caller speaks for, and looks through."""

from django.utils.crypto import constant_time_compare, salted_hmac

from records.match.refusal import Refusal
from records.store import NO_SUCH_MATCH
from records.table import Table
from yonder.web import sizes

NO_SEAT = "You have no seat in this match."


def invite_code(match_id: str) -> str:
    """Lets a stranger take an open seat of a private match, or one that is kept for a link."""
    return salted_hmac("invite", match_id, algorithm="sha256").hexdigest()[:20]


def is_invitation(table: Table, invite: str) -> bool:
    return constant_time_compare(invite, invite_code(table.id))


def invitation(table: Table, user_id: int | None) -> dict[str, str]:
    """What a reply or a link must carry to let a friend in. A kept seat is the creator's to give away."""
    keeps_a_seat = any(seat.is_open and seat.by_link for seat in table.seats)
    is_creator = user_id is not None and user_id == table.creator_id
    if table.visibility == "private" or (keeps_a_seat and is_creator):
        return {"invite": invite_code(table.id)}
    return {}


def check_admitted(table: Table, user_id: int | None, invite: str = "") -> None:
    if table.admits(user_id):
        return
    has_room = table.log.match.status == "waiting" and any(seat.is_open for seat in table.seats)
    if not (has_room and is_invitation(table, invite)):
        raise Refusal("not_found", NO_SUCH_MATCH)


def viewing_seat(table: Table, user_id: int | None, named: int | None = None) -> int | None:
    """The seat that was named; else, of several, the one to move. None for a spectator."""
    held = table.seats_of(user_id)
    if named is not None:
        if named not in held:
            raise Refusal("no_seat", f"Seat {named} is not yours.")
        return named
    if len(held) > 1:
        held = [seat for seat in held if seat in table.log.match.active_to_move] or held
    return held[0] if held else None


def _check_room_in_log(table: Table, seat: int, action: str) -> None:
    """Counted by seat, so that nobody can use up an opponent's room."""
    most = sizes.EVENTS_OF_A_SEAT
    if table.log.seq < most or action in ("resign", "abort"):
        return
    if sum(step.event.actor == seat for step in table.log.history) >= most:
        raise Refusal("too_large", f"A seat has {most:,} moves and actions in a match. You can still resign.")


def acting_seat(table: Table, user_id: int | None, named: int | None, action: str, key: str) -> int | None:
    seat = viewing_seat(table, user_id, named)
    if seat is None:
        is_creator = user_id is not None and user_id == table.creator_id
        if is_creator and action == "abort" and table.log.match.status == "waiting":
            return None
        raise Refusal("no_seat", NO_SEAT)
    if named is None and len(held := table.seats_of(user_id)) > 1:
        if action not in ("move", "abort", "turn_down"):
            raise Refusal("bad_request", "seat: You hold several seats, so name one.")
        # A repeated move belongs to the seat that made it, not to the one whose turn it has become.
        seat = next((other for other in held if (other, key) in table.log.keys), seat)
    if (seat, key) not in table.log.keys:
        _check_room_in_log(table, seat, action)
    return seat
