"""Who may do what to a tournament, and the lock under which they do it."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.db import transaction
from django.utils import timezone

from records.match.refusal import Refusal
from yonder.accounts.models import User
from yonder.play.live import runtime
from yonder.tournaments.models import Tournament
from yonder.tournaments.progress import Progress

NO_SUCH_TOURNAMENT = "There is no such tournament."

Caller = User | AnonymousUser


def may_create(user: Caller) -> bool:
    return isinstance(user, User) and user.runs_events


def check_may_create(user: Caller) -> None:
    if not may_create(user):
        raise Refusal("forbidden", "Only organisers can make a tournament. An admin can make you one.")


def organises(user: Caller, tournament: Tournament) -> bool:
    return user.is_staff or (user.pk is not None and user.pk == tournament.organiser_id)


def arbitrates(user: Caller, tournament: Tournament) -> bool:
    return organises(user, tournament) or tournament.arbiters.filter(pk=user.pk or 0).exists()


def check_organiser(user: Caller | None, tournament: Tournament) -> None:
    """None is the schedule."""
    if user and not organises(user, tournament):
        raise Refusal("forbidden", "Only this tournament's organiser can do that.")


def check_arbiter(user: Caller, tournament: Tournament) -> None:
    if not arbitrates(user, tournament):
        raise Refusal("forbidden", "Only this tournament's organiser and arbiters can do that.")


def find(tournament_id: str) -> Tournament:
    if not (tournament := Tournament.objects.select_related("organiser").filter(pk=tournament_id).first()):
        raise Refusal("not_found", NO_SUCH_TOURNAMENT)
    return tournament


@contextmanager
def changing(tournament_id: str) -> Iterator[Progress]:
    """One change at a time, whole or not at all. The worker then sees to whatever follows from it."""
    with transaction.atomic():
        if not (
            tournament := Tournament.objects.select_for_update(no_key=True).filter(pk=tournament_id).first()
        ):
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
