"""Taking someone out of the matches, tournaments and leagues that would otherwise wait for them."""

from contextlib import suppress

from django.db.models import Q, QuerySet

from records import seating
from records.match.commands import Command
from records.match.refusal import Refusal
from records.models import Match, Seat
from yonder.accounts.models import User
from yonder.leagues.leaving import leave_leagues
from yonder.play import lists
from yonder.play.matchmaking import announce
from yonder.tournaments import entering
from yonder.tournaments.models import Entry


def challenges_of(user: User) -> QuerySet[Match]:
    theirs = Q(creator=user) | Q(lists.has_seat(user=user))
    return Match.objects.filter(theirs, status="waiting", event_path="")


def call_off(challenges: QuerySet[Match]) -> None:
    for match_id in challenges.values_list("id", flat=True):
        _attempt(match_id, Command("abort", None))


def leave_everything(user: User) -> None:
    leave_leagues(user)
    entries = Entry.objects.filter(
        Q(user=user) | Q(partner=user), status="active", tournament__is_division=False
    )
    unfinished = entries.exclude(tournament__status="finished").order_by("tournament_id")
    for tournament_id in unfinished.values_list("tournament", flat=True):
        entering.withdraw(user, tournament_id, None)
    call_off(challenges_of(user))
    # What still waits is a pairing's later leg, which has to start before it can be resigned.
    later_legs = user.seats.filter(match__status="waiting").values("match")
    for seat in Seat.objects.filter(match__in=later_legs, joined=False):
        _attempt(seat.match_id, Command("join", seat.number))
        Seat.objects.filter(pk=seat.pk).update(joined=True)
    for seat in user.seats.filter(match__status__in=lists.UNFINISHED):
        for action in "abort", "resign":
            _attempt(seat.match_id, Command(action, seat.number))


def _attempt(match_id: str, command: Command) -> None:
    with suppress(Refusal):  # it is too late for that
        announce(match_id, seating.submit_now(match_id, command))
