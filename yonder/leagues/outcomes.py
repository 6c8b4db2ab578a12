"""What a season's tables come to: the title, and who goes up and down."""

from collections.abc import Collection, Sequence
from itertools import groupby

from yonder.leagues import terms
from yonder.leagues.models import League, Place, Season
from yonder.leagues.sides import Sides
from yonder.pairing import divisions
from yonder.pairing.divisions import Finisher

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


def mark(season: Season, field: Collection[int] | None = None) -> list[Place]:
    """Stores the title and the zones, and returns the places for which they have changed."""
    tables = tables_of(season)
    earned = moves(season.league, tables, _next_field(season, tables) if field is None else field)
    champion = next((place for place in tables[0] if place.may_win), None)
    changed = []
    for table in tables:
        stands_as_drawn = not is_corrected(table)
        for place in table:
            move = earned[place.side_id]
            if stands_as_drawn and place.drawn_move is not None:
                move = place.drawn_move
            if (place.move, place.is_champion) != (move, place == champion):
                place.move, place.is_champion = move, place == champion
                changed.append(place)
    Place.objects.bulk_update(changed, ["move", "is_champion"])
    return changed


def _next_field(season: Season, tables: Tables) -> set[int]:
    """Where everyone must join again, those who have yet to are expected."""
    if tables[0][0].drawn_rank is not None:
        drawn = Place.objects.filter(
            division__season__league=season.league_id, division__season__number=season.number + 1
        )
        return set(drawn.values_list("side", flat=True))
    sides = Sides(season.league)
    field = set(sides.field)
    if season.league.opt_in:
        undecided = {side.pk for side in sides.all if side.status == "out" and not side.is_removed}
        field |= undecided & {p.side_id for table in tables for p in table if not p.has_left_season}
    return field
