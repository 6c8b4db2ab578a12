"""Nobody can play two live games at once: fixtures that overlap, and players who are at another board."""

from collections.abc import Collection, Iterable, Sequence
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet
from django.utils import timezone

from games import catalog
from records.match.clocks import is_live
from records.models import Seat
from records.seating import read_table
from yonder.accounts.models import Player
from yonder.tournaments.meetings import Meeting, open_meetings
from yonder.tournaments.models import Appointment, Entry, Pairing, Tournament
from yonder.tournaments.progress import Progress
from yonder.web.wording import rules_in_lists

USUAL_MOVES = 40  # by each player
SHORTEST, LONGEST = timedelta(minutes=10), timedelta(hours=12)


class Clash(NamedTuple):
    at: datetime  # the time that is asked about
    entry: Entry  # who has another fixture then
    name: str  # of its player there
    other_id: int  # of that pairing
    other: str

    def __str__(self) -> str:
        return f"{self.name} has another fixture then: {self.other}."


def length(progress: Progress) -> timedelta:
    """How long a live fixture may take. A team's boards are played side by side."""
    tournament, clock = progress.tournament, progress.tournament.clock or {}
    each = clock.get("initial", 0) + USUAL_MOVES * clock.get("increment", 0)
    games = 1 if tournament.has_teams else tournament.legs
    return min(max(timedelta(seconds=each * progress.table_size * games), SHORTEST), LONGEST)


def at_times(meetings: Sequence[Meeting], times: Collection[datetime]) -> list[Clash]:
    """Of some meetings of one fixture, with their players' other undecided ones in any league."""
    if not times or not meetings:
        return []
    progress, found = meetings[0].progress, []
    own = [(one, entry, one.users(entry)) for one in meetings for entry in one.entries]
    for elsewhere in _divisions_near(progress, set().union(*(users for *_, users in own)), times):
        for other in open_meetings(elsewhere):
            if other.pairing.id == meetings[0].pairing.id or not (start := other.plan.starts_at):
                continue
            near = [time for time in times if start - length(progress) < time < start + length(elsewhere)]
            taken, about = other.users() if near else set(), f"{other.title} ({elsewhere.tournament.name})"
            found += [
                Clash(time, entry, meeting.name_of(entry), other.pairing.id, about)
                for meeting, entry, users in own
                if taken & users
                for time in near
            ]
    return found


def _divisions_near(
    progress: Progress, users: Collection[int], times: Collection[datetime]
) -> list[Progress]:
    near = Appointment.objects.filter(starts_at__range=(min(times) - LONGEST, max(times) + LONGEST))
    others = running_for(users).filter(pk__in=near.values("pairing__round__tournament"))
    return [progress, *map(Progress, others.exclude(pk=progress.tournament.pk))]


def running_for(users: Collection[int]) -> QuerySet[Tournament]:
    """The unfinished tournaments that they play in, also as alternates."""
    entries = Entry.objects.filter(Entry.has_user(*users), status="active")
    players = list(Player.objects.filter(user__in=users).values_list("pk", flat=True))
    visits = Pairing.objects.filter(guests__overlap=players).exclude(guests=[])
    theirs = Q(pk__in=entries.values("tournament")) | Q(pk__in=visits.values("round__tournament"))
    return Tournament.objects.filter(theirs, game__in=catalog.slugs()).exclude(status="finished")


def shown(meetings: Sequence[Meeting]) -> list[dict[str, Any]]:
    """For the API: those of their offers and agreed times."""
    found, now = [], timezone.now()
    alike: dict[frozenset[datetime], list[Meeting]] = {}
    for one in (meeting for meeting in meetings if meeting.is_open):
        times = {time for entry in one.entries for time in one.offered(entry, now)} | {one.plan.starts_at}
        alike.setdefault(frozenset(filter(None, times)), []).append(one)
    for asked, some in alike.items():
        found += [(one.at, one.entry.name, one.other_id) for one in at_times(some, sorted(asked))]
    return [{"at": at, "player": name, "pairing": other} for at, name, other in dict.fromkeys(found)]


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
