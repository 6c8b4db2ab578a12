"""What lies ahead of a member, in all their leagues and tournaments."""

from datetime import datetime
from typing import NamedTuple

from django.db.models import Exists, OuterRef, QuerySet

from games import catalog
from yonder.leagues.models import League
from yonder.tournaments import fixtures as tournament_fixtures
from yonder.tournaments.fixtures import fixture_path, is_arrangeable
from yonder.tournaments.models import Entry, Tournament
from yonder.tournaments.pairings import PairingState
from yonder.tournaments.progress import Progress


class Fixture(NamedTuple):
    event: str
    title: str
    game: str
    state: str
    path: str
    at: datetime | None
    is_urgent: bool


def events_of(user_id: int) -> QuerySet[Tournament]:
    entries = Entry.objects.filter(Entry.has_user(user_id), status="active", tournament=OuterRef("pk"))
    playable = Tournament.objects.exclude(status="finished").filter(game__in=catalog.slugs())
    return playable.filter(Exists(entries)).order_by("created_at")


def fixtures(user_id: int, now: datetime, league: League | None = None) -> list[Fixture]:
    """Those that are open: first the ones that wait for this member, and then by their times."""
    divisions = events_of(user_id).filter(has_fixtures=True)
    if league:
        divisions = divisions.filter(division__season__league=league)
    found = []
    for progress in map(Progress, divisions):
        own = progress.entry_of(user_id)
        found += [_fixture(progress, b, user_id, now) for b in progress.pending if own in b.entries]
    return sorted(found, key=lambda one: (not one.is_urgent, not one.at, one.at))


def _fixture(progress: Progress, pairing: PairingState, user_id: int, now: datetime) -> Fixture:
    path = fixture_path(progress.tournament, pairing)
    is_urgent = bool(progress.is_by_appointment(pairing) and tournament_fixtures.unstarted(progress, pairing))
    if pairing.is_over_the_board:
        state, at = "Invitation not accepted yet", None
    elif is_urgent or not is_arrangeable(progress, pairing):
        state, at = "Open now" if is_urgent else "In play", pairing.starts_at
        if len(pairing.legs) == 1 and not is_urgent:
            path = f"/matches/{pairing.legs[0].match_id}/"
    else:
        own = tournament_fixtures.speaker(pairing, user_id)
        offering = [entry for entry in pairing.entries if pairing.offered(entry, now)]
        at = pairing.starts_at
        is_urgent = bool(own and (own not in offering if offering else not pairing.starts_at))
        state = "Agreed for" if at else "No time agreed yet"
        if own and not at:
            state = (
                "Waiting for an answer"
                if own in offering
                else "Answer an offer"
                if offering
                else "Offer a time"
            )
    game = progress.game_of(pairing.round).name
    return Fixture(progress.tournament.name, pairing.title, game, state, path, at, is_urgent)
