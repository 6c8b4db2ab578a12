"""Making a league, changing its settings, handing it over, and deleting it."""

from collections.abc import Iterable, Mapping
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from records.match.refusal import Refusal
from yonder.accounts.models import User
from yonder.leagues import access, joining, terms
from yonder.leagues.models import League
from yonder.notices.telling import tell
from yonder.pairing.timetable import start_after
from yonder.tournaments import access as divisions
from yonder.tournaments.models import Tournament
from yonder.tournaments.setting_up import pass_to, set_arbiters
from yonder.web import limits

NOT_AN_ORGANISER = "Only organisers can make a league. An admin can make you one."
SCHEDULE = ("starts_at", "every_days", "zone")
DEFAULTED = ("promote", "clock")  # they follow the size of a division and the game, until they are set
JUST_NOW = timedelta(minutes=5)


@transaction.atomic
def create(user: User, fields: Mapping[str, Any]) -> League:
    if not divisions.may_create(user):
        raise Refusal("forbidden", NOT_AN_ORGANISER)
    limits.TOURNAMENTS.hit(user.pk)
    settings, league = dict(fields), League(organiser=user, defaulted=list(DEFAULTED), due_at=timezone.now())
    players = settings.pop("players", ())
    _apply(league, settings)
    joining.enter_all(league, players)
    return league


def change(user: User, league_id: str, fields: Mapping[str, Any]) -> None:
    with access.changing(league_id) as league:
        access.check_organiser(user, league)
        before, is_new_game = _kind_of_side(league), fields.get("game", league.game) != league.game
        if is_new_game:
            league.options = {}
            if "clock" in league.defaulted:
                league.clock = None
        _apply(league, fields)
        if _kind_of_side(league) != before and league.sides.exists():
            raise Refusal("not_in_play", f"This is a league of {before}, and some have joined it.")


def hand_over(admin: User, league_id: str, name: str) -> None:
    """With the divisions of all its seasons, since their results can still be corrected."""
    successor = divisions.successor(admin, name)
    with access.changing(league_id) as league:
        if league.organiser_id == successor.pk:
            return
        league.arbiters.remove(*league.arbiters.filter(pk=league.organiser_id or 0))
        league.organiser = successor
        held = _divisions(league).select_for_update(of=("self",), no_key=True)
        for tournament in held.order_by("division__season", "division__level"):
            pass_to(admin, tournament, successor)
            tournament.save(update_fields=["organiser"])
        text, path = f"You now organise {league.name}.", f"{league.get_absolute_url()}desk/"
        tell([successor.pk], "league", f"organiser:{league.id}:{timezone.now()}", text, path)


def _divisions(league: League) -> QuerySet[Tournament]:
    return Tournament.objects.filter(division__season__league=league)


@transaction.atomic
def delete(user: User, league_id: str) -> None:
    with access.changing(league_id) as league:
        access.check_organiser(user, league)
        if league.seasons.exists():
            raise Refusal("not_in_play", "A league with a past stays. To end it, take away its schedule.")
    league.delete()


def _kind_of_side(league: League) -> str:
    return "teams" if league.boards else "pairs" if terms.is_for_pairs(league) else "single players"


def _apply(league: League, fields: Mapping[str, Any]) -> None:
    """None for one of DEFAULTED makes it follow again."""
    league.defaulted = [
        name for name in DEFAULTED if (fields[name] is None if name in fields else name in league.defaulted)
    ]
    is_rescheduled = any(fields[name] != getattr(league, name) for name in SCHEDULE if name in fields)
    for name, value in fields.items():
        if name != "arbiters":
            setattr(league, name, value)
    if "promote" in league.defaulted:
        league.promote = max(1, league.division_size // 4)
    first, *others = terms.games_of(league)
    league.options, league.rotation = first.options, [{"game": g.slug, "options": g.options} for g in others]
    _check(league)
    if is_rescheduled:
        _reschedule(league)
    league.save()
    if "arbiters" in fields:
        _change_arbiters(league, fields["arbiters"])


def _change_arbiters(league: League, names: Iterable[str]) -> None:
    """In the divisions of all its seasons too, which keep any arbiters of their own."""
    before = set(league.arbiters.all())
    set_arbiters(league, names)
    if (after := set(league.arbiters.all())) != before:
        for tournament in _divisions(league):
            tournament.arbiters.remove(*before - after)
            tournament.arbiters.add(*after - before)


def _check(league: League) -> None:
    first, *_ = games = terms.games_of(league)
    seats, size, days = terms.table_size(first), league.division_size, terms.length(league)
    faults: dict[str, object] = {"A league needs at least two seats at a table.": seats < 2}
    for game in games:
        faults |= {
            f"{game.name} is already over in that position.": game.outcome(game.start()),
            f"clock: {game.name} is played on a live clock.": game.live_clock
            and "initial" not in (league.clock or {})
            and (league.clock or len(games) > 1),
            f"rotation: {game.name} is not for the same seats as {first.name}.": (game.seats, game.teams)
            != (first.seats, first.teams),
        }
    _refuse(faults)
    league.clock = league.clock or first.live_clock
    last_round = league.round_days * (terms.rounds_for(league, size) - 1)
    _refuse(
        {
            "boards: Teams play games for two seats.": league.boards and first.seats != 2,
            "legs: In a league of teams, each board plays one game.": league.boards and league.legs > 1,
            f"division_size: A table seats {seats}.": size < seats,
            f"promote: At most half of a division can move, which is {size // 2}.": league.promote
            > size // 2,
            "starts_at: Say when the schedule begins.": league.every_days and not league.starts_at,
            "season_days: A season must end before the next one starts.": league.every_days
            and (days or 0) > league.every_days,
            f"round_days: The last round would start after {last_round} days, when the season is over.": days
            and last_round >= days,
        }
    )


def _refuse(faults: Mapping[str, object]) -> None:
    if fault := next((detail for detail, holds in faults.items() if holds), None):
        raise Refusal("bad_request", fault)


def _reschedule(league: League) -> None:
    """Starts that have passed are not made up for."""
    since, first = timezone.now() - JUST_NOW, league.starts_at
    if season := league.latest_season():
        since = max(since, season.started_at + JUST_NOW)
    if first and league.every_days:
        league.next_at = start_after(since, first, league.every_days, league.zone)
    elif first and first <= since and not season:
        raise Refusal("bad_request", "starts_at: That time has passed.")
    else:
        league.next_at = first if first and first > since else None
    league.trouble = ""
