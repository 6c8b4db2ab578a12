"""The part of a fixture's page in which its time is agreed: for the fixture, one board, or all its boards."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from yonder.tournaments import clashes, suggestions
from yonder.tournaments.meetings import Meeting, common_offers, common_time


def _chosen(meetings: Sequence[Meeting], user_id: int | None, asked: str) -> list[Meeting]:
    """A captain can ask for any board, or all. Others get their own."""
    ahead = [meeting for meeting in meetings if meeting.is_arrangeable]
    named = [meeting for meeting in ahead if str((meeting.board or 0) + 1) == asked]
    if asked == "all":
        named = [meeting for meeting in ahead if meeting.speaker(user_id)]
    return named or [meeting for meeting in ahead if meeting.side_of(user_id)] or ahead


def shown(
    meetings: Sequence[Meeting], user_id: int | None, asked: str, now: datetime
) -> dict[str, Any] | None:
    if not (chosen := _chosen(meetings, user_id, asked)):
        return None
    first, starts_at, by_time = chosen[0], common_time(chosen), dict[datetime, list[Any]]()
    speaker = first.speaker(user_id) if all(meeting.speaker(user_id) for meeting in chosen) else None
    is_board = len(chosen) == 1 and first.board is not None
    for entry in first.entries:
        for time in common_offers(chosen, entry, now):
            by_time.setdefault(time, []).append(entry)
    found = clashes.at_times(chosen, [*by_time, *filter(None, [starts_at])])
    offers = [
        {
            "at": time,
            "names": [first.name_of(entry) if is_board else entry.name for entry in by_time[time]],
            "is_own": speaker in by_time[time],
            "clashes": [one for one in found if one.at == time],
        }
        for time in sorted(by_time)
    ]
    plays = user_id and len(chosen) == 1 and first.side_of(user_id)
    is_captain = speaker and speaker.captain_user == user_id
    return {
        "board": (first.board or 0) + 1 if is_board else None,
        "title": first.title,
        "boards": [(one.board or 0) + 1 for one in meetings if is_captain and one.is_arrangeable],
        "speaks": bool(speaker),
        "starts_at": starts_at,
        "clashes": [one for one in found if one.at == starts_at],
        "offers": offers,
        "is_open": any(meeting.unstarted for meeting in chosen),
        "is_short": len(chosen) == 1 and first.plan.excused,
        "contact_by": first.contact_by if speaker and not first.has_made_contact(speaker) else None,
        "play_by": first.play_by,
        "free": suggestions.for_player(first, user_id, now) if user_id and plays else None,
    }
