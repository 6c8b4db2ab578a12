"""What a league does by itself."""

from datetime import datetime

from django.db import transaction
from django.utils import timezone

from records.match.refusal import Refusal
from yonder.celery import app
from yonder.leagues import access, following, seasons, webhook
from yonder.leagues.models import Division, League
from yonder.notices.telling import tell
from yonder.pairing.timetable import start_after
from yonder.play.live.jobs import Job, patiently
from yonder.tournaments.tasks import unless_deleted

ADVANCE = Job(
    "advance_league",
    """SELECT id, due_at FROM leagues_league WHERE due_at <= now()
    UNION ALL
    SELECT s.league_id, max(t.news_at) FROM tournaments_tournament AS t
    JOIN leagues_division AS d ON d.tournament_id = t.id JOIN leagues_season AS s ON s.id = d.season_id
    WHERE t.news_at IS NOT NULL GROUP BY s.league_id""",
    patience=4,
)
POST = Job(
    "post_to_webhook",
    """SELECT league_id, min(id), max(attempts) FROM leagues_delivery
    GROUP BY league_id HAVING max(due_at) <= now()""",
    patience=webhook.TIMEOUT * 2,
)


@app.task(name=ADVANCE.name)
def advance_league(league_id: str) -> None:
    with patiently(), unless_deleted():
        advance(league_id, timezone.now())


@app.task(name=POST.name)
def post_to_webhook(league_id: str) -> None:
    with patiently():
        webhook.deliver(league_id)


def advance(league_id: str, now: datetime) -> None:
    """Safe to run at any time, and any number of times."""
    with access.changing(league_id) as league:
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
        was_told, league.trouble = (
            league.trouble,
            f"The next season did not start as planned. {refusal.detail}",
        )
        first, every = league.starts_at, league.every_days
        league.next_at = start_after(now, first, every, league.zone) if first and every else None
        if league.organiser_id and not was_told:
            key, path = f"league:{league.pk}:trouble:{now}", f"{league.get_absolute_url()}desk/"
            tell([league.organiser_id], "league", key, f"{league.name}: {league.trouble}", path)


def _next_due(league: League, now: datetime) -> datetime | None:
    times = [league.next_at]
    if (season := league.latest_season()) and not season.closed_at:
        times.append(season.deadline)
        if season.round_days:
            times.append(start_after(now, season.started_at, season.round_days, league.zone))
    return min((time for time in times if time and time > now), default=None)
