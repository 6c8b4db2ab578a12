"""What a season's tables come to: the title, and who goes up and down."""

from collections.abc import Collection, Sequence
from itertools import groupby

from yonder.accounts.phrases import Phrase
from yonder.leagues import terms
from yonder.leagues.models import League, Place, Season
from yonder.leagues.phrases import LeagueNews
from yonder.pairing import divisions
from yonder.pairing.divisions import DOWN, UP, Finisher

Tables = list[list[Place]]


def tables_of(season: Season) -> Tables:
    """From the top down."""
    places = Place.objects.filter(division__season=season).select_related("division", "entry")
    in_order = places.order_by("division__level", "rank")
    return [list(table) for _, table in groupby(in_order, lambda place: place.division_id)]


def moves(league: League, tables: Tables, field: Collection[int]) -> dict[int, int]:
    """By side, if those of the `field` play the next season. Both the tables and the draft go by this."""
    finishers = [
        [Finisher(place.side_id, place.may_win, place.side_id in field) for place in table]
        for table in tables
    ]
    ups = [table[0].division.up for table in tables]
    return divisions.zones(finishers, ups, league.division_size, terms.fewest(league))


def is_corrected(table: Sequence[Place]) -> bool:
    """Whether its order has changed since the next season was drawn from it."""
    return any(place.drawn_rank not in (None, place.rank) for place in table)


def corrections(level: int, places: Sequence[Place]) -> list[Phrase]:
    """What results that were corrected after the next season's draw would have changed."""
    if not is_corrected(places):
        return []
    found = []
    remaining = [place for place in places if not place.has_left_season]
    former = min(remaining, key=lambda place: place.drawn_rank or 0, default=None)
    for place in places:
        if place.is_champion and former and place != former:
            found.append(LeagueNews.NEW_CHAMPION(who=place.entry, former=former.entry))
        if place.move != place.drawn_move:
            fate = {UP: LeagueNews.WOULD_GO_UP, DOWN: LeagueNews.WOULD_GO_DOWN}.get(
                place.move, LeagueNews.WOULD_STAY
            )
            found.append(fate(who=place.entry, level=level))
    return found
