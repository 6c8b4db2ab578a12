"""Those who have signed up without a team: who has a place, who waits, and the teams proposed for them."""

from typing import Any, NamedTuple
from zlib import crc32

from yonder.accounts.models import Player
from yonder.leagues import strengths
from yonder.leagues.models import Applicant, ApplicantRole, League
from yonder.leagues.sides import Sides
from yonder.web import sizes


class ProposedTeam(NamedTuple):
    name: str
    boards: list[Applicant | None]


class ApplicantPool:
    def __init__(self, league: League) -> None:
        self.league, self.sides, self.boards = league, Sides(league), league.boards or 1
        self.all = list(league.applicants.select_related("player__user"))
        self.in_teams = {
            player.pk for side in self.sides.all if side.status != "out" for player in side.people
        }
        self.approved = [
            one
            for one in self.all
            if one.status == "approved" and one.player.is_active and one.player_id not in self.in_teams
            if league.takes_solo and one.role != ApplicantRole.ALTERNATE
        ]
        self.room = max(0, (league.most_teams or sizes.LEAGUE) - len(self.sides.entered))  # in teams
        self.teams = self._proposed()
        seated = {one for team in self.teams for one in team.boards}
        if self.teams:
            waiting = [one for one in self.approved if one not in seated]
        else:
            most = self.room * self.boards
            waiting = [one for place, one in enumerate(self.approved) if place >= most or one.is_left_over]
        self.waiting = {one: place for place, one in enumerate(waiting, start=1)}
        known = strengths.of_players(league, [one.player_id for one in self.all])
        self.ratings = {one: known[one.player_id] for one in self.all}

    def _proposed(self) -> list[ProposedTeam]:
        """The first who waits takes the board of anyone who has dropped out."""
        by_id = {one.pk: one for one in self.approved}
        named = {pk for team in self.league.proposal for pk in team["applicants"]}
        rest = (one for one in self.approved if one.pk not in named)
        return [
            ProposedTeam(team["name"], [by_id.get(pk) or next(rest, None) for pk in team["applicants"]])
            for team in self.league.proposal
        ]

    def of(self, user_id: int | None) -> Applicant | None:
        return next((one for one in self.all if user_id and one.player.user_id == user_id), None)

    def status(self, one: Applicant) -> str:
        return (
            "placed" if one.player_id in self.in_teams else "waiting" if one in self.waiting else one.status
        )

    @property
    def version(self) -> str:
        """Of the proposal."""
        return str(crc32(repr(self.as_stored(self.teams)).encode()))

    @staticmethod
    def as_stored(teams: list[ProposedTeam]) -> list[dict[str, Any]]:
        return [{"name": team.name, "applicants": [one and one.pk for one in team.boards]} for team in teams]


def shown(pool: ApplicantPool, user_id: int | None, organises: bool) -> dict[str, Any]:
    """Others' answers and wishes are for organisers alone."""
    wished = {pk for one in pool.all for pk in (*one.with_players, *one.not_with_players)}
    names = {pk: player.name for pk, player in Player.objects.in_bulk(wished).items() if player.is_active}
    own = pool.of(user_id)
    whole = {"questions": pool.league.questions, "own": own and _applicant(pool, own, names)}
    if not organises:
        return whole
    applicants = [
        _applicant(pool, one, names) | dict(zip(("rating", "rated_by"), pool.ratings[one], strict=True))
        for one in pool.all
    ]
    teams = _teams(pool, names)
    means = [team["mean"] for team in teams]
    spread = round(max(means) - min(means), 1) if means else None
    return whole | {"applicants": applicants, "teams": teams, "spread": spread, "version": pool.version}


def _applicant(pool: ApplicantPool, one: Applicant, names: dict[int, str]) -> dict[str, Any]:
    return {
        "id": one.pk,
        "player": one.player.name,
        "status": pool.status(one),
        "role": one.role if pool.league.takes_solo else ApplicantRole.ALTERNATE.value,
        "waits_as": pool.waiting.get(one),
        "stated_rating": one.stated_rating,
        "answers": dict.fromkeys(pool.league.questions, "") | one.answers,
        "may_captain": one.may_captain,
        "with_players": [names[pk] for pk in one.with_players if pk in names],
        "not_with_players": [names[pk] for pk in one.not_with_players if pk in names],
    }


def _teams(pool: ApplicantPool, names: dict[int, str]) -> list[dict[str, Any]]:
    teams, seated = [], {one.player_id for team in pool.teams for one in team.boards if one}
    for team in pool.teams:
        present = [one for one in team.boards if one]
        mates, unmet = {one.player_id for one in present}, []
        for one in present:
            missed = (pk for pk in one.with_players if pk in seated and pk not in mates)
            unmet += [f"{one.player.name} would like to be with {names[pk]}." for pk in missed]
            unmet += [
                f"{one.player.name} would rather not be with {names[pk]}."
                for pk in one.not_with_players
                if pk in mates
            ]
        boards = [
            one and {"id": one.pk, "player": one.player.name, "rating": pool.ratings[one][0]}
            for one in team.boards
        ]
        mean = sum(pool.ratings[one][0] for one in present) / max(1, len(present))
        teams.append({"name": team.name, "mean": round(mean, 1), "boards": boards, "unmet": unmet})
    return teams
