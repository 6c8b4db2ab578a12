"""What the actions share: the lock, and the checks of who is asking."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils import timezone

from records.match.refusal import Refusal
from yonder.accounts.models import User
from yonder.leagues import access, queries
from yonder.leagues.models import League, Side
from yonder.live import news
from yonder.tournaments.access import Caller, may_create
from yonder.web.locking import locked


def check_organiser(user: Caller, league: League) -> None:
    if not access.organises(user, league):
        raise Refusal("forbidden", "Only this league's organiser can do that.")


@contextmanager
def changing(league_id: str) -> Iterator[League]:
    """One change at a time, whole or not at all. A league is locked before its divisions, never after."""
    with locked(League, league_id) as league:
        if not league:
            raise Refusal("not_found", queries.NO_SUCH_LEAGUE)
        league.due_at = timezone.now()
        yield league
        league.save()
        news.to_topic(f"leagues/{league_id}", {"type": "league"})


def check_may_create(user: Caller) -> None:
    if not may_create(user):
        raise Refusal("forbidden", "Only organisers can make a league. An admin can make you one.")


def check_speaks_for(user: User, side: Side) -> None:
    if not access.speaks_for(user, side):
        raise Refusal("forbidden", "Only the captain of {team} can do that.", team=side.team)
