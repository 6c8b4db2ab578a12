"""Proposing teams of those who have signed up alone, adjusting them, and making them."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import count

from django.utils import timezone

from records.match.refusal import Refusal
from yonder.accounts.models import User
from yonder.leagues import queries
from yonder.leagues.actions import joining
from yonder.leagues.actions.base import changing, check_organiser
from yonder.leagues.actions.solo import NO_SUCH_APPLICANT, check_takes_solo
from yonder.leagues.models import Applicant
from yonder.leagues.phrases import LEAGUE, LeagueNews
from yonder.leagues.pool import ApplicantPool, ProposedTeam
from yonder.pairing import teams
from yonder.tournaments.actions.base import check_seen, tell


@contextmanager
def _adjusting(user: User, league_id: str, seen: str | None) -> Iterator[ApplicantPool]:
    with changing(league_id) as league:
        check_organiser(user, league)
        check_takes_solo(league)
        pool = ApplicantPool(league)
        check_seen(seen, pool.version, "The proposed teams have changed meanwhile.")
        yield pool
        league.proposal = pool.as_stored(pool.teams)


def propose(user: User, league_id: str, seen: str | None) -> None:
    """As many whole teams as there is room for, of those who signed up first. The search holds no lock."""
    check_organiser(user, league := queries.league_of(league_id))
    check_takes_solo(league)
    pool = ApplicantPool(league)
    if not pool.room:
        raise Refusal("seat_taken", "The league has all the teams that its settings allow.")
    if not (size := min(pool.room, len(pool.approved) // pool.boards) * pool.boards):
        raise Refusal("not_in_play", "A team needs {boards} who are approved.", boards=pool.boards)
    chosen = {one.player_id: one for one in pool.approved[:size]}
    made = teams.balanced(
        {pk: pool.ratings[one][0] for pk, one in chosen.items()},
        pool.boards,
        [(pk, other) for pk, one in chosen.items() for other in one.with_players],
        [(pk, other) for pk, one in chosen.items() for other in one.not_with_players],
    )
    with _adjusting(user, league_id, seen) as present:
        taken = {side.team.lower() for side in present.sides.all}
        names = (f"Team {number}" for number in count(1) if f"team {number}" not in taken)
        present.teams = [ProposedTeam(next(names), [chosen[pk] for pk in team]) for team in made]


def swap(user: User, league_id: str, applicant_ids: Sequence[int], seen: str | None) -> None:
    """Two change places. One of them may be on the waiting list."""
    with _adjusting(user, league_id, seen) as pool:
        by_id = {one.pk: one for one in pool.approved}
        if not by_id.keys() >= set(applicant_ids):
            raise Refusal("not_found", NO_SUCH_APPLICANT)
        first, second = (by_id[pk] for pk in applicant_ids)
        if first == second or not pool.teams or {first, second} <= pool.waiting.keys():
            raise Refusal("bad_request", "Choose two different players, and at least one who is in a team.")
        for team in pool.teams:
            team.boards[:] = [
                second if one == first else first if one == second else one for one in team.boards
            ]


def rename(user: User, league_id: str, names: Mapping[str, str]) -> None:
    """By their present names."""
    with _adjusting(user, league_id, None) as pool:
        _rename(pool, names)


def _rename(pool: ApplicantPool, names: Mapping[str, str]) -> None:
    if unknown := names.keys() - {team.name for team in pool.teams}:
        raise Refusal("not_found", "No proposed team is called {name!r}.", name=min(unknown))
    pool.teams = [
        team._replace(name=" ".join(names.get(team.name, team.name).split())) for team in pool.teams
    ]
    taken = {side.team.lower() for side in pool.sides.all if not side.is_imported}
    for team in pool.teams:
        if team.name.lower() in taken:
            raise Refusal("bad_request", "There is a team called {name} already.", name=team.name)
        taken.add(team.name.lower())


def confirm(user: User, league_id: str, seen: str | None, names: Mapping[str, str]) -> None:
    """Enters the teams for the next season. Each has its first volunteer as captain, or its first board."""
    with _adjusting(user, league_id, seen) as pool:
        if not pool.teams:
            raise Refusal("not_in_play", "No teams are proposed.")
        if len(pool.teams) > pool.room:
            raise Refusal(
                "seat_taken",
                "The league has room for only {room} more. Propose the teams again.",
                room=pool.room,
            )
        _rename(pool, names)
        league, placed = pool.league, []
        for team in pool.teams:
            members = [one for one in team.boards if one]
            if len(members) < pool.boards:
                raise Refusal(
                    "not_in_play", "{team} lacks a player. Propose the teams again.", team=team.name
                )
            side = joining.team_called(pool.sides, team.name, may_be_past=True)
            side.captain = max(members, key=lambda one: (one.may_captain, bool(one.player.user_id))).player
            joining.store(pool.sides, side, [one.player for one in members])
            joining.welcome(user, pool.sides, side, side.users)
            placed += members
        for one in placed:
            one.status, one.rating = "placed", pool.ratings[one][0]
        Applicant.objects.bulk_update(placed, ["status", "rating"], batch_size=500)
        league.applicants.filter(pk__in=[one.pk for one in pool.waiting]).update(is_left_over=True)
        users = [one.player.user_id for one in pool.waiting if not one.is_left_over]
        key, path = f"league:{league.pk}:left:{timezone.now()}", f"{league.get_absolute_url()}solo/"
        tell(league, users, LEAGUE, key, LeagueNews.LEFT_OVER(), path)
        pool.teams = []
