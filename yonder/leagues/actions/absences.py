"""Marking the rounds that a player will miss."""

from collections.abc import Collection

from records.match.refusal import Refusal
from yonder.accounts.actions.checks import check_member
from yonder.accounts.models import Player, User
from yonder.leagues import availability
from yonder.leagues.actions.base import changing, check_organiser
from yonder.leagues.models import Absence, Division, League
from yonder.leagues.sides import Sides, people_of
from yonder.tournaments.actions import base as tournaments
from yonder.tournaments.actions import byes, managed
from yonder.tournaments.models import Tournament


def subject(user: User, league: League, name: str | None) -> Player:
    """The caller, or whoever an organiser or their captain names."""
    check_member(user, "Sign up to play in leagues.")
    if not name or name.lower() == user.username.lower():
        return user.player
    sides = Sides(league)
    own = (
        player for side in sides.all if side.team and side.captain_user == user.pk for player in side.players
    )
    if mate := next((player for player in own if player.name.lower() == name.lower()), None):
        return mate
    check_organiser(user, league)
    known = (one.player for one in people_of(sides).values() if one.player.name.lower() == name.lower())
    if not (player := next(known, None)):
        raise Refusal("bad_request", "Nobody in this league is called {name!r}.", name=name)
    return player


def mark(user: User, league_id: str, name: str | None, number: int | None, rounds: Collection[int]) -> Player:
    """In the place of those that were marked before, of the rounds that are still open."""
    with changing(league_id) as league:
        seasons = availability.open_rounds(league, player := subject(user, league, name))
        if not (open_rounds := seasons.get(number := number or min(seasons, default=0))):
            raise Refusal("not_in_play", "{name} has no round to miss in that season.", name=player.name)
        own = league.absences.filter(season=number, player=player)
        before = set(own.values_list("round", flat=True))
        if late := set(rounds) - set(open_rounds) - before:
            raise Refusal(
                "not_in_play", "Round {number} is not one that can still be missed.", number=min(late)
            )
        changes = {one: one in rounds for one in open_rounds if (one in rounds) != (one in before)}
        own.filter(round__in=changes).delete()
        Absence.objects.bulk_create(
            Absence(league=league, season=number, round=one, player=player) for one in changes if changes[one]
        )
        season = league.seasons.filter(number=number).first()
        division = season and availability.division_of(season, player)
        if division and not division.tournament.has_teams:
            with tournaments.changing(division.tournament_id) as progress:
                entry = next(one for one in progress.entries.values() if player in one.players)
                byes.set_absences(user, progress, entry, changes)
        elif season:
            managed.mark_as_news(Tournament.objects.filter(division__season=season))
        return player


def give_byes(division: Division) -> None:
    """Before a Swiss of single players is first paired, for the rounds that were marked ahead."""
    season, tournament = division.season, division.tournament
    absent = availability.Availability(season).absent
    if absent and tournament.format == "swiss" and not tournament.has_teams:
        with tournaments.changing(tournament.pk) as progress:
            for entry in progress.entries.values():
                own = {one.pk for one in entry.players}
                byes.set_absences(None, progress, entry, {number: True for pk, number in absent if pk in own})
