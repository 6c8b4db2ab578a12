"""The fields of the file, and the check that a file has them."""

from collections.abc import Callable, Collection
from typing import Any, NamedTuple

from yonder.pairing.standings import EDITIONS, TIEBREAKS
from yonder.tournaments.formats import FORMATS
from yonder.tournaments.models import EntryStatus, PointsFor, ResultKind, Venue
from yonder.web import sizes

EVENT_FORMAT, SEASON_FORMAT = "yonder-event/1", "yonder-season/1"
MOST_ROUNDS = 2 * sizes.ENTRIES  # of a double round robin
MOST_POINTS = 1000  # of one result


class BadEventFile(ValueError):
    """The message names the first thing that is wrong."""


class ValueShape(NamedTuple):
    wanted: str
    fits: Callable[[Any], bool]


class ListShape(NamedTuple):
    item: Any
    most: int | None = None
    least: int = 0


class NullOr(NamedTuple):
    shape: Any


def _whole(least: int = 0, most: int = 2**53) -> ValueShape:
    wanted = f"a whole number from {least} to {most:,}"
    return ValueShape(wanted, lambda value: type(value) is int and least <= value <= most)


def _one_of(choices: Collection[Any]) -> ValueShape:
    return ValueShape(f"one of {', '.join(map(str, choices))}", lambda value: value in list(choices))


TEXT = ValueShape("text", lambda value: isinstance(value, str))
SWITCH = ValueShape("true or false", lambda value: isinstance(value, bool))
OBJECT = ValueShape("an object", lambda value: isinstance(value, dict))
NUMBER = ValueShape("a number", lambda value: type(value) in (int, float))
POINTS = ValueShape(
    f"a number from 0 to {MOST_POINTS:,}", lambda value: NUMBER.fits(value) and 0 <= value <= MOST_POINTS
)
BYES = ValueShape(
    "points by round", lambda value: OBJECT.fits(value) and all(map(POINTS.fits, value.values()))
)
GAME = {"game": TEXT, "options": OBJECT}
MATCH = {"match": TEXT, "head": TEXT}

# These have the names of a tournament's columns.
SETTINGS = {
    "name": TEXT,
    **GAME,
    "rotation": ListShape(GAME, sizes.ROTATION),
    "clock": NullOr(OBJECT),
    "rated": SWITCH,
    "venue": _one_of(Venue.values),
    "format": _one_of(FORMATS),
    "rounds": NullOr(_whole(0, MOST_ROUNDS)),
    "cycles": _whole(1, MOST_ROUNDS),
    "minutes": NullOr(_whole()),
    "accelerated": SWITCH,
    "keizer": OBJECT,
    "legs": _whole(1, sizes.SQUAD),  # as many boards as a history can have
    "has_teams": SWITCH,
    "scoring": _one_of(PointsFor.values),
    "points": dict.fromkeys(["win", "draw", "loss", "bye"], POINTS),
    "rests_score": SWITCH,
    "tiebreaks": ListShape(_one_of(TIEBREAKS), len(TIEBREAKS)),
    "edition": _one_of(EDITIONS),
    "is_managed": SWITCH,
    "is_imported": SWITCH,
}
# And these of an entry's, and of a past result's.
ENTRY_COLUMNS = {
    "number": _whole(1),
    "rating": NullOr(NUMBER),
    "status": _one_of(EntryStatus.values),
    "is_starter": SWITCH,
    "is_struck": SWITCH,
    "byes": BYES,
}
PAST_COLUMNS = {"is_swapped": SWITCH, "kind": _one_of(ResultKind.values), "scores": ListShape(POINTS, 2, 2)}

ENTRY = {"name": TEXT, "players": ListShape(TEXT), **ENTRY_COLUMNS, "checksum": TEXT}
PAIRING = {
    "id": _whole(1),
    "round": _whole(1, MOST_ROUNDS),
    "board": _whole(),
    "entries": ListShape(_whole(1), sizes.SEATS, 1),
    "lineups": ListShape(ListShape(NullOr(TEXT), sizes.LEGS), 2),
    "games": ListShape({"leg": _whole(), **MATCH}),
    "scoresheet": NullOr(MATCH),
    "past": ListShape({**PAST_COLUMNS, "players": ListShape(NullOr(TEXT), 2, 2), "games": ListShape(MATCH)}),
    "result": NullOr({"kind": TEXT, "winners": ListShape(_whole(1)), "points": ListShape(NUMBER)}),
    "checksum": TEXT,
}
DECISION = {
    "at": TEXT,
    "by": NullOr(TEXT),
    "kind": TEXT,
    "summary": TEXT,
    "reason": TEXT,
    "pairing": NullOr(_whole(1)),
    "leg": NullOr(_whole()),
    "legs": _whole(),
    "ranks": ListShape(_whole(), sizes.SEATS),
    "scores": ListShape(POINTS, sizes.SEATS),
    "checksum": TEXT,
}
STANDING = {"rank": _whole(1), "player": TEXT, "number": _whole(1), "points": NUMBER, "tiebreaks": OBJECT}
EVENT = {
    "format": _one_of([EVENT_FORMAT]),
    "id": TEXT,
    "settings": SETTINGS,
    "entries": ListShape(ENTRY, sizes.ENTRIES),
    "rounds": ListShape({"number": _whole(1), "published_at": TEXT}, MOST_ROUNDS, 1),
    "pairings": ListShape(PAIRING),
    "decisions": ListShape(DECISION),
    "standings": ListShape(STANDING, sizes.ENTRIES),
    "digest": TEXT,
    "records": ListShape({"id": TEXT}),
}
SEASON = {
    "format": _one_of([SEASON_FORMAT]),
    "league": TEXT,
    "season": _whole(),
    "digest": TEXT,
    "divisions": ListShape({"level": _whole(1), "division": TEXT, **EVENT}, least=1),
}


def check(value: Any, shape: Any, path: str = "") -> None:
    """A dict stands for an object that has at least those fields. Raises BadEventFile."""
    if isinstance(shape, NullOr):
        if value is not None:
            check(value, shape.shape, path)
    elif isinstance(shape, dict):
        check(value, OBJECT, path)
        for name, inner in shape.items():
            where = f"{path}.{name}".removeprefix(".")
            if name not in value:
                raise BadEventFile(f"The file is damaged: {where} is missing.")
            check(value[name], inner, where)
    elif isinstance(shape, ListShape):
        _check_list(value, shape, path)
    elif not shape.fits(value):
        raise BadEventFile(f"The file is damaged: {path or 'it'} must be {shape.wanted}.")


def _check_list(value: Any, shape: ListShape, path: str) -> None:
    if not isinstance(value, list):
        raise BadEventFile(f"The file is damaged: {path} must be a list.")
    if len(value) < shape.least:
        raise BadEventFile(f"The file is damaged: {path} must have at least {shape.least}.")
    if shape.most is not None and len(value) > shape.most:
        raise BadEventFile(f"The file is damaged: {path} can have at most {shape.most:,}.")
    for place, item in enumerate(value):
        check(item, shape.item, f"{path}[{place}]")
