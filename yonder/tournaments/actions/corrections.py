"""Correcting an entry's name or rating, and removing an entry that has not been paired."""

from collections.abc import Mapping
from typing import Any

from django.db.models import F

from records.match.refusal import Refusal
from yonder.accounts.actions import players
from yonder.accounts.models import User
from yonder.accounts.phrases import Phrase
from yonder.tournaments.access import Caller
from yonder.tournaments.actions import entries, register
from yonder.tournaments.actions.base import changing, check_organiser, record
from yonder.tournaments.models import Entry
from yonder.tournaments.phrases import Trail
from yonder.tournaments.progress import Progress
from yonder.tournaments.queries import is_paired
from yonder.tournaments.report import RatingReport


def entry_for(user: Caller, progress: Progress, entry_id: int) -> Entry:
    check_organiser(user, progress.tournament)
    if progress.tournament.is_managed:
        raise Refusal("not_allowed", "A division's entries are its league's.")
    if entry_id not in progress.entries:
        raise Refusal("not_found", "There is no such entry in this tournament.")
    return progress.entries[entry_id]


def correct(user: User, tournament_id: str, entry_id: int, given: Mapping[str, Any]) -> Entry:
    with changing(tournament_id) as progress:
        entry = entry_for(user, progress, entry_id)
        if "name" in given:
            _rename(user, progress, entry, " ".join(given["name"].split()))
        if "rating" in given:
            set_rating(user, progress, entry, given["rating"])
        if "table" in given:
            _fix_to_table(progress, entry, given["table"])
        entry.take(given)
        entry.save()
        register.follow_entry(entry, given)
        return entry


def _fix_to_table(progress: Progress, entry: Entry, table: int | None) -> None:
    if table and not progress.format.has_free_boards:
        raise Refusal("not_allowed", "In this format nobody can be fixed to a table.", field="table")
    if other := next((one for one in progress.active if table and one.table == table and one != entry), None):
        raise Refusal("seat_taken", "{name} is fixed to that table.", field="table", name=other.name)
    if table != entry.table:
        entry.table = table
        entries.drop_preview(progress)


def _rename(by: User, progress: Progress, entry: Entry, name: str) -> None:
    if name == entry.name:
        return
    if entry.plays_online:
        raise Refusal("not_allowed", "A member or a bot plays under their own name.", field="name")
    if progress.by_name.get(name.upper(), entry) != entry:
        raise Refusal("bad_request", "{name} is entered already.", field="name", name=name)
    if len(names := name.split(" & ") if entry.players[1:] else [name]) != len(entry.players):
        raise Refusal("bad_request", "Give both partners' names, with & between them.", field="name")
    _record(by, progress, entry, Trail.RENAMED(old=entry.name, new=name))
    for player, own in zip(entry.players, names, strict=True):
        players.correct_name(player, own)
    entry.namesake = None
    entry.save()


def set_rating(by: User, progress: Progress, entry: Entry, rating: int | None) -> None:
    """Without one, a member goes by their rating in the club. Start numbers stay once round 1 is paired."""
    before, entry.is_rating_set = entry.rating, rating is not None
    entry.rating = progress.club_ratings([entry])[0] if rating is None else rating
    entry.save()
    if entry.rating != before:
        change = Trail.RATING(who=entry, rating=entry.rating) if entry.rating else Trail.NO_RATING(who=entry)
        _record(by, progress, entry, change)
        if not progress.paired and progress.tournament.seeding == "rating":
            entries.drop_preview(progress)


def _record(by: User, progress: Progress, entry: Entry, summary: Phrase) -> None:
    """Before the start a slip of the pen leaves no trace, unless the trail names the entry already."""
    if progress.paired or entry.byes:
        record(progress.tournament, by, "entry", summary)


def remove(user: User, tournament_id: str, entry_id: int) -> None:
    with changing(tournament_id) as progress:
        tournament, entry = progress.tournament, entry_for(user, progress, entry_id)
        if is_paired(progress, entry):
            raise Refusal(
                "not_in_play", "{entry} has been paired, so can only be withdrawn.", entry=entry.name
            )
        entries.drop_preview(progress)
        _record(user, progress, entry, Trail.REMOVED(who=entry))
        tournament.forbidden = [pair for pair in tournament.forbidden if entry.pk not in pair]
        if (report := RatingReport.of(tournament)).settings:
            report.forget(entry)
            tournament.report = report.as_json()
        # An imported file's records name players by their numbers.
        if not progress.paired and not report.settings:
            tournament.entries.filter(number__gt=entry.number).update(number=F("number") - 1)
        elif progress.paired and "rounds" in progress.format.settings and entry.is_starter:
            tournament.rounds = progress.planned  # or the smaller field might shorten it
        entry.delete()
        register.drop_unless_known(entry.players)
