"""Making a league, changing its settings, handing it over, and deleting it."""

from collections.abc import Mapping, Sequence
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from records.match.refusal import Refusal
from yonder.accounts.actions.players import drop as drop_players
from yonder.accounts.models import User
from yonder.accounts.queries import members_named
from yonder.leagues import terms
from yonder.leagues.actions import joining
from yonder.leagues.actions.base import changing, check_may_create, check_organiser
from yonder.leagues.models import FinalFormat, League
from yonder.leagues.phrases import LEAGUE, LeagueNews
from yonder.pairing.timetable import start_after
from yonder.play.actions import chat
from yonder.tournaments.actions import managed
from yonder.tournaments.actions.base import check_has_role, successor_named, tell
from yonder.tournaments.actions.settings import check_playable, check_tiebreaks, tell_successor
from yonder.tournaments.models import SilenceRule, Tournament
from yonder.tournaments.progress import table_size
from yonder.web import limits, sizes

SCHEDULE = ("starts_at", "every_days", "zone")
DEFAULTED = ("division_size", "promote", "clock")  # each follows other settings, until it is set
USUAL_DIVISION = 8
JUST_NOW = timedelta(minutes=5)


@transaction.atomic
def create(user: User, fields: Mapping[str, Any]) -> League:
    check_may_create(user)
    limits.TOURNAMENTS.hit(user.pk)
    settings, league = dict(fields), League(organiser=user, defaulted=list(DEFAULTED), due_at=timezone.now())
    players = settings.pop("players", ())
    _apply(league, settings)
    joining.enter_all(league, players)
    return league


def change(user: User, league_id: str, fields: Mapping[str, Any]) -> None:
    with changing(league_id) as league:
        check_organiser(user, league)
        before, is_new_game = _kind_of_side(league), fields.get("game", league.game) != league.game
        if is_new_game:
            league.options = {}
            if "clock" in league.defaulted:
                league.clock = None
        _apply(league, fields)
        if _kind_of_side(league) != before and league.sides.exists():
            raise Refusal(
                "not_in_play", "This is a league of {before}, and some have joined it.", before=before
            )


def hand_over(admin: User, league_id: str, name: str) -> None:
    """With the divisions of all its seasons, since their results can still be corrected."""
    successor = successor_named(admin, name)
    with changing(league_id) as league:
        if league.organiser_id == successor.pk:
            return
        league.arbiters.remove(*league.arbiters.filter(pk=league.organiser_id or 0))
        league.organiser = successor
        managed.hand_over(admin, _divisions(league), successor)
        tell_successor(league, LEAGUE)


def _divisions(league: League) -> QuerySet[Tournament]:
    return Tournament.objects.filter(division__season__league=league).order_by(
        "division__season", "division__level"
    )


@transaction.atomic
def delete(user: User, league_id: str) -> None:
    with changing(league_id) as league:
        check_organiser(user, league)
        if league.has_played():
            raise Refusal("not_in_play", "A league with a past stays. To end it, take away its schedule.")
        if league.seasons.exists():
            raise Refusal("not_in_play", "Undo the imports of its history first.")
        invited = [one.player for one in league.enrolments.select_related("player")]
    chat.clear([league.room])
    league.delete()
    drop_players(invited)


def _kind_of_side(league: League) -> str:
    return "teams" if league.boards else "pairs" if terms.is_for_pairs(league) else "single players"


