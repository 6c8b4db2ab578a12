"""The times that a meeting's players could agree on, by their usual free hours."""

from datetime import datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from yonder.pairing.free_hours import WeeklyHours, overlaps, starts_in
from yonder.tournaments import clashes
from yonder.tournaments.meetings import Meeting
from yonder.tournaments.models import FreeHours

AHEAD = timedelta(days=14)
MOST_WINDOWS, MOST_STARTS = 10, 8


def for_player(meeting: Meeting, user_id: int, now: datetime) -> dict[str, Any]:
    """Only those who mark their own hours are shown any, and never more of another's than the overlap."""
    marked = FreeHours.objects.filter(user__in=meeting.users()).exclude(hours=[]).in_bulk()
    players = (player for entry in meeting.entries for player in meeting.players(entry))
    unmarked = [player.name for player in players if player.user_id not in marked]
    if user_id not in marked:
        return {"windows": [], "unmarked": unmarked}
    weeks = [
        WeeklyHours(ZoneInfo(one.zone), set(one.hours)) for one in (marked.pop(user_id), *marked.values())
    ]
    end, length = min(now + AHEAD, meeting.play_by or now + AHEAD), clashes.length(meeting.progress)
    starts = {window: starts_in(window, length, MOST_STARTS) for window in overlaps(weeks, now, end)}
    windows = [window for window in starts if starts[window]][:MOST_WINDOWS]
    found = clashes.at_times([meeting], [time for window in windows for time in starts[window]])
    return {
        "windows": [
            {
                "from": window[0],
                "until": window[1],
                "times": [
                    {"at": time, "clashes": [str(one) for one in found if one.at == time]}
                    for time in starts[window]
                ],
            }
            for window in windows
        ],
        "unmarked": unmarked,
    }
