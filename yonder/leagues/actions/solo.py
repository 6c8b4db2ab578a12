"""Signing up for a league of teams alone, and the organiser's answer to that."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from django.utils import timezone

from records.match.refusal import Refusal
from yonder.accounts.actions.checks import NO_EVENTS, check_member, check_not_managed
from yonder.accounts.models import Player, User
from yonder.accounts.queries import member_named
from yonder.leagues.actions.base import changing, check_organiser
from yonder.leagues.actions.joining import ONLY_THE_ORGANISER
from yonder.leagues.models import Applicant, League, Side
from yonder.leagues.phrases import LEAGUE, LeagueNews
from yonder.leagues.sides import Sides, check_has_room
from yonder.tournaments.actions.base import tell
from yonder.web.errors import found

NO_SUCH_APPLICANT = "That sign-up has been withdrawn."
TOLD = {"approved": LeagueNews.APPROVED, "declined": LeagueNews.DECLINED}


def check_takes_solo(league: League) -> None:
    if not league.takes_applicants:
        raise Refusal("not_allowed", "This league does not take players without a team.")


def sign_up(user: User, league_id: str, given: Mapping[str, Any]) -> None:
    """Again changes the answers, and keeps the place in the queue."""
    check_member(user, "Sign up to play in leagues.")
    check_not_managed(user, NO_EVENTS)
    with changing(league_id) as league:
        check_takes_solo(league)
        if (side := Sides(league).of(user.pk)) and side.status != "out":
            raise Refusal("not_in_play", "You are with {team} for the next season.", team=side.team)
        league.applicants.filter(player=user.player, status="placed").delete()
        one = league.applicants.filter(player=user.player).first() or _new(league, user)
        if unknown := given.get("answers", {}).keys() - {*league.questions, *one.answers}:
            raise Refusal(
                "stale", "The league does not ask {question!r}. Reload the page.", question=min(unknown)
            )
        for name in given.keys() & {"answers", "may_captain", "stated_rating", "role"}:
            setattr(one, name, given[name])
        for name in given.keys() & {"with_players", "not_with_players"}:
            setattr(one, name, _wished(user, league, given[name]))
        if set(one.with_players) & set(one.not_with_players):
            raise Refusal("bad_request", "Someone is in both of your lists.", field="not_with_players")
        one.save()


def _new(league: League, user: User) -> Applicant:
    if not league.is_open:
        raise Refusal("forbidden", ONLY_THE_ORGANISER)
    check_has_room(league.applicants.exclude(status="placed").count() + 1)
    if league.needs_approval:  # one notice a day is enough
        key, path = f"league:{league.pk}:solo:{timezone.now().date()}", f"{league.get_absolute_url()}pool/"
        tell(league, league.organiser_ids(), LEAGUE, key, LeagueNews.APPLICATIONS(), path)
    return Applicant(
        league=league, player=user.player, status="pending" if league.needs_approval else "approved"
    )


def _wished(user: User, league: League, names: Sequence[str]) -> list[int]:
    """Members, or people of the roster who have no account yet."""
    invited = league.enrolments.filter(player__user=None).values_list("player__own_name", "player")
    known = {name.lower(): pk for name, pk in invited}
    found = (known.get(name.lower()) or member_named(name).player.pk for name in names)
    return [pk for pk in dict.fromkeys(found) if pk != user.player.pk]


def withdraw(user: User, league_id: str) -> None:
    """One who was declined stays so until the season starts, but their answers go."""
    with changing(league_id) as league:
        own = league.applicants.filter(player__user=user)
        own.exclude(status="declined").delete()
        own.update(answers={}, with_players=[], not_with_players=[])


def decide(user: User, league_id: str, applicant_ids: Collection[int], status: str) -> None:
    with changing(league_id) as league:
        check_organiser(user, league)
        changed = league.applicants.filter(pk__in=applicant_ids).exclude(status__in=("placed", status))
        users = list(changed.values_list("player__user", flat=True))
        changed.update(status=status)
        key, path = f"league:{league.pk}:{status}:{timezone.now()}", f"{league.get_absolute_url()}solo/"
        tell(league, users, LEAGUE, key, TOLD[status](), path)


def set_rating(user: User, league_id: str, applicant_id: int, rating: int | None) -> None:
    with changing(league_id) as league:
        check_organiser(user, league)
        one = found(league.applicants.filter(pk=applicant_id), NO_SUCH_APPLICANT)
        one.rating = rating
        one.save(update_fields=["rating"])


def add_listed(league: League, players: Sequence[Player]) -> None:
    """Those whom a roster has without a team. Whoever had one last season keeps their answers."""
    Applicant.objects.bulk_create(
        (Applicant(league=league, player=one, status="approved") for one in players),
        update_conflicts=True,
        unique_fields=["league", "player"],
        update_fields=["status", "rating", "is_left_over"],
    )


def close_list(league: League, drawn: Collection[Side]) -> None:
    """When a season starts. Whoever still waits keeps their place for the next."""
    league.applicants.filter(player__in=[one for side in drawn for one in side.people]).update(
        status="placed"
    )
    league.applicants.filter(status="declined").delete()
    league.proposal = []
