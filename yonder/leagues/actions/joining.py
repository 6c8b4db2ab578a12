"""Entering a league, or coming back to it: alone, as a pair, or with a team."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from django.utils import timezone

from records.match.refusal import Refusal
from yonder.accounts.actions.checks import NO_EVENTS, check_member, check_not_managed, check_welcome
from yonder.accounts.models import Player, User
from yonder.accounts.queries import members_named
from yonder.leagues import access, terms
from yonder.leagues.actions.base import changing, check_organiser, check_speaks_for
from yonder.leagues.models import League, Side
from yonder.leagues.phrases import LEAGUE, LeagueNews
from yonder.leagues.sides import Sides, check_has_room
from yonder.tournaments.actions.base import tell

ONLY_THE_ORGANISER = "Only the organiser enters players in this league."


ALREADY = {  # by the status of the member's side, and whether others are in it
    ("in", False): "{member} is entered already.",
    ("in", True): "{member} is entered already, with {side}.",
    ("disqualified", False): "{member} is disqualified.",
    ("disqualified", True): "{member} is disqualified, with {side}.",
}


def enter_all(league: League, players: Iterable[Any]) -> None:
    """Each is a member's name, or a pair of them. For a game of pairs, single names pair up in order."""
    sides, rest, wanted = Sides(league), iter(players), 1 + terms.is_for_pairs(league)
    for given in rest:
        if league.boards:
            raise Refusal("bad_request", "Teams are entered one by one, with `join/`.", field="players")
        names = given if isinstance(given, list) else [given, *(next(rest, given) for _ in range(wanted - 1))]
        if not all(isinstance(name, str) and "\0" not in name for name in names):
            raise Refusal("bad_request", "Each is a name, or a pair of names.", field="players")
        _add(sides, members_named(names))


def join(user: User, league_id: str, given: Mapping[str, Any]) -> Side:
    """For the next season, and unless the league says otherwise for all after it. Again changes nothing."""
    check_not_managed(user, NO_EVENTS)
    with changing(league_id) as league:
        sides, name = Sides(league), given.get("player") or user.username
        is_for_other = name.lower() != user.username.lower()
        if is_for_other:
            check_organiser(user, league)
        side = sides.find(name) if is_for_other else sides.of(user.pk)
        if side and not side.users and side.name != name and User.objects.member_named(name):
            side = None  # the member is meant, and not their namesake without an account
        if partner := given.get("partner"):
            pair = {member.player for member in members_named([name, partner])}
            side = next((one for one in sides.all if set(one.players) == pair), None)
        if side and (given.get("team") or side.team).lower() == side.team.lower():
            return _bring_back(user, sides, side)
        if not league.is_open and not access.organises(user, league):
            raise Refusal("forbidden", ONLY_THE_ORGANISER)
        members = members_named(filter(None, [name, partner]))
        if league.boards:
            team, organises = given.get("team", ""), access.organises(user, league)
            side = _found_team(sides, team, members[0], given.get("players"), organises)
        else:
            side = _add(sides, members)
        welcome(user, sides, side, side.users)
        return side


def _add(sides: Sides, members: Sequence[User]) -> Side:
    if (is_for_pairs := terms.is_for_pairs(sides.league)) and len(members) != 2:
        raise Refusal("bad_request", "This league is for fixed pairs, so name two different members.")
    if not is_for_pairs and len(members) != 1:
        raise Refusal("bad_request", "This league has no partners.")
    return store(sides, Side(captain=members[0].player), [member.player for member in members])


def _found_team(
    sides: Sides, name: str, captain: User, players: Sequence[str] | None, may_be_past: bool
) -> Side:
    if not (name := " ".join(name.split())):
        raise Refusal(
            "bad_request", "Name your team. To play in one that exists, ask its captain.", field="team"
        )
    team = team_called(sides, name, may_be_past)
    team.captain = captain.player
    return store(sides, team, [member.player for member in members_named(players or [captain.username])])


def team_called(sides: Sides, name: str, may_be_past: bool) -> Side:
    """A new one. An organiser can also take up a team that is known only from the league's history."""
    team = next((side for side in sides.all if side.team.lower() == name.lower()), Side(team=name))
    if team.pk and not (team.is_imported and may_be_past):
        raise Refusal("bad_request", "There is a team called {name} already.", field="team", name=name)
    team.status, team.is_imported = "in", False
    return team


def store(sides: Sides, side: Side, players: Sequence[Player]) -> Side:
    side.league, side.players = sides.league, list(players)
    check_may_enter(sides, side)
    if not side.pk:
        sides.all.append(side)
    side.save()
    Side.store_players(side)
    return side


def check_may_enter(sides: Sides, side: Side) -> None:
    if side not in sides.entered:
        check_has_room(len(sides.entered) + 1)
    for member in (player.user for player in side.people if player.user):
        check_member(member, "Sign up to play in leagues.")
        if member.erased_at:
            raise Refusal("bad_request", "{member} has left the club.", member=member)
        for other in (
            one for one in sides.all if one != side and one.status != "out" and member.pk in one.users
        ):
            sentence = ALREADY[other.status, other.name != member.username]
            raise Refusal("bad_request", sentence, member=member, side=other.name)


def _bring_back(user: User, sides: Sides, side: Side) -> Side:
    if side.status != "in":
        if side.status == "disqualified" and not access.organises(user, sides.league):
            raise Refusal(
                "forbidden", "{side} is disqualified, and only the organiser can undo it.", side=side.name
            )
        if not access.may_return_unasked(side) and not access.organises(user, sides.league):
            raise Refusal("forbidden", ONLY_THE_ORGANISER)
        check_speaks_for(user, side)
        check_may_enter(sides, side)
        side.status, side.is_removed = "in", False
        side.save()
        side.places.filter(division__season__closed_at=None).update(has_left=False)
    sides.league.sides.filter(pk=side.pk).update(is_imported=False)
    return side


def welcome(by: User, sides: Sides, side: Side, users: Collection[int]) -> None:
    if not access.organises(by, league := sides.league):
        check_welcome(by, users)
    told = (
        LeagueNews.ENTERED_WITH(by=by, side=side)
        if side.team or side.players[1:]
        else LeagueNews.ENTERED(by=by)
    )
    tell(
        league,
        set(users) - {by.pk},
        LEAGUE,
        f"side:{side.pk}:{timezone.now()}",
        told,
        league.get_absolute_url(),
    )
