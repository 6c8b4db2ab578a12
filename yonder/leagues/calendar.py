"""A member's calendar feed. Its times are in UTC, which every calendar shows in its reader's zone."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from typing import NamedTuple
from urllib.parse import urlsplit

from icalendar import Calendar, Event, Timezone, TimezoneStandard

from yonder.accounts.models import User
from yonder.leagues import agenda
from yonder.leagues.actions.calendar import revisions
from yonder.leagues.models import League, Season, Side
from yonder.tournaments import fixtures
from yonder.tournaments.meetings import common_time, meetings_of
from yonder.tournaments.models import Tournament
from yonder.tournaments.pairings import PairingState
from yonder.tournaments.progress import Progress
from yonder.tournaments.queries import next_start

HOUR, MOMENT = timedelta(hours=1), timedelta(minutes=15)
FIRST_SECOND = int(datetime(2026, 1, 1, tzinfo=UTC).timestamp())  # of SEQUENCE, which must fit 31 bits


class CalendarItem(NamedTuple):
    key: str  # stays the same when it is moved, and has no counter's id, which a restore would give again
    at: datetime | None
    summary: str
    path: str
    length: timedelta = MOMENT


def _next_round(tournament: Tournament, number: int) -> datetime | None:
    season = Season.objects.filter(divisions__tournament=tournament).select_related("league").first()
    return season.round_due(number) if season else None


def _of_fixture(progress: Progress, pairing: PairingState, user_id: int) -> Iterator[CalendarItem]:
    """The member's own board, or else the time that all boards of their team share."""
    tournament, every = progress.tournament, meetings_of(progress, pairing)
    meetings = [one for one in every if one.side_of(user_id)] or every
    key, path = (
        f"{tournament.id}-fixture-{pairing.round}-{pairing.number}",
        fixtures.fixture_path(tournament, pairing),
    )
    summary = f"{pairing.title} ({progress.game_of(pairing.round).name}, {tournament.name})"
    if any(one.legs or one.is_open for one in meetings):
        yield CalendarItem(key, common_time(meetings), summary, path, HOUR)
    if meetings[0].is_open and not common_time(meetings) and meetings[0].play_by != tournament.deadline:
        yield CalendarItem(f"{key}-due", meetings[0].play_by, f"Deadline: {summary}", path)


def _items(user_id: int) -> Iterator[CalendarItem]:
    for tournament in agenda.events_of(user_id):
        progress, name, path = Progress(tournament), tournament.name, tournament.get_absolute_url()
        number = progress.paired + 1
        due = _next_round(tournament, number) if number <= progress.planned else None
        if due and tournament.deadline and due >= tournament.deadline:
            due = None  # the round will be dropped
        yield CalendarItem(f"{tournament.id}-deadline", tournament.deadline, f"Deadline: {name}", path)
        yield CalendarItem(
            f"{tournament.id}-{number}",
            due or next_start(progress),
            f"{name}, round {number}",
            path,
            HOUR,
        )
        for pairing in (one for one in progress.published if user_id in one.users):
            yield from _of_fixture(progress, pairing, user_id)
    own_sides = Side.objects.filter(Side.has_user(user_id), status="in")
    for league in League.objects.filter(sides__in=own_sides).distinct():
        number = league.number_after(league.latest_season())
        summary = f"{league.name}: season {number} starts"
        yield CalendarItem(f"{league.id}-season-{number}", league.next_at, summary, league.get_absolute_url())


def _utc() -> Timezone:
    """A calendar must have a component, and this one shows nothing."""
    zone, standard = Timezone(), TimezoneStandard()
    zone.add("tzid", "UTC")
    standard.add("dtstart", datetime(1970, 1, 1))
    standard.add("tzoffsetfrom", timedelta())
    standard.add("tzoffsetto", timedelta())
    zone.add_component(standard)
    return zone


def feed(user: User, title: str, origin: str, now: datetime) -> bytes:
    calendar = Calendar()
    headers = {
        "prodid": "-//Yonder//Fixtures//EN",
        "version": "2.0",
        "x-wr-calname": title,
        "x-published-ttl": "PT1H",
    }
    for name, value in headers.items():
        calendar.add(name, value)
    items = [item for item in _items(user.pk) if item.at]
    revised = revisions(user, {item.key: item for item in items}, now)
    for item in items:
        calendar.add_component(_event(item, origin, revised[item.key]))
    if not items:
        calendar.add_component(_utc())
    return bytes(calendar.to_ical())


def _event(item: CalendarItem, origin: str, revised: int) -> Event:
    event, modified = Event(), datetime.fromtimestamp(revised, UTC)
    fields = {
        "uid": f"{item.key}@{urlsplit(origin).hostname}",
        "dtstamp": modified,
        "last-modified": modified,
        "sequence": max(0, revised - FIRST_SECOND),
        "dtstart": item.at,
        "dtend": item.at and item.at + item.length,
        "summary": "".join(letter if letter.isprintable() else " " for letter in item.summary),
        "url": origin + item.path,
    }
    for name, field in fields.items():
        event.add(name, field)
    return event
