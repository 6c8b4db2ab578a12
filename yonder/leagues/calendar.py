"""A member's calendar feed. Its times are in UTC, which every calendar shows in its reader's zone."""

import secrets
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from hashlib import sha256
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from django.db import transaction
from django.db.models import Q
from icalendar import Calendar, Event, Timezone, TimezoneStandard

from yonder.accounts.models import User
from yonder.leagues import agenda
from yonder.leagues.models import CalendarKey, League, Season
from yonder.tournaments import legs, tasks
from yonder.tournaments.models import Tournament
from yonder.tournaments.progress import Progress

HOUR, MOMENT = timedelta(hours=1), timedelta(minutes=15)
FIRST_SECOND = int(datetime(2026, 1, 1, tzinfo=UTC).timestamp())  # of SEQUENCE, which must fit 31 bits


class Item(NamedTuple):
    key: str  # stays the same when it is moved, and has no counter's id, which a restore would give again
    at: datetime | None
    summary: str
    path: str
    length: timedelta = MOMENT


def secret_of(user: User, anew: bool = False) -> str:
    store = CalendarKey.objects.update_or_create if anew else CalendarKey.objects.get_or_create
    return store(user=user, defaults={"secret": secrets.token_urlsafe(24)})[0].secret


def _next_round(tournament: Tournament, number: int) -> datetime | None:
    season = Season.objects.filter(divisions__tournament=tournament).select_related("league").first()
    return season.round_due(number) if season else None


def _items(user_id: int) -> Iterator[Item]:
    for tournament in agenda.events_of(user_id):
        progress, name, path = Progress(tournament), tournament.name, tournament.get_absolute_url()
        own, number = progress.entry_of(user_id), progress.paired + 1
        due = _next_round(tournament, number) if number <= progress.planned else None
        if due and tournament.deadline and due >= tournament.deadline:
            due = None  # the round will be dropped
        yield Item(f"{tournament.id}-deadline", tournament.deadline, f"Deadline: {name}", path)
        yield Item(
            f"{tournament.id}-{number}",
            due or tasks.next_start(progress),
            f"{name}, round {number}",
            path,
            HOUR,
        )
        for board in (
            board for board in progress.published if own in board.entries and (board.legs or not board.result)
        ):
            summary = f"{board.title} ({progress.game_of(board.round).name}, {name})"
            key = f"{tournament.id}-fixture-{board.round}-{board.number}"
            yield Item(key, board.starts_at, summary, legs.path(tournament, board), HOUR)
    is_own = Q(sides__players__contains=[user_id]) | Q(sides__captain=user_id)
    for league in League.objects.filter(is_own, sides__status="in").distinct():
        number = league.seasons.count() + 1
        summary = f"{league.name}: season {number} starts"
        yield Item(f"{league.id}-season-{number}", league.next_at, summary, league.get_absolute_url())


@transaction.atomic
def _revised(user: User, items: list[Item], now: datetime) -> dict[str, int]:
    """By key, the second in which the feed first had each as it is now. A change always gets a later one."""
    key = CalendarKey.objects.select_for_update().get(user=user)
    second = max(int(now.timestamp()), key.revised + 1)
    served: dict[str, list[Any]] = {}
    for item in items:
        digest, known = sha256(repr(item).encode()).hexdigest()[:16], key.served.get(item.key)
        served[item.key] = known if known and known[0] == digest else [digest, second]
    if served != key.served:
        key.served, key.revised = served, second
        key.save(update_fields=["served", "revised"])
    return {name: since for name, (_, since) in served.items()}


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
    revised = _revised(user, items, now)
    for item in items:
        calendar.add_component(_event(item, origin, revised[item.key]))
    if not items:
        calendar.add_component(_utc())
    return bytes(calendar.to_ical())


def _event(item: Item, origin: str, revised: int) -> Event:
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
