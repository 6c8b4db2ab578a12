"""A team's captain, board order and substitutes."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.utils import timezone

from records.match.refusal import Refusal
from yonder.accounts.models import Player, User
from yonder.accounts.queries import member_named
from yonder.leagues.actions import joining
from yonder.leagues.actions.base import changing, check_speaks_for
from yonder.leagues.models import Place, Side
from yonder.leagues.sides import Sides, running_place, with_entries
from yonder.tournaments.actions import base as tournaments
from yonder.tournaments.actions import lineups, managed
from yonder.tournaments.models import Entry, Leg


def change_team(user: User, league_id: str, given: Mapping[str, Any]) -> Side:
    """The order holds for the fixtures whose games have not been made yet."""
    with changing(league_id) as league:
        sides = Sides(league)
        if not (side := sides.named(given["team"])).team:
            raise Refusal("not_allowed", "This is not a league of teams.")
        check_speaks_for(user, side)
        before, old_players = [one.user for one in side.people if one.user], side.players
        present = [player.name for player in side.players]
        names = (
            _merged(given.get("was_players", present), given["players"], present)
            if "players" in given
            else present
        )
        people = side.people
        side.players = _players_named(names, people)
        if (captain := given.get("captain")) and captain.lower() != given.get("was_captain", "").lower():
            side.captain = _players_named([captain], people)[0]
        side.is_imported = False
        _rename(sides, side, " ".join(given.get("name", side.team).split()))
        joining.check_may_enter(sides, side)
        _store(user, side, set(old_players) - set(side.players), is_new_order=side.players != old_players)
        joining.welcome(user, sides, side, set(side.users) - {member.pk for member in before})
        return side


def _rename(sides: Sides, side: Side, name: str) -> None:
    if name.lower() != side.team.lower():
        joining.team_called(sides, name, may_be_past=False)
    if name != side.team:
        side.team = name
        managed.rename_team(side.places.filter(division__season__closed_at=None).values("entry"), name)


def _players_named(names: Sequence[str], present: Sequence[Player]) -> list[Player]:
    """Those who are in the team can be named even if they are suspended, or have no account yet."""
    known = {player.name.lower(): player for player in present}
    return list(dict.fromkeys(known.get(name.lower()) or member_named(name).player for name in names))


def _merged(seen: Sequence[str], wanted: Sequence[str], present: Sequence[str]) -> list[str]:
    """The present squad, with only the changes that someone made to the one that they saw."""
    seen_keys, wanted_keys, present_keys = ([name.lower() for name in one] for one in (seen, wanted, present))
    if wanted_keys == seen_keys:
        return list(present)
    kept = [name for name in wanted if name.lower() in present_keys or name.lower() not in seen_keys]
    came_since = [name for name in present if name.lower() not in seen_keys + wanted_keys]
    staying = [key for key in seen_keys if key in wanted_keys]
    if wanted_keys[: len(staying)] != staying:  # they chose an order
        return kept + came_since
    added = [name for name in kept if name.lower() not in present_keys]
    return [name for name in present if name.lower() in wanted_keys or name in came_since] + added


def drop_player(by: User, side: Side, player: Player) -> None:
    """From the team, and from its boards in the running season."""
    side.players = [other for other in side.players if other != player]
    _store(by, side, {player}, is_new_order=False)


def _store(by: User, side: Side, gone: set[Player], is_new_order: bool) -> None:
    """Also carries the change into the team's division."""
    side.save()
    Side.store_players(side)
    if not (place := running_place(side)):
        # An overturned no-show can open a closed season again, until its deadline.
        for closed in with_entries(side.places.exclude(division__tournament__deadline__lte=timezone.now())):
            staying = [player for player in closed.entry.players if player not in gone]
            managed.set_squad(closed.entry, staying, closed.entry.captain)
        return
    with tournaments.changing(place.division.tournament_id) as progress:
        entry, boards = progress.entries[place.entry_id], progress.tournament.legs
        before, first = set(entry.people), entry.players[:boards]
        squad = [player for player in entry.players if player not in gone]
        if is_new_order:
            able = [player for player in side.players if player in squad or player.is_active]
            squad = able + [player for player in squad if player not in able][: max(0, boards - len(able))]
        managed.set_squad(entry, squad, side.captain)
        for newcomer in set(entry.people) - before:
            _check_is_free(place, newcomer)
        lineups.follow_squad(by, progress, entry, is_new_order and squad[:boards] != first)


def _check_is_free(place: Place, player: Player) -> None:
    """Whoever has left a team finishes the games in which they have moved, before they play for another."""
    season = place.division.season_id
    rivals = Entry.objects.filter(tournament__division__season=season).exclude(
        pk__in=place.side.places.values("entry")
    )
    rival = rivals.filter(Entry.has_user(player.user_id)).first()
    in_play = Leg.objects.filter(
        pairing__round__tournament__division__season=season,
        match__seats__user=player.user_id,
        match__status__in=("playing", "paused"),
    )
    for boards in in_play.values_list("pairing__lineups", flat=True):
        rival = rival or rivals.filter(pk__in=[pk for pk in boards if player.pk in boards[pk]]).first()
    if rival:
        raise Refusal(
            "bad_request",
            "{player} still has a board with {rival} this season.",
            player=player.name,
            rival=rival.name,
        )
