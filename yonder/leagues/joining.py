"""Entering a league, or coming back to it: alone, as a pair, or with a team."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from django.utils import timezone

from records.match.refusal import Refusal
from yonder.accounts.blocks import check_welcome
from yonder.accounts.members import check_member, members_named
from yonder.accounts.models import User
from yonder.leagues import access, terms
from yonder.leagues.models import League, Side
from yonder.leagues.sides import Sides, people
from yonder.notices.telling import tell
from yonder.web import sizes

ONLY_THE_ORGANISER = "Only the organiser enters players in this league."


def enter_all(league: League, players: Iterable[Any]) -> None:
    """Each is a member's name, or a pair of them. For a game of pairs, single names pair up in order."""
    sides, rest, wanted = Sides(league), iter(players), 1 + terms.is_for_pairs(league)
    for given in rest:
        if league.boards:
            raise Refusal("bad_request", "players: Teams are entered one by one, with `join/`.")
        names = given if isinstance(given, list) else [given, *(next(rest, given) for _ in range(wanted - 1))]
        if not all(isinstance(name, str) and "\0" not in name for name in names):
            raise Refusal("bad_request", "players: Each is a name, or a pair of names.")
        _add(sides, members_named(names))


def join(user: User, league_id: str, given: Mapping[str, Any]) -> Side:
    """For the next season, and unless the league says otherwise for all after it. Again changes nothing."""
    with access.changing(league_id) as league:
        sides, name = Sides(league), given.get("player") or user.username
        is_for_other = name.lower() != user.username.lower()
        if is_for_other:
            access.check_organiser(user, league)
        side = sides.find(name) if is_for_other else sides.of(user.pk)
        if partner := given.get("partner"):
            pair = {member.pk for member in members_named([name, partner])}
            side = next((one for one in sides.all if set(one.players) == pair), None)
        if side and (given.get("team") or side.team).lower() == side.team.lower():
            return _bring_back(user, sides, side)
        if not league.is_open and not access.organises(user, league):
            raise Refusal("forbidden", ONLY_THE_ORGANISER)
        members = members_named(filter(None, [name, partner]))
        if league.boards:
            side = _found_team(sides, given.get("team", ""), members[0], given.get("players"))
        else:
            side = _add(sides, members)
        welcome(user, sides, side, people(side))
        return side


def _add(sides: Sides, members: Sequence[User]) -> Side:
    is_for_pairs = terms.is_for_pairs(sides.league)
    if len(members) != 1 + is_for_pairs:
        detail = "is for fixed pairs, so name two different members" if is_for_pairs else "has no partners"
        raise Refusal("bad_request", f"This league {detail}.")
    return _store(sides, Side(captain=members[0], players=[member.pk for member in members]), members)


def _found_team(sides: Sides, name: str, captain: User, players: Sequence[str] | None) -> Side:
    if not (name := " ".join(name.split())):
        raise Refusal("bad_request", "team: Name your team. To play in one that exists, ask its captain.")
    if any(side.team.lower() == name.lower() for side in sides.all):
        raise Refusal("bad_request", f"team: There is a team called {name} already.")
    members = members_named(players or [captain.username])
    side = Side(team=name, captain=captain, players=[member.pk for member in members])
    return _store(sides, side, [captain, *members])


def _store(sides: Sides, side: Side, members: Sequence[User]) -> Side:
    side.league = sides.league
    sides.users |= {member.pk: member for member in members}
    check_may_enter(sides, side)
    side.save()
    sides.all.append(side)
    return side


def check_may_enter(sides: Sides, side: Side) -> None:
    if side not in sides.entered and len(sides.entered) >= sizes.LEAGUE:
        raise Refusal("seat_taken", f"The league is full: it takes {sizes.LEAGUE}.")
    for user in people(side):
        member = sides.users[user]
        check_member(member, "play in leagues")
        if member.erased_at:
            raise Refusal("bad_request", f"{member.username} has left the club.")
        for other in (one for one in sides.all if one != side and user in people(one)):
            if other.status != "out":
                standing = "entered already" if other.status == "in" else "disqualified"
                where = f", with {sides.name(other)}" * (sides.name(other) != member.username)
                raise Refusal("bad_request", f"{member.username} is {standing}{where}.")


def _bring_back(user: User, sides: Sides, side: Side) -> Side:
    if side.status != "in":
        if side.status == "disqualified" and not access.organises(user, sides.league):
            raise Refusal(
                "forbidden", f"{sides.name(side)} is disqualified, and only the organiser can undo it."
            )
        needs_organiser = not sides.league.is_open and (side.is_removed or not side.places.exists())
        if needs_organiser and not access.organises(user, sides.league):
            raise Refusal("forbidden", ONLY_THE_ORGANISER)
        check_speaks_for(user, sides.league, side)
        check_may_enter(sides, side)
        side.status, side.is_removed = "in", False
        side.save()
        side.places.filter(division__season__closed_at=None).update(has_left=False)
    return side


def check_speaks_for(user: User, league: League, side: Side) -> None:
    if side.team and user.pk != side.captain_id and not access.organises(user, league):
        raise Refusal("forbidden", f"Only the captain of {side.team} can do that.")


def welcome(by: User, sides: Sides, side: Side, users: Collection[int]) -> None:
    if not access.organises(by, sides.league):
        check_welcome(by, users, "team up with")
    league, with_whom = sides.league, f", with {sides.name(side)}" * bool(side.team or side.players[1:])
    text, key = (
        f"{league.name}: {by.username} has entered you{with_whom}.",
        f"side:{side.pk}:{timezone.now()}",
    )
    tell(set(users) - {by.pk}, "league", key, text, league.get_absolute_url())
