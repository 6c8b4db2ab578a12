"""Who may do what to a league, and the lock under which they do it."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from django.db import transaction
from django.utils import timezone

from records.match.refusal import Refusal
from yonder.leagues.models import League, Season
from yonder.play.live import runtime
from yonder.tournaments.access import Caller, may_create
from yonder.web.locking import locked

NO_SUCH_LEAGUE = "There is no such league."


def organises(user: Caller, league: League) -> bool:
    return user.is_staff or (may_create(user) and user.pk == league.organiser_id)


def check_organiser(user: Caller, league: League) -> None:
    if not organises(user, league):
        raise Refusal("forbidden", "Only this league's organiser can do that.")


def find(league_id: str) -> League:
    if not (league := League.objects.select_related("organiser").filter(pk=league_id).first()):
        raise Refusal("not_found", NO_SUCH_LEAGUE)
    return league


def season_of(league: League, number: int) -> Season:
    if not (season := league.seasons.filter(number=number).first()):
        raise Refusal("not_found", f"Season {number} has not started.")
    return season


@contextmanager
def changing(league_id: str) -> Iterator[League]:
    """One change at a time, whole or not at all. A league is locked before its divisions, never after."""
    with locked(League, league_id) as league:
        if not league:
            raise Refusal("not_found", NO_SUCH_LEAGUE)
        league.due_at = timezone.now()
        yield league
        league.save()
        transaction.on_commit(partial(runtime.broadcast, f"leagues/{league_id}", {"type": "league"}))
