"""Keeping a league in step with its divisions and with the time. All of it is safe to do twice."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from hashlib import sha256

from django.utils import timezone

from yonder.accounts.phrases import Phrase
from yonder.leagues import outcomes
from yonder.leagues.actions import conduct, divisions, tables, vacancies, webhook
from yonder.leagues.actions.base import changing
from yonder.leagues.models import Division, League, Place, Season
from yonder.leagues.phrases import LEAGUE, LeagueNews
from yonder.leagues.sides import Sides, with_entries
from yonder.notices.actions.notices import notify_all
from yonder.pairing.divisions import DOWN, UP
from yonder.tournaments.actions import managed
from yonder.tournaments.actions.base import message, tell
from yonder.tournaments.models import Tournament
from yonder.tournaments.progress import Progress

FATES = {UP: LeagueNews.PLACE_AND_UP, DOWN: LeagueNews.PLACE_AND_DOWN}
AT_ONCE = 10  # divisions


def locked(season: Season) -> list[Division]:
    """All at once, so that no arbiter can hold one while waiting for what this transaction takes later."""
    held = season.divisions.select_related("tournament")
    return list(held.select_for_update(of=("tournament",), no_key=True))


def catch_up(league_id: str) -> None:
    """Before `follow`, takes in much news a little at a time, so that the league is never held for long."""
    running = Division.objects.filter(season__league=league_id, season__closed_at=None)
    with_news = running.filter(tournament__news_at__isnull=False).select_related("tournament", "season")
    ids = list(with_news.values_list("pk", flat=True))
    for first in range(AT_ONCE, len(ids), AT_ONCE):
        with changing(league_id) as league:
            some = with_news.filter(pk__in=ids[first : first + AT_ONCE])
            _keep_up(league, list(some.select_for_update(of=("tournament",), no_key=True)), timezone.now())


def _keep_up(league: League, some: Sequence[Division], now: datetime) -> dict[Division, Progress]:
    standing = take_in(league, some)
    for division, progress in standing.items():
        if division.tournament.has_teams:
            vacancies.keep(division.season, progress, now)
    return standing


def follow(league: League, season: Season, now: datetime, thoroughly: bool = False) -> list[str]:
    """Starts the latest season's rounds, and closes it when all is played. Returns what it lacks."""
    if season.imported_id:
        return _follow_imported(league, season)
    is_in_time = not (season.deadline and season.deadline <= now)
    with_news = []
    restless = {
        *season.vacancies.filter(is_open=True).values_list("team__tournament", flat=True),
        *managed.with_starts(Tournament.objects.filter(division__season=season)),
    }
    for division in locked(season):
        has_rounds_to_come = season.round_days or not division.tournament.rounds_overlap
        is_changed = is_in_time and has_rounds_to_come and divisions.publish_due(season, division, now)
        # A finished one changes only with news.
        is_unsure = thoroughly and division.tournament.status != "finished"
        if is_unsure or is_changed or division.tournament.news_at or division.tournament_id in restless:
            with_news.append(division)
    missing = [one for found in _keep_up(league, with_news, now).items() for one in _lacking(*found)]
    is_over = not Place.objects.filter(division__season=season, figures__left__gt=0).exists() and not missing
    if is_over and not (thoroughly or season.closed_at):  # the tables may be a moment behind
        return follow(league, season, now, thoroughly=True)
    marked = tables.mark(season)
    if is_over and season.is_in_groups and not season.closed_at and divisions.start_final(season, now):
        tables.mark(season)
        webhook.post_season(league, season, "final_started")
        return ["all of the final"]
    if is_over != bool(season.closed_at):  # an overturned no-show opens it again
        season.closed_at = now if is_over else None
        season.save()
        if is_over:
            webhook.post_season(league, season, "season_closed")
    if is_over:
        everyone = Place.objects.filter(division__season=season).select_related("division", "entry")
        _tell_fates(league, season, everyone if thoroughly or with_news else marked)
    return missing


def _follow_imported(league: League, season: Season) -> list[str]:
    """It lacks nothing, but it can be corrected, and who goes up depends on who has entered."""
    take_in(league, [division for division in locked(season) if division.tournament.news_at])
    tables.mark(season)
    return []


def _lacking(division: Division, progress: Progress) -> list[str]:
    where = division.name_in_sentence
    lacking = [f"{where}, round {pairing.round}, {pairing.title}" for pairing in progress.pending]
    return lacking + [f"{where}, all of round {n}" for n in range(progress.paired + 1, progress.planned + 1)]


def take_in(league: League, some: Sequence[Division]) -> dict[Division, Progress]:
    """The news of divisions, in any season."""
    if not (tournaments := [division.tournament for division in some]):
        return {}
    managed.mark_as_read(tournaments)
    standing = dict(zip(some, Progress.of_all(tournaments), strict=True))
    tables.refresh(standing)
    started = managed.take_starts(tournaments)
    for division, progress in standing.items():
        if not division.tournament.is_imported:
            webhook.post_news(league, division, progress, started)
            conduct.follow(division.season, progress)
    return standing


def take_in_correction(league: League, division: Division) -> None:
    """Of a season from which the next has been drawn."""
    take_in(league, [division])
    tables.mark(season := division.season)
    places = with_entries(division.places.all())
    if changes := outcomes.corrections(division, places):
        told = LeagueNews.CORRECTED(season=season.number, changes=changes)
        key = f"division:{division.pk}:{sha256(f'{league.name}: {told}'.encode()).hexdigest()[:16]}"
        concerned = [user for p in places if p.move != p.drawn_move for user in p.entry.users]
        tell(league, [*league.organiser_ids(), *concerned], LEAGUE, key, told, season.get_absolute_url())


def _tell_fates(league: League, season: Season, places: Iterable[Place]) -> None:
    """Again for whoever's fate a correction or a leaver changes."""
    sides = {side.pk: side for side in Sides(league).all}
    messages = []
    for place in places:
        if place.has_left_season or (season.final_started_at and place.drawn_move == UP):
            continue
        side, lines = sides[place.side_id], [_fate(season, place)]
        if side.status == "out":
            lines.append(LeagueNews.REGISTRATION(season=season.number + 1))
        key = f"season:{season.pk}:closed:{place.move}:{place.is_champion}"
        told = LeagueNews.OVER(season=season.number, news=lines)
        messages.append(message(league, side.users, LEAGUE, key, told, league.get_absolute_url()))
    notify_all(messages)


def _fate(season: Season, place: Place) -> Phrase:
    if place.is_champion:
        return LeagueNews.CHAMPION()
    if not season.final:
        return FATES.get(place.move, LeagueNews.PLACE)(rank=place.rank, level=place.division.level)
    if place.division.level == 1:
        return LeagueNews.PLACE_IN_FINAL(rank=place.rank)
    return LeagueNews.PLACE_IN(rank=place.rank, name=place.division.name)
