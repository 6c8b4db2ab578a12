"""What a season's tables come to: the title, and who goes up and down."""

from collections.abc import Collection, Sequence
from itertools import chain, groupby, zip_longest

from yonder.accounts.phrases import Phrase
from yonder.leagues import terms
from yonder.leagues.models import Division, League, Place, Season
from yonder.leagues.phrases import LeagueNews
from yonder.pairing import divisions
from yonder.pairing.divisions import DOWN, UP, Finisher

Tables = list[list[Place]]


def tables_of(season: Season, only: Sequence[str] = ()) -> Tables:
    """From the top down. Whoever needs `only` some fields saves reading the others."""
    every = {division.pk: division for division in season.divisions.defer("posted")}
    tables: dict[int, list[Place]] = {pk: [] for pk in every}
    places = Place.objects.filter(division__in=list(every)).select_related("entry")
    for place in places.only(*only) if only else places:
        place.division = every[place.division_id]
        tables[place.division_id].append(place)
    return list(filter(None, tables.values()))


def _by_level(tables: Tables) -> Tables:
    """Divisions that share a level count as one, with all their winners first."""
    return [
        sorted(chain(*alike), key=lambda place: place.rank)
        for _, alike in groupby(tables, lambda table: table[0].division.level)
    ]


def is_ladder(league: League, season: Season, tables: Tables) -> bool:
    """Whether the next season's divisions can go on from these, by promotion and relegation."""
    fits = all(len(table) <= terms.largest_division(league) for table in _by_level(tables))
    return fits and not season.final and not league.has_groups


def champion(season: Season, tables: Tables) -> Place | None:
    """Groups that had no final have one only if nobody else would have reached it."""
    top = tables[0][0].division.level
    winners = [
        winner
        for table in tables
        if table[0].division.level == top and (winner := next((one for one in table if one.may_win), None))
    ]
    return winners[0] if len(winners) == 1 and (top == 1 or season.final) else None


def finalists(tables: Tables) -> list[Place]:
    """In the order of their seeds: the groups' winners, then their seconds, and so on."""
    best = [
        [place for place in table if place.may_win][: table[0].division.up]
        for table in tables
        if table[0].division.level > 1
    ]
    return [place for alike in zip_longest(*best) for place in alike if place]


def moves(season: Season, tables: Tables, field: Collection[int]) -> dict[int, int]:
    """By place, if those of the `field` play the next season. Both the tables and the draft go by this."""
    league, stays = season.league, {place.pk: 0 for table in tables for place in table}
    if season.final:
        return stays | {place.pk: UP for place in finalists(tables)}
    if not is_ladder(league, season, tables):
        return stays
    levels = _by_level(tables)
    finishers = [
        [Finisher(place.pk, place.may_win, place.side_id in field) for place in table] for table in levels
    ]
    ups = [table[0].division.up for table in levels]
    if season.imported_id:  # the league's settings may be put right after the import
        ups = divisions.promotions([*map(len, levels)], league.promote)
    return divisions.zones(finishers, ups, league.division_size, terms.fewest(league))


def is_corrected(table: Sequence[Place]) -> bool:
    """Whether its order has changed since the next season, or the final, was drawn from it."""
    return any(place.drawn_rank not in (None, place.rank) for place in table)


def corrections(division: Division, places: Sequence[Place]) -> list[Phrase]:
    """What results that were corrected after the next draw would have changed."""
    if not is_corrected(places):
        return []
    found = []
    remaining = [place for place in places if not place.has_left_season]
    former = min(remaining, key=lambda place: place.drawn_rank or 0, default=None)
    for place in places:
        if place.is_champion and former and place != former:
            found.append(LeagueNews.NEW_CHAMPION(who=place.entry, former=former.entry))
        if place.move != place.drawn_move and division.is_group:
            found.append(
                (LeagueNews.WOULD_QUALIFY if place.move else LeagueNews.WOULD_BE_OUT)(who=place.entry)
            )
        elif place.move != place.drawn_move:
            fate = {UP: LeagueNews.WOULD_GO_UP, DOWN: LeagueNews.WOULD_GO_DOWN}.get(
                place.move, LeagueNews.WOULD_STAY
            )
            found.append(fate(who=place.entry, level=division.level))
    return found
