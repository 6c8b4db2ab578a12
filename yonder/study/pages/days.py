"""The day on which a match was played, as its reader is told it."""

from zoneinfo import ZoneInfo

from django.utils.formats import date_format

from records.formats.pgn import dates
from records.models import Match
from yonder.notices.queries import zone_of as chosen_zone


def zone_of(user_id: int | None) -> ZoneInfo:
    return chosen_zone(user_id) if user_id else ZoneInfo("UTC")


def played_on(match: Match, zone: ZoneInfo) -> str:
    """An import has the date of its file, which may be partial or missing."""
    if text := dates.text(dict(match.tags or ())):
        return text
    day = match.played_on if match.fingerprint else match.created_at.astimezone(zone).date()
    return date_format(day, "j M Y") if day else ""
