"""Correcting an entry's name or rating, and removing an entry that has not been paired."""

from collections.abc import Mapping
from typing import Any

from django.db.models import F

from records.match.refusal import Refusal
from yonder.accounts.models import User
from yonder.tournaments import access, entering
from yonder.tournaments.models import Entry
from yonder.tournaments.progress import Progress


def entry_for(user: access.Caller, progress: Progress, entry_id: int) -> Entry:
    access.check_organiser(user, progress.tournament)
    if progress.tournament.is_division:
        raise Refusal("not_allowed", "A division's entries are its league's.")
    if entry_id not in progress.entries:
        raise Refusal("not_found", "There is no such entry in this tournament.")
    return progress.entries[entry_id]


def correct(user: User, tournament_id: str, entry_id: int, given: Mapping[str, Any]) -> Entry:
    with access.changing(tournament_id) as progress:
        entry = entry_for(user, progress, entry_id)
        if "name" in given:
            _rename(user, progress, entry, " ".join(given["name"].split()))
        if "rating" in given:
            set_rating(user, progress, entry, given["rating"])
        return entry


def _rename(by: User, progress: Progress, entry: Entry, name: str) -> None:
    if name == entry.name:
        return
    if entry.plays_online:
        raise Refusal("not_allowed", "name: A member or a bot plays under their own name.")
    if any(other != entry and other.name.upper() == name.upper() for other in progress.entries.values()):
        raise Refusal("bad_request", f"name: {name} is entered already.")
    _record(by, progress, entry, f"The name {entry.name} is corrected to {name}.")
    entry.name = name
    entry.save()


def set_rating(by: User, progress: Progress, entry: Entry, rating: int | None) -> None:
    """Without one, a member goes by their rating in the club. Start numbers stay once round 1 is paired."""
    before, entry.is_rating_set = entry.rating, rating is not None
    entry.rating = progress.club_ratings([entry])[0] if rating is None else rating
    entry.save()
    if entry.rating != before:
        _record(by, progress, entry, f"{entry.name}'s rating is corrected to {entry.rating or 'none'}.")
        if not progress.paired and progress.tournament.seeding == "rating":
            entering.drop_preview(progress)


def _record(by: User, progress: Progress, entry: Entry, summary: str) -> None:
    """Before the start a slip of the pen leaves no trace, unless the trail names the entry already."""
    if progress.paired or entry.byes:
        access.record(progress.tournament, by, "entry", summary)


def is_paired(progress: Progress, entry: Entry) -> bool:
    if progress.paired and progress.format not in entering.TAKES_LATE_ENTRIES and entry.is_starter:
        return True
    return any(entry in board.entries for board in progress.published)


def remove(user: User, tournament_id: str, entry_id: int) -> None:
    with access.changing(tournament_id) as progress:
        tournament, entry = progress.tournament, entry_for(user, progress, entry_id)
        if is_paired(progress, entry):
            raise Refusal("not_in_play", f"{entry.name} has been paired, so can only be withdrawn.")
        entering.drop_preview(progress)
        _record(user, progress, entry, f"{entry.name}'s entry is removed.")
        tournament.forbidden = [pair for pair in tournament.forbidden if entry.pk not in pair]
        if not progress.paired:
            tournament.entries.filter(number__gt=entry.number).update(number=F("number") - 1)
        elif progress.format == "swiss" and entry.is_starter:
            tournament.rounds = progress.planned  # or the smaller field might shorten it
        entry.delete()
