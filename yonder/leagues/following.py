"""Keeping a league in step with its divisions and with the time. All of it is safe to do twice."""

from collections.abc import Iterable
from datetime import datetime
from hashlib import sha256

from yonder.leagues import outcomes, tables, webhook
from yonder.leagues.models import Division, League, Place, Season
from yonder.leagues.sides import Sides, people
from yonder.notices.telling import tell
from yonder.pairing.divisions import DOWN, UP
from yonder.tournaments import access as tournaments
from yonder.tournaments import rounds
from yonder.tournaments.models import Round, Tournament
from yonder.tournaments.progress import Progress


def locked(season: Season) -> list[Division]:
    """All at once, so that no arbiter can hold one while waiting for what this transaction takes later."""
    held = season.divisions.select_related("tournament")
    return list(held.select_for_update(of=("tournament",), no_key=True))


def follow(league: League, season: Season, now: datetime, thoroughly: bool = False) -> list[str]:
    """Starts the latest season's rounds, and closes it when all is played. Returns what it lacks."""
    has_rounds_to_come = season.round_days and not (season.deadline and season.deadline <= now)
    missing, has_news = [], False
    for division in locked(season):
        is_changed = has_rounds_to_come and publish_due(season, division, now)
        if thoroughly or is_changed or division.tournament.news_at:
            missing += _lacking(division, take_in(league, division))
            has_news = True
    is_over = not Place.objects.filter(division__season=season, figures__left__gt=0).exists() and not missing
    if is_over and not (thoroughly or season.closed_at):  # the tables may be a moment behind
        return follow(league, season, now, thoroughly=True)
    marked = outcomes.mark(season)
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
    lacking = [f"{where}, round {board.round}, {board.title}" for board in progress.pending]
    return lacking + [f"{where}, all of round {n}" for n in range(progress.paired + 1, progress.planned + 1)]


def publish_due(season: Season, division: Division, now: datetime) -> bool:
    """Returns whether any round was."""
    done = Round.objects.filter(tournament=division.tournament_id, published_at__isnull=False).count()
    ahead = range(done + 1, (division.tournament.rounds or 0) + 1)
    due = [n for n in ahead if season.round_due(n) <= now]
    for number in due:
        with tournaments.changing(division.tournament_id) as progress:
            # The notice of a season's start stands for all the rounds that start with it.
            rounds.pair_next(None, progress, number, quietly=number == 1 or not season.round_days)
    return bool(due)


def take_in(league: League, division: Division) -> Progress:
    """The news of a division, in any season."""
    Tournament.objects.filter(pk=division.tournament_id).update(news_at=None)
    progress = Progress(division.tournament)
    tables.refresh(division, progress)
    webhook.post_results(league, division, progress)
    return progress


def take_in_correction(league: League, division: Division) -> None:
    """Of a season from which the next has been drawn."""
    take_in(league, division)
    outcomes.mark(division.season)
    places = list(division.places.select_related("entry"))
    if changes := tables.corrections(division.level, places):
        season = division.season
        text = f"{league.name}: a result of season {season.number} is corrected. {' '.join(changes)}"
        key = f"division:{division.pk}:{sha256(text.encode()).hexdigest()[:16]}"
        concerned = [user for p in places if p.move != p.drawn_move for user in p.entry.users]
        tell(filter(None, [league.organiser_id, *concerned]), "league", key, text, season.get_absolute_url())


def _tell_fates(league: League, season: Season, places: Iterable[Place]) -> None:
    """Again for whoever's fate a correction or a leaver changes."""
    sides = Sides(league)
    by_pk, over = {side.pk: side for side in sides.all}, f"{league.name}: season {season.number} is over."
    for place in places:
        side, level = by_pk[place.side_id], place.division.level
        if place.has_left_season:
            continue
        fate = {UP: " and go up", DOWN: " and go down"}.get(place.move, "")
        told = (
            "You are champion."
            if place.is_champion
            else f"You took place {place.rank} in division {level}{fate}."
        )
        again = f" Registration for season {season.number + 1} is open." * (side.status == "out")
        key = f"season:{season.pk}:closed:{place.move}:{place.is_champion}"
        tell(people(side), "league", key, f"{over} {told}{again}", league.get_absolute_url())
