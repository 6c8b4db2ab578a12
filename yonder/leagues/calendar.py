"""A member's calendar feed. Its times are in UTC, which every calendar shows in its reader's zone."""

import secrets
from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import NamedTuple
from urllib.parse import urlsplit

from django.db.models import Q
from icalendar import Calendar, Event

from yonder.accounts.models import User
from yonder.leagues import agenda
from yonder.leagues.models import CalendarKey, League, Season
from yonder.tournaments import legs, tasks
from yonder.tournaments.models import Tournament
from yonder.tournaments.progress import Progress

HOUR, MOMENT = timedelta(hours=1), timedelta(minutes=15)


class Item(NamedTuple):
    key: str  # stays the same when it is moved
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
            yield Item(f"fixture-{board.id}", board.starts_at, summary, legs.path(tournament, board), HOUR)
    is_own = Q(sides__players__contains=[user_id]) | Q(sides__captain=user_id)
    for league in League.objects.filter(is_own, sides__status="in").distinct():
        number = league.seasons.count() + 1
        summary = f"{league.name}: season {number} starts"
        yield Item(f"{league.id}-season-{number}", league.next_at, summary, league.get_absolute_url())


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
    for item in _items(user.pk):
        if item.at:
            event = Event()
            fields = {
                "uid": f"{item.key}@{urlsplit(origin).hostname}",
                "dtstamp": now,
                "dtstart": item.at,
                "dtend": item.at + item.length,
                "summary": "".join(letter if letter.isprintable() else " " for letter in item.summary),
                "url": origin + item.path,
            }
            for name, field in fields.items():
                event.add(name, field)
            calendar.add_component(event)
    return bytes(calendar.to_ical())
