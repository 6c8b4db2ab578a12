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
from yonder.tournaments.models import Tournament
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


def _items(user_id: int) -> Iterator[CalendarItem]:
    for tournament in agenda.events_of(user_id):
        progress, name, path = Progress(tournament), tournament.name, tournament.get_absolute_url()
        own, number = progress.entry_of(user_id), progress.paired + 1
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
        for pairing in (
            pairing
            for pairing in progress.published
            if own in pairing.entries and (pairing.legs or not pairing.result)
        ):
            summary = f"{pairing.title} ({progress.game_of(pairing.round).name}, {name})"
            key = f"{tournament.id}-fixture-{pairing.round}-{pairing.number}"
            yield CalendarItem(
                key, pairing.starts_at, summary, fixtures.fixture_path(tournament, pairing), HOUR
            )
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
