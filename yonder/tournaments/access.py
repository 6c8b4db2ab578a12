"""Who may do what to a tournament, and the lock under which they do it."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.db import transaction
from django.utils import timezone

from records.match.refusal import Refusal
from yonder.accounts.members import members_named
from yonder.accounts.models import User
from yonder.play.live import runtime
from yonder.tournaments.models import Tournament
from yonder.tournaments.progress import Progress
from yonder.web.locking import locked

NO_SUCH_TOURNAMENT = "There is no such tournament."

Caller = User | AnonymousUser


def may_create(user: Caller) -> bool:
    return isinstance(user, User) and user.runs_events


def check_may_create(user: Caller) -> None:
    if not may_create(user):
        raise Refusal("forbidden", "Only organisers can make a tournament. An admin can make you one.")


def organises(user: Caller, tournament: Tournament) -> bool:
    return user.is_staff or (may_create(user) and user.pk == tournament.organiser_id)


def arbitrates(user: Caller, tournament: Tournament) -> bool:
    """An organiser who loses the role does not stay on as an arbiter of their own naming."""
    if organises(user, tournament):
        return True
    return user.pk != tournament.organiser_id and tournament.arbiters.filter(pk=user.pk or 0).exists()


def check_organiser(user: Caller | None, tournament: Tournament) -> None:
    """None is the schedule."""
    if user and not organises(user, tournament):
        raise Refusal("forbidden", "Only this tournament's organiser can do that.")


def check_arbiter(user: Caller, tournament: Tournament) -> None:
    if not arbitrates(user, tournament):
        raise Refusal("forbidden", "Only this tournament's organiser and arbiters can do that.")


def successor(admin: User, name: str) -> User:
    """The member to whom an admin hands an event."""
    if not admin.is_staff:
        raise Refusal("forbidden", "Only an admin can hand an event to someone else.")
    [member] = members_named([name])
    if not member.runs_events:
        raise Refusal("bad_request", f"{member.username} is not an organiser. Give them that role first.")
    return member


def check_seen(seen: str | None, version: str, news: str) -> None:
    """For a page's button, which sends the version that it showed. A program need not send one."""
    if seen is not None and seen != version:
        raise Refusal("not_in_play", f"{news} Nothing was done. Reload the page to see how it stands.")


def find(tournament_id: str) -> Tournament:
    if not (tournament := Tournament.objects.select_related("organiser").filter(pk=tournament_id).first()):
        raise Refusal("not_found", NO_SUCH_TOURNAMENT)
    return tournament


@contextmanager
def changing(tournament_id: str) -> Iterator[Progress]:
    """One change at a time, whole or not at all. The worker then sees to whatever follows from it."""
    with locked(Tournament, tournament_id) as tournament:
        if not tournament:
            raise Refusal("not_found", NO_SUCH_TOURNAMENT)
        tournament.due_at = timezone.now()
        tournament.news_at = tournament.due_at if tournament.is_division else None
        yield Progress(tournament)
        tournament.save()
        transaction.on_commit(
            partial(runtime.broadcast, f"tournaments/{tournament_id}", {"type": "tournament"})
        )


def record(
    tournament: Tournament, by: User | None, kind: str, summary: str, reason: str = "", **more: Any
) -> Any:
    return tournament.decisions.create(by=by, kind=kind, summary=summary, reason=reason, **more)
