"""A team's captain, board order and substitutes."""

from collections.abc import Mapping
from typing import Any

from records.match.refusal import Refusal
from yonder.accounts.members import members_named
from yonder.accounts.models import User
from yonder.leagues import access, joining
from yonder.leagues.models import Side
from yonder.leagues.sides import Sides, people, running_place
from yonder.tournaments import access as divisions
from yonder.tournaments.models import Entry


def change_team(user: User, league_id: str, given: Mapping[str, Any]) -> Side:
    """The order holds for the fixtures whose games have not been made yet."""
    with access.changing(league_id) as league:
        sides = Sides(league)
        if not (side := sides.named(given["team"])).team:
            raise Refusal("not_allowed", "This is not a league of teams.")
        joining.check_speaks_for(user, league, side)
        before = people(side)
        members = members_named(given["players"]) if "players" in given else []
        captains = members_named([given["captain"]] if given.get("captain") else [])
        sides.users |= {member.pk: member for member in (*members, *captains)}
        side.captain_id = captains[0].pk if captains else side.captain_id
        side.players = [member.pk for member in members] if "players" in given else side.players
        joining.check_may_enter(sides, side)
        set_squad(sides, side, side.players)
        joining.welcome(user, sides, side, set(people(side)) - set(before))
        return side


def set_squad(sides: Sides, side: Side, players: list[int]) -> None:
    side.players = players
    side.save()
    if not (place := running_place(side)):
        return
    rivals = Entry.objects.filter(tournament__division__season=place.division.season_id).exclude(
        pk=place.entry_id
    )
    if rival := rivals.filter(squad__overlap=players).first():
        name = sides.users[next(user for user in players if user in rival.squad)].username
        raise Refusal("bad_request", f"{name} still has a board with {rival.name} this season.")
    with divisions.changing(place.division.tournament_id) as progress:
        entry = progress.entries[place.entry_id]
        # A board needs someone, so whoever leaves a team too small keeps theirs until they are replaced.
        kept = [user for user in entry.squad if user not in players]
        entry.squad = players + kept[: max(0, progress.tournament.legs - len(players))]
        entry.user_id = side.captain_id
        entry.save()
