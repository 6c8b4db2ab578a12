"""Making a season's divisions and its final, and starting their rounds."""

from datetime import datetime
from typing import Any

from records.match.refusal import Refusal
from yonder.leagues import outcomes, queries, terms
from yonder.leagues.actions import absences, tables
from yonder.leagues.models import Division, FinalFormat, League, Season
from yonder.leagues.phrases import LEAGUE, LeagueNews
from yonder.pairing import schedules
from yonder.pairing.timetable import days_after
from yonder.tournaments.actions import base as tournaments
from yonder.tournaments.actions import entries, managed, rounds, schedule
from yonder.tournaments.actions.base import tell
from yonder.tournaments.models import Entry, Round
from yonder.tournaments.phrases import PAIRING
from yonder.tournaments.progress import Progress
from yonder.web import sizes

POLICY: dict[str, Any] = {"has_fixtures": True, "leavers_forfeit": True}
INHERITED = ("clock", "rated", "vacations", "plans", "cycles", "scoring", "points", *queries.RULES)
FINAL = "Final"


def settings_for(league: League, season: Season, size: int) -> dict[str, Any]:
    """Of the tournament of a division of that size."""
    first, *rotation = terms.games_in_season(league, season.number)
    return {name: getattr(league, name) for name in INHERITED} | {
        **first,
        "rotation": rotation,
        "format": league.division_format,
        "tiebreaks": league.tiebreaks,
        "rounds": terms.rounds_for(league, size),
        "has_teams": bool(league.boards),
        "legs": league.boards or league.legs,
    }


def create(division: Division, settings: dict[str, Any]) -> Division:
    """Stores it with its tournament."""
    season = division.season
    suffix = f", season {season.number}, {division.name_in_sentence}"
    division.tournament = managed.create(
        season.league,
        name=season.league.name[: sizes.TITLE - len(suffix)] + suffix,
        rounds_overlap=settings["format"] == "round_robin",
        deadline=season.deadline,
        **settings,
        **POLICY,
    )
    division.save()
    return division


def begin(division: Division, field: dict[int, Entry], now: datetime) -> None:
    """The entries are by side, in the order of their seeds."""
    for number, entry in enumerate(field.values(), start=1):
        entry.tournament, entry.number = division.tournament, number
    entries.store(*field.values())
    if division.tournament.rounds_overlap and not division.season.round_days:
        progress = schedule.start_all_rounds(division.tournament, field.values(), now)
    else:
        absences.give_byes(division)
        publish_due(division.season, division, now)
        progress = Progress(division.tournament)
    tables.create(division, {entry.pk: side_id for side_id, entry in field.items()}, progress)


def start_final(season: Season, now: datetime) -> bool:
    """Returns whether enough have reached it."""
    groups, league = outcomes.tables_of(season), season.league
    finalists, model = outcomes.finalists(groups), Progress(groups[0][0].division.tournament)
    if len(finalists) < min(count for count in model.table_sizes if count > 1):
        return False
    tables.seal(season, now)
    league.absences.filter(season=season.number).delete()  # the final counts its rounds from 1 again
    season.final_started_at, season.closed_at = now, None
    season.deadline = days_after(now, season.final_days, league.zone) if season.final_days else None
    season.save()
    final = Division(season=season, level=1, own_name=FINAL, up=0)
    create(final, _final_settings(season, model, len(finalists)))
    Entry.with_players(place.entry for table in groups for place in table)
    begin(final, {place.side_id: _again(place.entry) for place in finalists}, now)
    key, path = f"division:{final.pk}", final.tournament.get_absolute_url()
    users = [user for place in finalists for user in place.entry.users]
    tell(league, users, PAIRING, key, LeagueNews.FINAL_BEGUN(season=season.number), path)
    for place in (one for table in groups for one in table if not one.move and not one.has_left_season):
        told = LeagueNews.NO_FINAL(season=season.number, rank=place.rank, name=place.division.name)
        tell(league, place.entry.users, LEAGUE, key, told, season.get_absolute_url())
    return True


def _final_settings(season: Season, group: Progress, size: int) -> dict[str, Any]:
    """It is played by the rules of its groups, whatever the league's are by now."""
    kept = (*INHERITED, "game", "options", "rotation", "tiebreaks", "has_teams", "legs")
    settings = {name: getattr(group.tournament, name) for name in kept} | {"format": season.final}
    if season.final == FinalFormat.KNOCKOUT:
        return settings | {"rounds": schedules.knockout_rounds(size), "cycles": 1, "leaver_rule": "forfeit"}
    return settings | {"rounds": settings["cycles"] * schedules.round_robin_rounds(size, group.table_size)}


def _again(entry: Entry) -> Entry:
    return entries.of_players(entry.players, team=entry.team, captain=entry.captain, rating=entry.rating)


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
