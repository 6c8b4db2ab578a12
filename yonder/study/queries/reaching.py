"""The matches that reached a position, by any order of moves."""

from collections.abc import Mapping
from typing import Any

from django.db.models import BigIntegerField, F, Func, IntegerField, QuerySet, Value
from django.db.models.functions import Cast

from games import Game, key_of
from games.lines import Step
from records.match.refusal import Refusal
from records.models import ARCHIVED, Match
from records.notes.checking import play_out
from records.notes.note import known_fields
from yonder.play.queries import lists
from yonder.study.models import MatchPositions
from yonder.study.queries import players


def follow(game: Game[Any], line: Mapping[str, Any]) -> tuple[list[Step], str]:
    """A request's `moves` and `actors` as the log would spell them, and the key of where they lead."""
    fields = known_fields(line)
    steps, states = play_out(game, game.start(), fields.get("moves", ()), fields.get("actors", ()))
    return steps, key_of(game, states[-1])


def along(column: str, key: str, further: int = 0) -> Func:
    """The element of `keys` or `seqs` at a match's first visit to a position, or some moves further on."""
    wanted = Cast(Value(MatchPositions.short_key(key)), BigIntegerField())
    place = Func(F("positions__keys"), wanted, function="array_position", output_field=IntegerField())
    return Func(
        F(f"positions__{column}"),
        place + further,
        template="%(expressions)s]",
        arg_joiner="[",
        output_field=BigIntegerField(),
    )


def matches(user_id: int | None, game: Game[Any], key: str, asked: Mapping[str, Any]) -> QuerySet[Match]:
    """Of those that the user's archive lists, with `reached_at`. `asked` may have a `player` and a `side`."""
    listed = lists.listed_for(user_id)
    found = listed.filter(ARCHIVED, game=game.slug, positions__keys__contains=[MatchPositions.short_key(key)])
    given, side = players.names_in(asked.get("player", "")), asked.get("side")
    if side is not None and not given:
        raise Refusal("bad_request", "To ask for a side, name a player.", field="side")
    if side is not None and side >= len(game.sides):
        raise Refusal("bad_request", "The sides are 0 to {number}.", field="side", number=len(game.sides) - 1)
    if given:
        seats = players.seats_of(given, listed)
        found = found.filter(id__in=(seats if side is None else seats.filter(number=side)).values("match"))
    return found.annotate(reached_at=along("seqs", key))
