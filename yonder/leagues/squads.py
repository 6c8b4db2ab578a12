"""A team's captain, board order and substitutes."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.db.models import Q
from django.utils import timezone

from records.match.refusal import Refusal
from yonder.accounts.members import members_named
from yonder.accounts.models import User
from yonder.leagues import access, joining
from yonder.leagues.models import Place, Side
from yonder.leagues.sides import Sides, people, running_place
from yonder.tournaments import access as divisions
from yonder.tournaments import lineups
from yonder.tournaments.models import Entry, Leg


def change_team(user: User, league_id: str, given: Mapping[str, Any]) -> Side:
    """The order holds for the fixtures whose games have not been made yet."""
    with access.changing(league_id) as league:
        sides = Sides(league)
        if not (side := sides.named(given["team"])).team:
            raise Refusal("not_allowed", "This is not a league of teams.")
        joining.check_speaks_for(user, league, side)
        before, old_players, present = people(side), side.players, sides.usernames(side)
        names = _merged(given.get("was_players", present), given.get("players", present), present)
        players = _members(sides, side, names if "players" in given else present)
        if (captain := given.get("captain")) and captain.lower() != given.get("was_captain", "").lower():
            (side.captain_id,) = _members(sides, side, [captain])
        side.players = players
        joining.check_may_enter(sides, side)
        side.save()
        _follow(user, sides, side, set(old_players) - set(players), is_new_order=players != old_players)
        joining.welcome(user, sides, side, set(people(side)) - set(before))
        return side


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


def _members(sides: Sides, side: Side, names: Sequence[str]) -> list[int]:
    """Whoever is in the team can be named, even while suspended."""
    own = {sides.users[pk].username.lower(): sides.users[pk] for pk in people(side)}
    found = [own.get(name.lower()) or members_named([name])[0] for name in names]
    sides.users |= {member.pk: member for member in found}
    return list(dict.fromkeys(member.pk for member in found))


def drop_player(by: User, sides: Sides, side: Side, user_id: int) -> None:
    """From the team, and from its boards in the running season."""
    side.players = [player for player in side.players if player != user_id]
    side.save()
    _follow(by, sides, side, {user_id}, is_new_order=False)


def _follow(by: User, sides: Sides, side: Side, gone: set[int], is_new_order: bool) -> None:
    """Carries a change of the team into its division."""
    if not (place := running_place(side)):
        # An overturned no-show can open a closed season again, until its deadline.
        for closed in side.places.exclude(division__tournament__deadline__lte=timezone.now()):
            squad = [user for user in closed.entry.squad if user not in gone]
            Entry.objects.filter(pk=closed.entry_id).update(squad=squad)
        return
    with divisions.changing(place.division.tournament_id) as progress:
        entry, boards = progress.entries[place.entry_id], progress.tournament.legs
        before, first = set(entry.users), entry.squad[:boards]
        entry.user_id, entry.squad = side.captain_id, [user for user in entry.squad if user not in gone]
        if is_new_order:
            able = [user for user in side.players if user in entry.squad or sides.users[user].is_active]
            leaving_later = [user for user in entry.squad if user not in able]
            entry.squad = able + leaving_later[: max(0, boards - len(able))]
        for newcomer in set(entry.users) - before:
            _check_is_free(place, sides.users[newcomer])
        entry.save()
        lineups.follow_squad(by, progress, entry, is_new_order and entry.squad[:boards] != first)


def _check_is_free(place: Place, member: User) -> None:
    """Whoever has left a team finishes the games in which they have moved, before they play for another."""
    season = place.division.season_id
    rivals = Entry.objects.filter(tournament__division__season=season).exclude(pk=place.entry_id)
    rival = rivals.filter(Q(squad__contains=[member.pk]) | Q(user=member)).first()
    in_play = Leg.objects.filter(
        pairing__round__tournament__division__season=season,
        match__seats__user=member,
        match__status="playing",
    )
    for boards in in_play.values_list("pairing__lineups", flat=True):
        rival = rival or rivals.filter(pk__in=[pk for pk in boards if member.pk in boards[pk]]).first()
    if rival:
        raise Refusal("bad_request", f"{member.username} still has a board with {rival.name} this season.")
