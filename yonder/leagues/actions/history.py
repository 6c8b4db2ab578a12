"""Importing seasons that were played elsewhere, whole or not at all, and undoing that."""

from collections.abc import Collection, Sequence

from django.db import connection
from django.db.models import QuerySet

from records.match.refusal import Refusal
from yonder.accounts.actions import players
from yonder.accounts.models import Player, User
from yonder.leagues.actions import past_seasons, tables, uploads
from yonder.leagues.actions.base import changing, check_organiser
from yonder.leagues.history.plan import HistoryChoices, HistoryPlan, is_built_on, version_of
from yonder.leagues.models import Division, GameFile, HistoryUpload, League, Place, Season, Side
from yonder.leagues.phrases import LEAGUE, LeagueNews
from yonder.leagues.sides import Sides, check_has_room, people_of, with_entries
from yonder.pairing.divisions import DOWN, UP
from yonder.ratings.actions import scoring
from yonder.spreadsheets.results import ListedResult
from yonder.tournaments.actions import past
from yonder.tournaments.actions.base import tell
from yonder.tournaments.models import Entry, EntryPlayer, Pairing, PastResult, Round, Tournament
from yonder.web import limits, sizes
from yonder.web.errors import found
from yonder.web.sheets import refused_line

FEW_ROWS = 500


def check(plan: HistoryPlan) -> None:
    if plan.choices.seen not in (None, version_of(plan.league)):
        raise Refusal("stale", "Someone has changed the history meanwhile. Check the table again.")
    if plan.refused:
        raise refused_line(line := min(plan.refused), plan.refused[line])


def take(user: User, league_id: str, listed: Sequence[ListedResult], choices: HistoryChoices) -> None:
    with changing(league_id) as league:
        check_organiser(user, league)
        limits.IMPORTS.hit(user.pk)
        uploads.clear(HistoryUpload, league)
        _take(user, league, listed, choices, lambda done: None)


def begin(user: User, league_id: str, listed: Sequence[ListedResult], choices: HistoryChoices) -> None:
    limits.IMPORTS.hit(user.pk)
    uploads.begin(HistoryUpload, user, league_id, listed, choices=choices)


def run(league_id: str) -> None:
    def take_upload(league: League, upload: HistoryUpload, report: uploads.Report) -> None:
        check_organiser(upload.by, league)
        listed = [ListedResult(*row) for row in upload.rows]
        _take(upload.by, league, listed, HistoryChoices(*upload.choices), report)

    uploads.run(HistoryUpload, league_id, take_upload)


def _take(
    user: User,
    league: League,
    listed: Sequence[ListedResult],
    choices: HistoryChoices,
    report: uploads.Report,
) -> None:
    check(plan := HistoryPlan(league, listed, choices))
    if not (changed := [season for season in plan.seasons if season.is_change]):
        return
    numbers = [season.number for season in changed]
    former = _delete(league, league.seasons.filter(number__in=numbers))
    past_seasons.store_names(plan.names)
    imported, keys, done, analysed = (
        league.imports.create(has_entered=plan.enters, levels=plan.order),
        [],
        0,
        0,
    )
    for season in changed:
        for rows, own_keys in past_seasons.store(imported, season):
            keys += own_keys
            report(done := done + rows)
            if done > max(2 * analysed, FEW_ROWS):
                _analyse_tables()
                analysed = done
    if plan.enters:
        _enter_the_last(league)
    _tidy(league, former, numbers)
    scoring.apply_now(keys)
    members = {person.player.user_id for person in plan.names.people.values()} - {user.pk}
    told, path = LeagueNews.HISTORY(by=user), f"{league.get_absolute_url()}seasons/"
    tell(league, members, LEAGUE, f"history:{imported.pk}", told, path)


def _analyse_tables() -> None:
    """Postgres would go on planning for tables as small as they were before the transaction."""
    grown = Tournament, Entry, EntryPlayer, Round, Pairing, PastResult, Division, Place
    with connection.cursor() as cursor:
        cursor.execute(f"ANALYZE (SKIP_LOCKED) {', '.join(model._meta.db_table for model in grown)}")


