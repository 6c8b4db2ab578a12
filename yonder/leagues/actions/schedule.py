"""What a league does by itself."""

from datetime import datetime

from django.db import transaction

from records.locks import Lock
from records.match.refusal import Refusal
from yonder.leagues.actions import following, seasons
from yonder.leagues.actions.base import changing
from yonder.leagues.models import Division, League
from yonder.leagues.phrases import LEAGUE, LeagueNews
from yonder.pairing.timetable import start_after
from yonder.tournaments import slow_pairing
from yonder.tournaments.actions import managed
from yonder.tournaments.actions.base import tell
from yonder.tournaments.models import Tournament

ADVANCING = Lock("advance league")


def advance_if_due(league_id: str, now: datetime) -> None:
    """For its job, which is sent for each division's news. While one thread is at it, the others pass."""
    with ADVANCING.held_if_free(league_id) as is_held:
        own = Tournament.objects.filter(division__season__league=league_id)
        if is_held and (
            League.objects.filter(pk=league_id, due_at__lte=now).exists()
            or own.filter(news_at__isnull=False).exists()
            or managed.with_starts(own)
        ):
            advance(league_id, now)


def advance(league_id: str, now: datetime) -> None:
    """Safe to run at any time, and any number of times."""
    following.catch_up(league_id)
    slow_pairing.run_job(league_id, lambda: _advance(league_id, now))


def _advance(league_id: str, now: datetime) -> None:
    with changing(league_id) as league:
        season = league.latest_season()
        corrected = Division.objects.filter(season__league=league, tournament__news_at__isnull=False)
        for division in corrected.exclude(season=season).select_related("tournament", "season"):
            following.take_in_correction(league, division)
        if season:
            following.follow(league, season, now)
        if league.next_at and league.next_at <= now and (not season or season.closed_at):
            _start_on_schedule(league, now)
        league.due_at = _next_due(league, now)


def _start_on_schedule(league: League, now: datetime) -> None:
    try:
        with transaction.atomic():
            seasons.start_next(None, league, now)
    except Refusal as refusal:
        told = LeagueNews.NOT_BEGUN(why=refusal.detail)
        was_told, league.trouble = league.trouble, str(told)
        first, every = league.starts_at, league.every_days
        league.next_at = start_after(now, first, every, league.zone) if first and every else None
        if not was_told:
            key, path = f"league:{league.pk}:trouble:{now}", f"{league.get_absolute_url()}desk/"
            tell(league, league.organiser_ids(), LEAGUE, key, told, path)


def _next_due(league: League, now: datetime) -> datetime | None:
    times = [league.next_at]
    if (season := league.latest_season()) and not season.closed_at:
        times += [season.deadline, *season.vacancies.filter(is_open=True).values_list("next_at", flat=True)]
        if season.round_days:
            times.append(start_after(now, season.rounds_began_at, season.round_days, league.zone))
    return min((time for time in times if time and time > now), default=None)
