"""Who may see a match, and whom its invitation lets in."""

from collections.abc import Sequence
from typing import Any, LiteralString

from django.utils.crypto import constant_time_compare, salted_hmac

from records.table import Table
from yonder.accounts import classmates

NO_SEAT = "You have no seat in this match."
# Adds a row to `classmates.STANDING` if the viewer coaches the class in whose lesson a match was paired.
OR_COACHES_ITS_LESSON = """
UNION ALL SELECT true FROM play_lessonboard JOIN accounts_classmember USING (school_class_id)
WHERE user_id = %s AND is_coach AND match_id = %s
"""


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


def standing_query(table: Table, user_id: int | None) -> tuple[LiteralString, list[Any]]:
    """Its rows are the `standing` that `admits` takes."""
    people = [table.creator_id, *(seat.user_id for seat in table.seats)]
    viewer = user_id or 0
    return classmates.STANDING + OR_COACHES_ITS_LESSON, [viewer, list(filter(None, people)), viewer, table.id]


def admits(table: Table, user_id: int | None, standing: Sequence[tuple[Any, ...]], invite: str = "") -> bool:
    """Coaches see the matches of their managed pupils, and the boards of their class's lessons.

    An invitation shows a private match for as long as it has a seat to take, but a pupil's only to the class.
    """
    coaches = [is_coach for (is_coach,) in standing]
    if table.admits(user_id) or any(coaches):
        return True
    if None in coaches or not is_invitation(table, invite):
        return False
    return table.log.match.status == "waiting" and any(seat.is_open for seat in table.seats)
