"""Taking a break, leaving, and being disqualified."""

from collections.abc import Mapping
from typing import Any

from django.db.models import Q
from django.utils import timezone

from records.match.refusal import Refusal
from yonder.accounts.models import User
from yonder.leagues import access
from yonder.leagues.models import Division, Side
from yonder.leagues.sides import Sides, people, running_place
from yonder.leagues.squads import drop_player
from yonder.notices.telling import tell
from yonder.tournaments import access as divisions
from yonder.tournaments import entering
from yonder.tournaments.progress import Progress


def withdraw(user: User, league_id: str, given: Mapping[str, Any]) -> Side:
    """A team's member leaves the team, and its captain withdraws it. Coming back keeps one's level."""
    with access.changing(league_id) as league:
        sides, name = Sides(league), given.get("player") or user.username
        if is_for_other := name.lower() != user.username.lower():
            access.check_organiser(user, league)
        if not (side := sides.named(name) if is_for_other else sides.of(user.pk)):
            raise Refusal("no_seat", "You are not in this league.")
        _check_is_as_seen(user, side, given)
        names_the_team = is_for_other and name.lower() == side.team.lower()
        leaver = next((pk for pk in side.players if sides.users[pk].username.lower() == name.lower()), None)
        if side.team and not names_the_team and leaver not in (None, side.captain_id):
            _leave_team(user, sides, side, sides.users[leaver or 0], at_once=not given.get("after_season"))
            return side
        side.is_removed |= user.pk not in people(side)
        if given.get("after_season"):
            _set_status(side, "out")
        else:
            take_out(user, side)
        return side


def _check_is_as_seen(user: User, side: Side, given: Mapping[str, Any]) -> None:
    """An old page must not forfeit a newer season, or withdraw a team in the place of a player."""
    facts = {
        "season": side.league.seasons.count(),
        "entry": side.pk,
        "as_captain": side.captain_id == user.pk,
    }
    if any(given.get(name, fact) != fact for name, fact in facts.items()):
        raise Refusal("stale", "The league has changed since you saw it. Reload the page, and choose again.")


def _leave_team(by: User, sides: Sides, side: Side, member: User, at_once: bool) -> None:
    if at_once:
        drop_player(by, sides, side, member.pk)
    else:
        side.players.remove(member.pk)
        side.save()
    when = "now, so look at the boards of its fixtures" if at_once else "after this season"
    told = f"{sides.league.name}: {member.username} leaves {side.team} {when}."
    path = f"{sides.league.get_absolute_url()}members/{side.pk}/"
    tell([side.captain_id], "league", f"side:{side.pk}:left:{member.pk}:{timezone.now()}", told, path)


def disqualify(user: User, league_id: str, given: Mapping[str, Any]) -> Side:
    with access.changing(league_id) as league:
        access.check_organiser(user, league)
        side = Sides(league).named(given["player"])
        _check_is_as_seen(user, side, given)
        take_out(user, side, given["reason"])
        return side


def take_out(by: User | None, side: Side, reason: str = "") -> None:
    """From the running season too, where the league's rule for leavers then holds."""
    _set_status(side, "disqualified" if reason else "out")
    if place := running_place(side):
        with divisions.changing(place.division.tournament_id) as progress:
            entering.take_out(by, progress, entry := progress.entries[place.entry_id], reason)
        if entry.status == "active" and _is_in_play(place.division.season_id):
            place.has_left = True
            place.save(update_fields=["has_left"])


def _is_in_play(season_id: int) -> bool:
    """A season is marked as closed only a moment after its last result."""
    every = Division.objects.filter(season=season_id).select_related("tournament")
    return not all(Progress(one.tournament).is_over(timezone.now()) for one in every)


def _set_status(side: Side, status: str) -> None:
    if side.status != "disqualified":
        side.status, side.moved_to = status, None
        side.save()


def leave_leagues(user: User) -> None:
    """For an account that is erased. Its teams play on, under their first board if it was captain."""
    plays_on = Q(places__entry__squad__contains=[user.pk], places__division__season__closed_at=None)
    own = Side.objects.filter(Q(players__contains=[user.pk]) | Q(captain=user) | plays_on)
    for league_id in sorted(set(own.values_list("league", flat=True))):
        with access.changing(league_id) as league:
            sides, theirs = Sides(league), set(own.values_list("pk", flat=True))
            for side in (one for one in sides.all if one.pk in theirs):
                if side.team and (rest := [player for player in side.players if player != user.pk]):
                    side.captain_id = rest[0] if side.captain_id == user.pk else side.captain_id
                    drop_player(user, sides, side, user.pk)
                elif user.pk in people(side):
                    take_out(user, side)
