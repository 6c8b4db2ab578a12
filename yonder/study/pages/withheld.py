"""What a study's pages tell its contributors about the chapters and notes that not every reader sees."""

from typing import Any

from django.db.models import Q

from yonder.study.access import Reading
from yonder.study.pages.views.studies import READERS


def chapters(study: dict[str, Any], chapter_id: int | None) -> dict[str, Any]:
    """`study` is as the API shows it."""
    withheld = study["withheld"]
    if study["visibility"] == "private" and not study["contributors"] and not study["readers"]:
        withheld = [one for one in withheld if not one["match"]]  # there is nobody else to miss them
    return {
        "readers": READERS[study["visibility"]],
        "withheld": _offer(withheld),
        "withheld_here": _offer([one for one in withheld if one["id"] == chapter_id]),
    }


def _offer(withheld: list[dict[str, Any]]) -> dict[str, Any] | None:
    if not withheld:
        return None
    return {
        "chapters": withheld,
        "to_agree": [one["match"] for one in withheld if one["awaits_you"] and one["match"]],
        "to_ask": [one["id"] for one in withheld if one["awaits_others"] and not one["is_asked"]],
        "is_asked": any(one["is_asked"] for one in withheld),
    }


def notes(reading: Reading) -> dict[str, bool]:
    own = reading.rows().filter(author=reading.user_id, deleted_with=None)
    closed = own.filter(pk__in=reading.closed_copies())
    of_own_words = Q(source__author=reading.user_id)
    return {
        "has_hidden_notes": own.exclude(visibility="public").exists() or closed.filter(of_own_words).exists(),
        "has_closed_copies": closed.count() > closed.filter(of_own_words).count(),
    }
