"""Taking a break, leaving, and being disqualified."""

from collections.abc import Mapping
from typing import Any

from django.db.models import Q

from records.match.refusal import Refusal
from yonder.accounts.models import User
from yonder.leagues import access
from yonder.leagues.models import Side
from yonder.leagues.sides import Sides, people, running_place
from yonder.leagues.squads import set_squad
from yonder.tournaments import access as divisions
from yonder.tournaments import entering


def withdraw(user: User, league_id: str, given: Mapping[str, Any]) -> Side:
    """A team's member leaves the team, and its captain withdraws it. Coming back keeps one's level."""
    with access.changing(league_id) as league:
        sides, name = Sides(league), given.get("player") or user.username
        if is_for_other := name.lower() != user.username.lower():
            access.check_organiser(user, league)
        if not (side := sides.named(name) if is_for_other else sides.of(user.pk)):
            raise Refusal("no_seat", "You are not in this league.")
        leaver = User.objects.member_named(name) if name.lower() != side.team.lower() else None
        if side.team and leaver and leaver.pk != side.captain_id:
            set_squad(sides, side, [player for player in side.players if player != leaver.pk])
        elif given.get("after_season"):
            _set_status(side, "out")
        else:
            take_out(user, side)
        return side


def disqualify(user: User, league_id: str, name: str, reason: str) -> Side:
    with access.changing(league_id) as league:
        access.check_organiser(user, league)
        take_out(user, side := Sides(league).named(name), reason)
        return side


def take_out(by: User | None, side: Side, reason: str = "") -> None:
    """From the running season too, where the league's rule for leavers then holds."""
    _set_status(side, "disqualified" if reason else "out")
    if place := running_place(side):
        with divisions.changing(place.division.tournament_id) as progress:
            entry = progress.entries[place.entry_id]
            has_games = progress.paired < progress.planned or any(
                entry in b.entries for b in progress.pending
            )
            if reason or has_games:
                entering.take_out(by, progress, entry, reason)


def _set_status(side: Side, status: str) -> None:
    if side.status != "disqualified":
        side.status, side.moved_to = status, None
        side.save()


def leave_leagues(user: User) -> None:
    """For an account that is erased. Its teams play on, under their first board if it was captain."""
    own = Side.objects.filter(Q(players__contains=[user.pk]) | Q(captain=user))
    for league_id in sorted(set(own.values_list("league", flat=True))):
        with access.changing(league_id) as league:
            sides = Sides(league)
            for side in (one for one in sides.all if user.pk in people(one)):
                if side.team and (rest := [player for player in side.players if player != user.pk]):
                    side.captain_id = rest[0] if side.captain_id == user.pk else side.captain_id
                    set_squad(sides, side, rest)
                else:
                    take_out(user, side)
