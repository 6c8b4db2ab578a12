"""Repeating an event, and gathering events in a series."""

import re
from collections.abc import Mapping, Sequence
from datetime import timedelta
from typing import Any

from django.db import transaction

from records.match.refusal import Refusal
from yonder.accounts.models import User
from yonder.tournaments import queries, series
from yonder.tournaments.actions import entries, register, settings
from yonder.tournaments.actions.base import announce_series, changing, check_may_create, check_organiser
from yonder.tournaments.models import Entry, RegisteredPlayer, Series, Tournament
from yonder.tournaments.progress import Progress
from yonder.web import limits, sizes
from yonder.web.errors import found

NUMBERED = re.compile(r"(.*\S) #([0-9]{1,6})")


def repeat(user: User, tournament_id: str, days: int, with_players: bool) -> Tournament:
    """It joins this one's series, or begins one. If that has a later event already, that is the answer."""
    with changing(tournament_id) as progress:
        check_organiser(user, old := progress.tournament)
        if old.is_managed:
            raise Refusal("not_allowed", "A division comes again with its league's next season.")
        numbered = NUMBERED.fullmatch(old.name)
        stem, number = (numbered[1], int(numbered[2]) + 1) if numbered else (old.name, 2)
        old.series = old.series or Series.objects.create(name=stem, organiser=user)
        if (
            later := old.series.tournaments.filter(created_at__gt=old.created_at)
            .order_by("created_at")
            .first()
        ):
            return later
        _check_size(old.series.tournaments.count() + 1)
        fields = {name: getattr(old, name) for name in queries.SETTINGS if name not in old.defaulted}
        fields |= {
            "name": f"{stem[: sizes.TITLE - 10]} #{number}",
            "starts_at": old.starts_at and old.starts_at + timedelta(days=days),
            "check_in": old.check_in or with_players,
            "prizes": old.prizes,
            "series": old.series,
        }
        new = settings.create(user, fields)
        new.arbiters.set(old.arbiters.filter(is_active=True))
        if with_players:
            _enter_again(
                Progress(new), [one for one in progress.entries.values() if one.status != "disqualified"]
            )
        return new


def _enter_again(progress: Progress, old: Sequence[Entry]) -> None:
    """With what the register says of them today. Nobody is checked in, and the cap holds."""
    known = RegisteredPlayer.objects.in_bulk(
        [entry.players[0].pk for entry in old if len(entry.players) == 1]
    )
    for was in (entry for entry in old if entry.players and all(one.is_active for one in entry.players)):
        if person := known.get(was.players[0].pk):
            entry = register.entry_of(person)
        else:
            entry = entries.of_players(was.players, rating=was.rating, is_rating_set=was.is_rating_set)
        entry.table = was.table
        if len(progress.entries) < (progress.tournament.cap or sizes.ENTRIES):
            entries.add(progress, entry)


def _check_size(count: int) -> None:
    if count > sizes.SERIES:
        raise Refusal("too_large", "A series has at most {most} events.", most=sizes.SERIES)


@transaction.atomic
def create(user: User, given: Mapping[str, Any]) -> Series:
    check_may_create(user)
    limits.TOURNAMENTS.hit(user.pk)
    change(user, (made := Series.objects.create(name=given["name"], organiser=user)).pk, given)
    return made


def _held(user: User, series_id: str) -> Series:
    """Until the transaction ends. A series is locked before its tournaments."""
    one = found(Series.objects.filter(pk=series_id).select_for_update(no_key=True), series.NO_SUCH_SERIES)
    if not series.organises(user, one):
        raise Refusal("forbidden", "Only this series' organiser can change it.")
    announce_series(one.pk)
    return one


@transaction.atomic
def delete(user: User, series_id: str) -> None:
    """Its tournaments stay."""
    one = _held(user, series_id)
    change(user, series_id, {"without": list(one.tournaments.values_list("pk", flat=True))})
    one.delete()


@transaction.atomic
def change(user: User, series_id: str, given: Mapping[str, Any]) -> None:
    """`tournaments` are those to add, and `without` those to take out."""
    one = _held(user, series_id)
    one.name, one.best = given.get("name", one.name), given.get("best", one.best)
    one.save()
    for tournament_id in sorted({*given.get("tournaments", ()), *given.get("without", ())}):
        with changing(tournament_id) as progress:
            tournament = progress.tournament
            if tournament_id not in given.get("without", ()):
                check_organiser(user, tournament)
                if tournament.is_managed:
                    raise Refusal("not_allowed", "A league's division cannot be in a series.")
                if tournament.series_id:  # which it leaves
                    announce_series(tournament.series_id)
                tournament.series = one
            elif tournament.series_id == one.pk:
                tournament.series = None
    _check_size(one.tournaments.count())
