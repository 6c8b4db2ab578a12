"""Nobody can play two live games at once: fixtures that overlap, and players who are at another board."""

from collections.abc import Collection, Iterable
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.db.models import Q
from django.utils import timezone

from records.match.clocks import is_live
from records.models import Seat
from records.seating import read_table
from yonder.tournaments.models import Entry, Pairing, Tournament
from yonder.tournaments.pairings import PairingState
from yonder.tournaments.progress import Progress
from yonder.web.wording import rules_in_lists

USUAL_MOVES = 40  # by each player
SHORTEST, LONGEST = timedelta(minutes=10), timedelta(hours=12)


class Clash(NamedTuple):
    at: datetime  # the time that is asked about
    entry: Entry  # who has another fixture then
    other: PairingState
    event: str

    def __str__(self) -> str:
        return f"{self.entry.name} has another fixture then: {self.other.title} ({self.event})."


def length(progress: Progress) -> timedelta:
    """How long a live fixture may take. A team's boards are played side by side."""
    tournament, clock = progress.tournament, progress.tournament.clock or {}
    each = clock.get("initial", 0) + USUAL_MOVES * clock.get("increment", 0)
    games = 1 if tournament.has_teams else tournament.legs
    return min(max(timedelta(seconds=each * progress.table_size * games), SHORTEST), LONGEST)


def _players(progress: Progress, pairing: PairingState, entry: Entry) -> set[int]:
    return set() if progress.has_left(entry) else progress.fielded(pairing, entry)


def at_times(progress: Progress, pairing: PairingState, times: Collection[datetime]) -> list[Clash]:
    """With its players' other undecided fixtures, in any league."""
    if not times:
        return []
    found = []
    for elsewhere in _divisions_near(progress, pairing, times):
        for other in elsewhere.pending:
            if other.id == pairing.id or not other.starts_at:
                continue
            taken = {user for entry in other.entries for user in _players(elsewhere, other, entry)}
            earliest, latest = other.starts_at - length(progress), other.starts_at + length(elsewhere)
            found += [
                Clash(time, entry, other, elsewhere.tournament.name)
                for entry in pairing.entries
                for time in times
                if earliest < time < latest and taken & _players(progress, pairing, entry)
            ]
    return found


def _divisions_near(
    progress: Progress, pairing: PairingState, times: Collection[datetime]
) -> Iterable[Progress]:
    users = [user for entry in pairing.entries for user in _players(progress, pairing, entry)]
    theirs = Entry.objects.filter(Entry.has_user(*users))
    running = Tournament.objects.filter(has_fixtures=True, entries__in=theirs).exclude(status="finished")
    near = Pairing.objects.filter(
        round__tournament__in=running, starts_at__range=(min(times) - LONGEST, max(times) + LONGEST)
    )
    others = Tournament.objects.filter(pk__in=near.values("round__tournament"))
    return [progress, *map(Progress, others.exclude(pk=progress.tournament.pk))]


def shown(progress: Progress, pairing: PairingState) -> dict[str, Any]:
    """For the API: those of a live fixture's offers and agreed time."""
    if not progress.is_by_appointment(pairing):
        return {}
    times = {time for entry in pairing.entries for time in pairing.offered(entry, timezone.now())}
    times |= {pairing.starts_at} if pairing.starts_at else set()
    found = [] if pairing.result else at_times(progress, pairing, sorted(times))
    return {"clashes": [{"at": one.at, "player": one.entry.name, "pairing": one.other.id} for one in found]}


def busy_until(match_id: str, seats: Collection[int], since: datetime) -> datetime | None:
    """The last moment after `since` at which one of the seats' players sat at an event's other live game."""
    users = Seat.objects.filter(match=match_id, number__in=seats).values_list("user", flat=True)
    return at_another_board(filter(None, users), match_id, since)


def at_another_board(users: Iterable[int], match_id: str, since: datetime) -> datetime | None:
    elsewhere = (
        Seat.objects.filter(user__in=list(users), joined=True, match__leg__isnull=False)
        .filter(Q(match__status__in=("waiting", "playing")) | Q(match__updated_at__gte=since))
        .exclude(match=match_id)
        .select_related("match")
    )
    return max(filter(None, map(_sat_until, elsewhere)), default=None)


def _sat_until(seat: Seat) -> datetime | None:
    row = seat.match
    if not is_live(row.clock) and not rules_in_lists(row.game).is_race:
        return None
    log = read_table(row.id).log
    if seat.number in log.no_shows():  # which seats them, although they never came
        return None
    if log.match.over:
        return row.updated_at
    return None if seat.number in log.match.retired else timezone.now()
