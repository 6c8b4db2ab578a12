"""Rounds of a Swiss that a player sits out, at their own wish or the organiser's."""

from collections.abc import Mapping
from typing import Any

from records.match.refusal import Refusal
from yonder.accounts.models import Player, User
from yonder.accounts.phrases import Phrase
from yonder.pairing.crosstable import DRAW, WIN
from yonder.tournaments import access
from yonder.tournaments.actions import entries
from yonder.tournaments.actions.base import changing, check_organiser, record
from yonder.tournaments.models import Entry
from yonder.tournaments.phrases import Trail
from yonder.tournaments.progress import Progress

WORTH = {0: Trail.NO_POINTS(), DRAW: Trail.HALF_A_POINT(), WIN: Trail.ONE_POINT()}


def ask_for(user: User, tournament_id: str, given: Mapping[str, Any]) -> Entry:
    """Or cancels it. Only an organiser names the points, or changes a bye that an organiser gave."""
    with changing(tournament_id) as progress:
        entry, number = entries.subject(user, progress, given.get("player")), given["round"]
        if not progress.format.has_asked_byes:
            raise Refusal("not_allowed", "Only a Swiss and a Keizer have byes on request.")
        if not progress.paired < number <= progress.planned:
            raise Refusal(
                "not_in_play", "Round {number} is not one of those still to be paired.", number=number
            )
        if "points" in given:
            check_organiser(user, progress.tournament)
        had = entry.byes.get(str(number))
        points = None if given.get("cancel") else given.get("points", _usual_points(progress, entry, number))
        is_given = "points" in given or user.pk not in entry.users
        if points == had and (not is_given or number in entry.given_byes):
            return entry
        if number in entry.given_byes and not access.organises(user, progress.tournament):
            raise Refusal(
                "forbidden",
                "Only the organiser can change the bye they gave for round {number}.",
                number=number,
            )
        _set(user, progress, entry, number, points, is_given)
        _revalue(user, progress, entry)
        if (points is None) != (had is None):
            entries.drop_preview(progress)
        return entry


def _usual_points(progress: Progress, entry: Entry, number: int) -> float:
    """The first is worth half a point, but not for the last round."""
    has_had_one = any(points for other, points in entry.byes.items() if other != str(number))
    return 0 if progress.format.has_attendance or has_had_one or number >= progress.planned else DRAW


def _set(
    by: User | None,
    progress: Progress,
    entry: Entry,
    number: int,
    points: float | None,
    is_given: bool = False,
    private_to: int | None = None,
) -> None:
    """None cancels it."""
    had = entry.byes.pop(str(number), None)
    entry.given_byes = [other for other in entry.given_byes if other != number]
    if points is not None:
        entry.byes[str(number)] = points
        if is_given:
            entry.given_byes.append(number)
        what = (
            Trail.EXCUSED(round=number, who=entry)
            if progress.format.has_attendance
            else summary(entry, number)
        )
        record(progress.tournament, by, "bye", what, private_to=private_to)
    elif had is not None:
        record(
            progress.tournament,
            by,
            "bye",
            Trail.BYE_CANCELLED(round=number, who=entry),
            private_to=private_to,
        )
    entry.save()


def cancel(by: User, progress: Progress, entry: Entry, number: int) -> None:
    _set(by, progress, entry, number, None)


def summary(entry: Entry, number: int) -> Phrase:
    return Trail.BYE(round=number, who=entry, worth=WORTH[entry.byes[str(number)]])


def _revalue(by: User | None, progress: Progress, entry: Entry) -> None:
    """A bye that a player asked for, and that is still to come, is worth what the rule gives today."""
    for number in sorted(map(int, entry.byes)):
        points = _usual_points(progress, entry, number)
        if number > progress.paired and number not in entry.given_byes and points != entry.byes[str(number)]:
            _set(by, progress, entry, number, points)


def follow_settings(by: User, progress: Progress) -> None:
    """After a change to the format or the number of rounds."""
    last = progress.planned if progress.format.has_asked_byes else progress.paired
    for entry in progress.entries.values():
        for number in sorted(number for number in map(int, entry.byes) if number > last):
            _set(by, progress, entry, number, None)
        _revalue(by, progress, entry)


def lapse(progress: Progress, number: int) -> dict[str, float]:
    """Whoever has left when a round is published loses their bye in it. Returns the points, by entry."""
    lapsed = {}
    for entry in progress.entries.values():
        if entry.status != "active" and str(number) in entry.byes:
            lapsed[str(entry.pk)] = entry.byes.pop(str(number))
            entry.save(update_fields=["byes"])
    return lapsed


def restore(progress: Progress, number: int, lapsed: Mapping[str, float]) -> None:
    for entry in progress.entries.values():
        if str(entry.pk) in lapsed:
            entry.byes[str(number)] = lapsed[str(entry.pk)]
            entry.save(update_fields=["byes"])


def set_absences(by: User | None, progress: Progress, entry: Entry, changes: Mapping[int, bool]) -> None:
    """By round: whether a league's player will miss it. A bye that was given stays."""
    for number, is_away in sorted(changes.items()):
        is_free = progress.paired < number <= progress.planned and number not in entry.given_byes
        if is_free and is_away != (str(number) in entry.byes):
            _set(by, progress, entry, number, _usual_points(progress, entry, number) if is_away else None)
    _revalue(by, progress, entry)


def set_barred(progress: Progress, entry: Entry, player: Player, is_barred: bool) -> None:
    """A league's player who is barred sits out the rest of its Swiss, for no points, by private decisions."""
    by_card = {
        one.phrase.facts["round"]
        for one in progress.tournament.decisions.filter(kind="bye", private_to=player.pk)
    }
    for number in range(progress.paired + 1, progress.planned + 1):
        sits_out = number in entry.given_byes and not entry.byes[str(number)]
        if is_barred != sits_out and (is_barred or number in by_card):
            _set(None, progress, entry, number, 0 if is_barred else None, True, player.pk)
