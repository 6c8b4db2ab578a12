"""The rating by which a league goes when it makes teams, or looks for a stand-in."""

from collections.abc import Collection
from statistics import median
from typing import NamedTuple

from yonder.leagues import terms
from yonder.leagues.models import League
from yonder.ratings import skills
from yonder.ratings.models import Rating


class Strength(NamedTuple):
    rating: int
    source: str


def of_players(league: League, player_ids: Collection[int]) -> dict[int, Strength]:
    """The organiser's word comes first, and then what is surest."""
    game = terms.games_of(league)[0].listed_as
    club = {one.player_id: one for one in Rating.objects.filter(game=game, player__in=player_ids)}
    roster = dict(league.enrolments.values_list("player", "rating"))
    said = {pk: rest for pk, *rest in league.applicants.values_list("player", "rating", "stated_rating")}
    found = {}
    for pk in player_ids:
        own, (given, stated) = club.get(pk), said.get(pk, (None, None))
        sources = {
            "organiser": given,
            "club": own.rating if own and not own.is_provisional else None,
            "roster": roster.get(pk),
            "stated": stated,
            "provisional": own.rating if own else None,
        }
        if known := [Strength(max(1, rating), source) for source, rating in sources.items() if rating]:
            found[pk] = known[0]
    middle = Strength(round(median([one.rating for one in found.values()] or [skills.START])), "median")
    return {pk: found.get(pk, middle) for pk in player_ids}
