"""Taking a break, leaving, and being disqualified."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from django.db.models import Q
from django.utils import timezone

from games import MissingGame
from records.match.refusal import Refusal
from yonder.accounts.models import Player, User
from yonder.leagues import queries
from yonder.leagues.actions.base import changing, check_organiser
from yonder.leagues.actions.squads import drop_player
from yonder.leagues.models import Division, Side
from yonder.leagues.phrases import LEAGUE, LeagueNews
from yonder.leagues.sides import Sides, running_place
from yonder.tournaments.actions import base as tournaments
from yonder.tournaments.actions import entries
from yonder.tournaments.actions.base import tell
from yonder.tournaments.models import Entry
from yonder.tournaments.progress import Progress


def withdraw(user: User, league_id: str, given: Mapping[str, Any]) -> Side:
    """A team's member leaves the team, and its captain withdraws it. Coming back keeps one's level."""
    with changing(league_id) as league:
        sides, name = Sides(league), given.get("player") or user.username
        if is_for_other := name.lower() != user.username.lower():
            check_organiser(user, league)
        if not (side := sides.named(name) if is_for_other else sides.of(user.pk)):
            raise Refusal("no_seat", "You are not in this league.")
        _check_is_as_seen(user, side, given)
        names_the_team = is_for_other and name.lower() == side.team.lower()
        leaver = next((player for player in side.players if player.name.lower() == name.lower()), None)
        if side.team and not names_the_team and leaver and leaver != side.captain:
            _leave_team(user, side, leaver, at_once=not given.get("after_season"))
            return side
        side.is_removed |= user.pk not in side.users
        if given.get("after_season"):
            _set_status(side, "out")
        else:
            take_out(user, side)
        return side


def _check_is_as_seen(user: User, side: Side, given: Mapping[str, Any]) -> None:
    """An old page must not forfeit a newer season, or withdraw a team in the place of a player."""
    facts = {
        "season": queries.last_number(side.league.latest_season()),
        "entry": side.pk,
        "as_captain": side.captain_user == user.pk,
    }
    if any(given.get(name, fact) != fact for name, fact in facts.items()):
        raise Refusal("stale", "The league has changed since you saw it. Reload the page, and choose again.")


def _leave_team(by: User, side: Side, player: Player, at_once: bool) -> None:
    if at_once:
        drop_player(by, side, player)
    else:
        side.players.remove(player)
        Side.store_players(side)
    told = (LeagueNews.LEAVES_NOW if at_once else LeagueNews.LEAVES_LATER)(who=player, team=side)
    key = f"side:{side.pk}:left:{player.pk}:{timezone.now()}"
    path = f"{side.league.get_absolute_url()}members/{side.pk}/"
    tell(side.league, [side.captain_user], LEAGUE, key, told, path)


def disqualify(user: User, league_id: str, given: Mapping[str, Any]) -> Side:
    with changing(league_id) as league:
        check_organiser(user, league)
        side = Sides(league).named(given["player"])
        _check_is_as_seen(user, side, given)
        take_out(user, side, given["reason"])
        return side


def take_out(by: User | None, side: Side, reason: str = "") -> None:
    """From the running season too, where the league's rule for leavers then holds."""
    _set_status(side, "disqualified" if reason else "out")
    if place := running_place(side):
        with tournaments.changing(place.division.tournament_id) as progress:
            entries.take_out(by, progress, entry := progress.entries[place.entry_id], reason)
        if entry.status == "active" and _is_in_play(place.division.season_id):
            place.has_left = True
            place.save(update_fields=["has_left"])


def _is_in_play(season_id: int) -> bool:
    """A season is marked as closed only a moment after its last result."""
    every = Division.objects.filter(season=season_id).select_related("tournament")
    return not all(Progress(one.tournament).is_over(timezone.now()) for one in every)


def _set_status(side: Side, status: str) -> None:
    if side.status != "disqualified":
        side.status, side.moved_to, side.is_imported = status, None, False
        side.save()


def leave_leagues(user: User) -> None:
    """For an account that is erased. Its teams play on, under their first board if it was captain."""
    entries = Entry.objects.filter(Entry.has_user(user.pk))
    plays_on = Q(places__entry__in=entries, places__division__season__closed_at=None)
    own = Side.objects.filter(Side.has_user(user.pk) | plays_on)
    for league_id in sorted(set(own.values_list("league", flat=True))):
        # Without its game, a division stays as it is. An inactive account is left out of the next draw.
        with suppress(MissingGame), changing(league_id) as league:
            for side in Side.with_players(league.sides.filter(pk__in=own)):
                if side.team and (rest := [player for player in side.players if player != user.player]):
                    side.captain = rest[0] if side.captain == user.player else side.captain
                    drop_player(user, side, user.player)
                elif user.pk in side.users:
                    take_out(user, side)
