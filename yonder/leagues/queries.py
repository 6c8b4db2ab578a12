"""What the pages, the API and the webhook show of a league."""

from collections.abc import Iterable
from datetime import datetime
from hashlib import sha256
from itertools import groupby
from typing import Any

from django.db.models import Max
from django.utils import timezone

from records.match.refusal import Refusal
from yonder.leagues import outcomes
from yonder.leagues.draft import SeasonDraft
from yonder.leagues.models import Division, League, Place, Season, Side
from yonder.leagues.sides import Sides, with_entries
from yonder.pairing.divisions import DOWN, UP
from yonder.tournaments.models import Appointment, Round
from yonder.web.errors import found

NO_SUCH_LEAGUE = "There is no such league."
GAMES = ("game", "options", "rotation", "clock", "rated", "vacations", "plans", "cycles", "legs", "boards")
SEASONS = ("format", "rounds", "final", "seeding", "first_season", "scoring", "points", "tiebreaks")
LADDER = ("division_size", "promote", "newcomers", "is_open", "opt_in")
RULES = ("deadline_rule", "leaver_rule", "no_show_minutes", "contact_hours", "play_hours", "silence_rule")
ALTERNATES = ("has_alternates", "alternate_minutes")
CONDUCT = ("warns_for", "warnings_per_card", "cards_per_red")
SCHEDULE = ("zone", "starts_at", "every_days", "season_days", "final_days", "round_days")
SOLO = ("takes_solo", "questions", "needs_approval", "most_teams")
SETTINGS = ("name", *GAMES, *SEASONS, *LADDER, *SOLO, *ALTERNATES, *RULES, *CONDUCT, *SCHEDULE)
ZONES = {UP: "promotion", DOWN: "relegation"}


def league_of(league_id: str) -> League:
    return found(League.objects.select_related("organiser").filter(pk=league_id), NO_SUCH_LEAGUE)


def season_of(league: League, number: int) -> Season:
    if not (season := league.seasons.filter(number=number).first()):
        raise Refusal("not_found", "Season {number} has not started.", number=number)
    return season


def last_number(latest: Season | None) -> int:
    return latest.number if latest else 0


def rule_book(holder: League | Season) -> dict[str, str]:
    return {"text": holder.rule_book, "version": sha256(holder.rule_book.encode()).hexdigest()[:16]}


def summary(league: League) -> dict[str, Any]:
    organiser = league.organiser.username if league.organiser else None
    fields = {name: getattr(league, name) for name in ("id", "next_at", *SETTINGS)}
    return fields | {"organiser": organiser, "url": league.get_absolute_url()}


def whole(league: League) -> dict[str, Any]:
    sides, seasons = Sides(league), history(league)
    return summary(league) | {
        "status": "running" if seasons and not seasons[-1]["closed_at"] else "registration",
        "season": seasons[-1]["number"] if seasons else 0,
        "seasons": seasons,
        "arbiters": sorted(member.username for member in league.arbiters.all()),
        "co_organisers": sorted(member.username for member in league.co_organisers.all()),
        "players": [one.name for one in sides.entered],
        "entries": list(map(side, sides.all)),
        "warnings": [league.trouble] if league.trouble else [],
    }


def history(league: League) -> list[dict[str, Any]]:
    firsts = Place.objects.filter(division__season__league=league, is_champion=True)
    champions = {
        place.division.season_id: {"champion": place.entry.name, "champion_id": place.side_id}
        for place in with_entries(firsts)
    }
    nobody = {"champion": None, "champion_id": None}
    return [
        _dates(one) | (champions.get(one.pk, nobody) if one.closed_at else nobody)
        for one in league.seasons.defer("rule_book")
    ]


def _dates(one: Season) -> dict[str, Any]:
    dates = {name: getattr(one, name) for name in ("number", "started_at", "deadline", "closed_at")}
    return dates | {"imported": bool(one.imported_id)}


def side(one: Side) -> dict[str, Any]:
    team = {"captain": str(one.captain or "")} if one.team else {}
    return {
        "id": one.pk,
        "player": one.name,
        "status": one.status,
        "players": list(map(str, one.players)),
    } | team


def season(one: Season, only: Iterable[int] | None = None) -> dict[str, Any]:
    """With all its divisions, or with those that have these ids."""
    own = Place.objects.filter(division__season=one).select_related("division__season")
    own = own.defer("division__season__rule_book").order_by("division__level", "division_id", "rank")
    places = with_entries(own if only is None else own.filter(division__in=only))
    firsts = places if only is None or not one.closed_at else with_entries(own.filter(is_champion=True))
    champions = (place.entry.name for place in firsts if place.is_champion and one.closed_at)
    published = Round.objects.filter(tournament__division__season=one, published_at__isnull=False)
    published = published if only is None else published.filter(tournament__division__in=only)
    rounds = dict(published.order_by().values_list("tournament").annotate(Max("number")))
    divisions = [
        _division(division, list(own)) | {"round": rounds.get(division.tournament_id, 0)}
        for division, own in groupby(places, lambda place: place.division)
    ]
    stage = ("groups" if one.is_in_groups else "final") if one.final else None
    return _dates(one) | {"champion": next(champions, None), "stage": stage, "divisions": divisions}


def _division(one: Division, places: list[Place]) -> dict[str, Any]:
    return {
        "level": one.level,
        "name": one.name,
        "tournament": one.tournament_id,
        "players": [place.entry.name for place in sorted(places, key=lambda place: place.entry.number)],
        "table": [_row(place) for place in places],
        "corrections": list(map(str, outcomes.corrections(one, places))),
    }


def _row(place: Place) -> dict[str, Any]:
    status = "withdrawn" if place.has_left and place.entry.status == "active" else place.entry.status
    who = {"rank": place.rank, "id": place.side_id, "player": place.entry.name, "status": status}
    zone = "final" if place.move and place.division.is_group else ZONES.get(place.move)
    return who | {"zone": zone, **place.figures}


def path(one: Side) -> list[dict[str, Any]]:
    own = one.places.select_related("division__season")
    places = with_entries(own.order_by("division__season__number", "-division__level"))
    return [
        {
            "season": place.division.season.number,
            "level": place.division.level,
            "division": place.division.name,
            "tournament": place.division.tournament_id,
            "is_closed": bool(place.division.season.closed_at),
            "imported": bool(place.division.season.imported_id),
        }
        | _row(place)
        for place in places
    ]


def draft(one: SeasonDraft) -> dict[str, Any]:
    def row(pk: int, level: int) -> dict[str, Any]:
        who = {"id": pk, "player": one.field[pk].name, "rating": one.ratings.get(pk)}
        return who | {
            "was": one.last[pk].division.level if pk in one.last and one.is_ladder else None,
            "why": one.why(pk, level),
        }

    divisions = [
        {"level": level, "name": one.name_of(level), "entries": [row(pk, level) for pk in field]}
        for level, field in enumerate(one.divisions, start=1)
    ]
    return {"number": one.number, "divisions": divisions, "warnings": one.warnings()}


def last_agreed_time(season: Season) -> datetime | None:
    """Of the fixtures that lie ahead."""
    ahead = Appointment.objects.filter(
        pairing__round__tournament__division__season=season, starts_at__gt=timezone.now()
    )
    return ahead.order_by("starts_at").values_list("starts_at", flat=True).last()
