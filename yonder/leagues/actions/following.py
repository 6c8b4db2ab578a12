"""Keeping a league in step with its divisions and with the time. All of it is safe to do twice."""

from collections.abc import Iterable
from datetime import datetime
from hashlib import sha256

from records.match.refusal import Refusal
from yonder.leagues import outcomes
from yonder.leagues.actions import tables, webhook
from yonder.leagues.models import Division, League, Place, Season
from yonder.leagues.phrases import LEAGUE, LeagueNews
from yonder.leagues.sides import Sides, with_entries
from yonder.pairing.divisions import DOWN, UP
from yonder.tournaments.actions import base as tournaments
from yonder.tournaments.actions import managed, rounds
from yonder.tournaments.actions.base import tell
from yonder.tournaments.models import Round
from yonder.tournaments.progress import Progress

FATES = {UP: LeagueNews.PLACE_AND_UP, DOWN: LeagueNews.PLACE_AND_DOWN}


def locked(season: Season) -> list[Division]:
    """All at once, so that no arbiter can hold one while waiting for what this transaction takes later."""
    held = season.divisions.select_related("tournament")
    return list(held.select_for_update(of=("tournament",), no_key=True))


def follow(league: League, season: Season, now: datetime, thoroughly: bool = False) -> list[str]:
    """Starts the latest season's rounds, and closes it when all is played. Returns what it lacks."""
    is_in_time = not (season.deadline and season.deadline <= now)
    missing, has_news = [], False
    for division in locked(season):
        has_rounds_to_come = season.round_days or not division.tournament.rounds_overlap
        is_changed = is_in_time and has_rounds_to_come and publish_due(season, division, now)
        if thoroughly or is_changed or division.tournament.news_at:
            missing += _lacking(division, take_in(league, division))
            has_news = True
    is_over = not Place.objects.filter(division__season=season, figures__left__gt=0).exists() and not missing
    if is_over and not (thoroughly or season.closed_at):  # the tables may be a moment behind
        return follow(league, season, now, thoroughly=True)
    marked = tables.mark(season)
    if is_over != bool(season.closed_at):  # an overturned no-show opens it again
        season.closed_at = now if is_over else None
        season.save()
        if is_over:
            webhook.post_season(league, season, "season_closed")
    if is_over:
        everyone = Place.objects.filter(division__season=season).select_related("division", "entry")
        _tell_fates(league, season, everyone if has_news else marked)
    return missing


def _lacking(division: Division, progress: Progress) -> list[str]:
    where = f"division {division.level}"
    lacking = [f"{where}, round {pairing.round}, {pairing.title}" for pairing in progress.pending]
    return lacking + [f"{where}, all of round {n}" for n in range(progress.paired + 1, progress.planned + 1)]


def publish_due(season: Season, division: Division, now: datetime) -> bool:
    """Returns whether any round was."""
    done = Round.objects.filter(tournament=division.tournament_id, published_at__isnull=False).count()
    ahead = range(done + 1, (division.tournament.rounds or 0) + 1)
    due = [n for n in ahead if season.round_due(n) <= now]
    if due and not division.tournament.rounds_overlap:
        return _publish_next(division, due[0])
    for number in due:
        with tournaments.changing(division.tournament_id) as progress:
            # The notice of a season's start stands for all the rounds that start with it.
            rounds.pair_next(None, progress, number, quietly=number == 1 or not season.round_days)
    return bool(due)


def _publish_next(division: Division, number: int) -> bool:
    """In a Swiss, a round also waits for the results before it."""
    if number > 1 and Progress(division.tournament).pending:
        return False
    with tournaments.changing(division.tournament_id) as progress:
        try:
            rounds.pair_next(None, progress, number, quietly=number == 1)
        except Refusal as refusal:
            if number == 1:
                raise
            managed.end_early(progress, refusal.detail)
    division.tournament.refresh_from_db()
    return True


def take_in(league: League, division: Division) -> Progress:
    """The news of a division, in any season."""
    managed.mark_as_read(division.tournament)
    progress = Progress(division.tournament)
    tables.refresh(division, progress)
    webhook.post_results(league, division, progress)
    return progress


def take_in_correction(league: League, division: Division) -> None:
    """Of a season from which the next has been drawn."""
    take_in(league, division)
    tables.mark(season := division.season)
    places = with_entries(division.places.all())
    if changes := outcomes.corrections(division.level, places):
        told = LeagueNews.CORRECTED(season=season.number, changes=changes)
        key = f"division:{division.pk}:{sha256(f'{league.name}: {told}'.encode()).hexdigest()[:16]}"
        concerned = [user for p in places if p.move != p.drawn_move for user in p.entry.users]
        tell(league, [*league.organiser_ids(), *concerned], LEAGUE, key, told, season.get_absolute_url())


def _tell_fates(league: League, season: Season, places: Iterable[Place]) -> None:
    """Again for whoever's fate a correction or a leaver changes."""
    sides = {side.pk: side for side in Sides(league).all}
    for place in (one for one in places if not one.has_left_season):
        side, fate = sides[place.side_id], FATES.get(place.move, LeagueNews.PLACE)
        lines = [
            LeagueNews.CHAMPION() if place.is_champion else fate(rank=place.rank, level=place.division.level)
        ]
        if side.status == "out":
            lines.append(LeagueNews.REGISTRATION(season=season.number + 1))
        key = f"season:{season.pk}:closed:{place.move}:{place.is_champion}"
        told = LeagueNews.OVER(season=season.number, news=lines)
        tell(league, side.users, LEAGUE, key, told, league.get_absolute_url())