def undo(user: User, league_id: str, import_id: int) -> None:
    """With the people and teams whom only it has brought."""
    with changing(league_id) as league:
        check_organiser(user, league)
        seasons = league.seasons.filter(imported=import_id)
        if is_built_on(found(seasons, "There is no such import.")):
            raise Refusal("not_in_play", "A season has been built on this import, so it stays.")
        uploads.clear(HistoryUpload, league)
        numbers = list(seasons.values_list("number", flat=True))
        had_entered = league.imports.filter(pk=import_id, has_entered=True).exists()
        former = _delete(league, seasons)
        if had_entered:
            _enter_the_last(league)
        _tidy(league, former, numbers)


def _delete(league: League, seasons: QuerySet[Season]) -> set[int]:
    """Returns the ids of those who played in them."""
    if seasons.exists():  # its report would no longer hold
        GameFile.objects.filter(league=league, is_done=True).delete()
    divisions = Division.objects.filter(season__in=seasons)
    tournaments = Tournament.objects.filter(pk__in=list(divisions.values_list("tournament", flat=True)))
    list(tournaments.select_for_update().order_by("pk").values("pk"))  # an arbiter may be correcting one
    former = set(
        EntryPlayer.objects.filter(entrant__tournament__in=tournaments).values_list("player", flat=True)
    )
    Place.objects.filter(division__in=divisions).delete()
    seasons.delete()
    past.delete(tournaments)
    return former


def _tidy(league: League, former: Collection[int], changed: Collection[int]) -> None:
    """After seasons with these numbers have come or gone."""
    league.imports.filter(seasons=None).delete()
    league.sides.filter(is_imported=True, places=None).delete()
    unused = set(former) - people_of(Sides(league)).keys()
    players.drop(Player.objects.filter(pk__in=unused, user=None))
    seasons = list(league.seasons.defer("rule_book"))
    for season, following in zip(seasons, [*seasons[1:], None], strict=False):
        is_touched = any(season.number <= n <= (following.number if following else n) for n in changed)
        if season.imported_id and is_touched:
            _link(season, following)


def _link(season: Season, following: Season | None) -> None:
    """Who went up, went down or reached the final is what the history shows, whatever the rules are now."""
    places = list(Place.objects.filter(division__season=season).select_related("division"))
    source = season if season.final else following
    later = Place.objects.filter(division__season=source).order_by("-division__level") if source else None
    levels = dict(later.values_list("side", "division__level")) if later is not None else {}
    for place in places:
        step = levels.get(place.side_id, place.division.level) - place.division.level
        if not season.final and following and following.final:
            step = 0
        is_settled = following or (season.final and place.division.level > 1)
        place.drawn_rank = place.rank if is_settled else None
        place.drawn_move = (UP if step < 0 else DOWN if step else 0) if is_settled else None
    Place.objects.bulk_update(places, ["drawn_rank", "drawn_move"], batch_size=500)
    tables.mark(season)


def _enter_the_last(league: League) -> None:
    """Those whom nobody has entered or withdrawn are in if they played the last season, with its squads."""
    places = Place.objects.filter(division__season=league.latest_season(), side__is_imported=True)
    squads = {place.side_id: place.entry.players for place in with_entries(places)}
    sides = Sides(league)
    imported = [side for side in sides.all if side.is_imported]
    taken = {player for side in sides.entered if not side.is_imported for player in side.people}
    for side in imported:
        if side.team:
            free = (player for player in squads.get(side.pk, ()) if player not in taken)
            side.players = list(free)[: sizes.SQUAD]
            side.captain = side.players[0] if side.players else None
        side.status = "in" if side.pk in squads and taken.isdisjoint(side.players) else "out"
        taken.update(side.players if side.status == "in" else ())
    check_has_room(len(sides.entered))
    Side.objects.bulk_update(imported, ["status", "captain"], batch_size=500)
    Side.store_players(*imported)
