"""The contract's shapes."""

from typing import Any

from django.db.models import Prefetch

from yonder.leagues import tables
from yonder.leagues.draft import Draft
from yonder.leagues.models import Division, League, Place, Season, Side
from yonder.leagues.sides import Sides
from yonder.pairing.divisions import DOWN, UP

GAMES = ("game", "options", "rotation", "clock", "rated", "vacations", "cycles", "legs", "boards")
LADDER = ("division_size", "promote", "newcomers", "is_open", "opt_in")
RULES = ("deadline_rule", "leaver_rule", "no_show_minutes")
SCHEDULE = ("zone", "starts_at", "every_days", "season_days", "round_days")
SETTINGS = ("name", *GAMES, *LADDER, *RULES, *SCHEDULE)
ZONES = {UP: "promotion", DOWN: "relegation"}


def summary(league: League) -> dict[str, Any]:
    organiser = league.organiser.username if league.organiser else None
    fields = {name: getattr(league, name) for name in ("id", "next_at", *SETTINGS)}
    return fields | {"organiser": organiser, "url": league.get_absolute_url()}


def whole(league: League) -> dict[str, Any]:
    sides, seasons = Sides(league), history(league)
    return summary(league) | {
        "status": "running" if seasons and not seasons[-1]["closed_at"] else "registration",
        "season": len(seasons),
        "seasons": seasons,
        "arbiters": sorted(member.username for member in league.arbiters.all()),
        "players": [sides.name(one) for one in sides.entered],
        "entries": [side(sides, one) for one in sides.all],
        "warnings": [league.trouble] * bool(league.trouble),
    }


def history(league: League) -> list[dict[str, Any]]:
    firsts = Place.objects.filter(division__season__league=league, is_champion=True)
    champions = {
        number: {"champion": name, "champion_id": pk}
        for number, name, pk in firsts.values_list("division__season__number", "entry__name", "side")
    }
    nobody = {"champion": None, "champion_id": None}
    return [
        _dates(one) | (champions.get(one.number, nobody) if one.closed_at else nobody)
        for one in league.seasons.all()
    ]


def _dates(one: Season) -> dict[str, Any]:
    return {name: getattr(one, name) for name in ("number", "started_at", "deadline", "closed_at")}


def side(sides: Sides, one: Side) -> dict[str, Any]:
    team = {"captain": sides.users[one.captain_id].username} if one.team else {}
    return {
        "id": one.pk,
        "player": sides.name(one),
        "status": one.status,
        "players": sides.usernames(one),
    } | team


def season(one: Season) -> dict[str, Any]:
    places = Prefetch("places", Place.objects.select_related("entry"))
    divisions = list(one.divisions.prefetch_related(places))
    champions = (
        place.entry.name for place in divisions[0].places.all() if place.is_champion and one.closed_at
    )
    return _dates(one) | {"champion": next(champions, None), "divisions": [*map(_division, divisions)]}


def _division(one: Division) -> dict[str, Any]:
    places = list(one.places.all())
    return {
        "level": one.level,
        "tournament": one.tournament_id,
        "players": [
            entry.name for entry in sorted((p.entry for p in places), key=lambda entry: entry.number)
        ],
        "table": [_row(place) for place in places],
        "corrections": tables.corrections(one.level, places),
    }


def _row(place: Place) -> dict[str, Any]:
    status = "withdrawn" if place.has_left and place.entry.status == "active" else place.entry.status
    who = {"rank": place.rank, "id": place.side_id, "player": place.entry.name, "status": status}
    return who | {"zone": ZONES.get(place.move), **place.figures}


def path(one: Side) -> list[dict[str, Any]]:
    places = one.places.select_related("division__season", "entry").order_by("division__season__number")
    return [
        {
            "season": place.division.season.number,
            "level": place.division.level,
            "tournament": place.division.tournament_id,
            "is_closed": bool(place.division.season.closed_at),
        }
        | _row(place)
        for place in places
    ]


def draft(one: Draft) -> dict[str, Any]:
    def row(pk: int, level: int) -> dict[str, Any]:
        who = {"id": pk, "player": one.sides.name(one.field[pk]), "rating": one.ratings.get(pk)}
        return who | {"was": one.contenders[pk].level, "why": one.why(pk, level)}

    divisions = [
        {"level": level, "entries": [row(pk, level) for pk in field]}
        for level, field in enumerate(one.divisions, start=1)
    ]
    return {"number": one.number, "divisions": divisions, "warnings": one.warnings()}
