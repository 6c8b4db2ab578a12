"""Who may do what to a tournament."""

from django.contrib.auth.models import AnonymousUser

from yonder.accounts.models import User
from yonder.tournaments.models import Competition, Entry, Tournament

Caller = User | AnonymousUser


def may_create(user: Caller) -> bool:
    return isinstance(user, User) and user.runs_events


def organises(user: Caller, event: Competition) -> bool:
    if user.is_staff or not may_create(user):
        return user.is_staff
    return user.pk == event.organiser_id or event.co_organisers.filter(pk=user.pk or 0).exists()


def arbitrates(user: Caller, tournament: Competition) -> bool:
    """An organiser who loses the role does not stay on as an arbiter of their own naming."""
    if organises(user, tournament):
        return True
    return user.pk != tournament.organiser_id and tournament.arbiters.filter(pk=user.pk or 0).exists()


def may_enter_again(tournament: Tournament, entry: Entry) -> bool:
    """Whether it needs no organiser."""
    return entry.status == "withdrawn" and (tournament.is_open or not entry.is_taken_out)