def _apply(league: League, fields: Mapping[str, Any]) -> None:
    is_rescheduled = any(fields[name] != getattr(league, name) for name in SCHEDULE if name in fields)
    if fields.get("first_season", league.first_season) != league.first_season and league.has_played():
        raise Refusal("not_in_play", "A season has started, so the numbers are fixed.", field="first_season")
    league.assign(fields, DEFAULTED)
    if "division_size" in league.defaulted:
        league.division_size = sizes.ENTRIES if league.is_swiss else USUAL_DIVISION
    if "promote" in league.defaulted:
        league.promote = max(1, league.division_size // 4)
    _settle_games(league)
    _check_seasons(league)
    _check_schedule(league)
    check_tiebreaks(league.tiebreaks or ())
    if is_rescheduled:
        _reschedule(league)
    league.save()
    if "arbiters" in fields:
        before = set(league.arbiters.all())
        league.arbiters.set(after := members_named(fields["arbiters"], before))
        managed.change_arbiters(_divisions(league), before, set(after))
    if "co_organisers" in fields:
        _share(league, fields["co_organisers"])


def _share(league: League, names: Sequence[str]) -> None:
    before = set(league.co_organisers.all())
    after = [member for member in members_named(names, before) if member.pk != league.organiser_id]
    for member in (added := set(after) - before):
        check_has_role(member)
    league.co_organisers.set(after)
    managed.set_co_organisers(_divisions(league), after)
    key, path = f"organiser:{league.id}:{timezone.now()}", f"{league.get_absolute_url()}desk/"
    tell(league, [member.pk for member in added], LEAGUE, key, LeagueNews.SHARED(), path)


def _settle_games(league: League) -> None:
    """Checks them, and fills in their options and any clock that they must have."""
    first, *others = every = [league.match_settings(turn) for turn in range(len(league.games))]
    for settings in every:
        check_playable(settings)
        if (game := settings.game).live_clock and others and not league.clock:
            raise Refusal("bad_request", "{game} is played on a live clock.", field="clock", game=game.name)
        if (game.seats, game.teams) != (first.game.seats, first.game.teams):
            raise Refusal(
                "bad_request",
                "{game} is not for the same seats as {other_game}.",
                field="rotation",
                game=game.name,
                other_game=first.game.name,
            )
    league.options, league.clock = first.game.options, league.clock or first.clock
    league.rotation = [{"game": one.game.slug, "options": one.game.options} for one in others]


def _check_seasons(league: League) -> None:
    game, size = terms.games_of(league)[0], league.division_size
    if league.boards and game.seats != 2:
        raise Refusal("bad_request", "Teams play games for two seats.", field="boards")
    for name in "takes_solo", "has_alternates":
        if getattr(league, name) and not league.boards:
            raise Refusal("bad_request", "That is for a league of teams.", field=name)
    if league.silence_rule == SilenceRule.REPLACE and not league.boards:
        raise Refusal("bad_request", "Only a team's player can be replaced.", field="silence_rule")
    if league.boards and league.legs > 1:
        raise Refusal("bad_request", "In a league of teams, each board plays one game.", field="legs")
    if not league.is_swiss and league.rounds:
        raise Refusal("bad_request", "A round robin has as many as it takes for all to meet.", field="rounds")
    if not league.is_swiss and size > sizes.DIVISION:
        raise Refusal(
            "bad_request", "A round robin has at most {most}.", field="division_size", most=sizes.DIVISION
        )
    if league.is_swiss and (league.cycles > 1 or league.leaver_rule == "annul"):
        field = "cycles" if league.cycles > 1 else "leaver_rule"
        raise Refusal("bad_request", "That is for a round robin.", field=field)
    if size < (seats := table_size(game)):
        raise Refusal("bad_request", "A table seats {seats}.", field="division_size", seats=seats)
    if league.promote > (half := size // 2):
        raise Refusal(
            "bad_request", "At most half of a division can move, which is {half}.", field="promote", half=half
        )
    if league.has_groups and not league.promote:
        raise Refusal("bad_request", "At least one of each group must reach the final.", field="promote")
    if league.has_groups and league.final == FinalFormat.KNOCKOUT and seats > 2:
        raise Refusal("bad_request", "A league's knockout needs a game with two sides.", field="final")


def _check_schedule(league: League) -> None:
    (days, final_days), size = terms.stage_lengths(league), league.division_size
    if league.contact_hours and league.play_hours and league.play_hours <= league.contact_hours:
        raise Refusal("bad_request", "Contact must be made before the game is due.", field="contact_hours")
    if league.every_days and not league.starts_at:
        raise Refusal("bad_request", "Say when the schedule begins.", field="starts_at")
    if league.every_days and (max(1, days or 0) + (final_days or 0) > league.every_days or final_days == 0):
        raise Refusal("bad_request", "A season must end before the next one starts.", field="season_days")
    if days and (last := league.round_days * (terms.rounds_for(league, size) - 1)) >= days:
        raise Refusal(
            "bad_request",
            "The last round would start after {last} days, when the season is over.",
            field="round_days",
            last=last,
        )


def _reschedule(league: League) -> None:
    """Starts that have passed are not made up for."""
    since, first = timezone.now() - JUST_NOW, league.starts_at
    if season := league.latest_season():
        since = max(since, season.started_at + JUST_NOW)
    if first and league.every_days:
        league.next_at = start_after(since, first, league.every_days, league.zone)
    elif first and first <= since and not season:
        raise Refusal("bad_request", "That time has passed.", field="starts_at")
    else:
        league.next_at = first if first and first > since else None
    league.trouble = ""
