"""The matches that reached a position, by any order of moves."""

from collections.abc import Mapping
from typing import Any

from django.db.models import BigIntegerField, F, Func, IntegerField, OuterRef, Q, QuerySet, Subquery, Value
from django.db.models.functions import Cast
from django.db.models.lookups import IsNull

from games import Game, key_of
from games.lines import Step
from records.match.refusal import Refusal
from records.models import ARCHIVED, Match
from records.notes.checking import play_out
from records.notes.note import known_fields
from yonder.play.queries import lists, narrowing
from yonder.study.models import MatchPositions
from yonder.study.queries import homework, players
from yonder.web.paging import Newest


def follow(user_id: int | None, game: Game[Any], line: Mapping[str, Any]) -> tuple[list[Step], str]:
    """A request's `moves` and `actors` as the log would spell them, and the key of where they lead."""
    fields = known_fields(line)
    steps, states = play_out(game, game.start(), fields.get("moves", ()), fields.get("actors", ()))
    homework.check_line(user_id, game, lambda: states)
    return steps, key_of(game, states[-1])


def _place_of(key: str) -> Func:
    """In a row's arrays, of its first visit to the position. Null if it made none."""
    wanted = Cast(Value(MatchPositions.short_key(key)), BigIntegerField())
    return Func(F("keys"), wanted, function="array_position", output_field=IntegerField())


def along(column: str, key: str, further: int = 0) -> Subquery:
    """Of a match: the element of `keys` or `seqs` at the position, or some moves further on."""
    element = Func(
        F(column),
        _place_of(key) + further,
        template="%(expressions)s]",
        arg_joiner="[",
        output_field=BigIntegerField(),
    )
    return Subquery(MatchPositions.objects.filter(match=OuterRef("pk")).values_list(element))


def matches(
    user_id: int | None, game: Game[Any], key: str, asked: Mapping[str, Any], page: int = Newest.page_size
) -> QuerySet[Match]:
    """Of those that the user's archive lists, with `reached_at`.

    `asked` may have a `player` and a `side`. `page` is how many the caller will read.
    """
    given, side = players.names_in(asked.get("player", "")), asked.get("side")
    if side is not None and not given:
        raise Refusal("bad_request", "To ask for a side, name a player.", field="side")
    if side is not None and side >= len(game.sides):
        raise Refusal("bad_request", "The sides are 0 to {number}.", field="side", number=len(game.sides) - 1)
    homework.check_key(user_id, game, key)
    listed, bucket = lists.listed_for(user_id), MatchPositions.bucket(MatchPositions.short_key(key))
    rows = MatchPositions.objects.filter(IsNull(_place_of(key), False), buckets__contains=[bucket])
    seats = players.seats_of(given, side, listed, user_id) if given else None
    of_game = ARCHIVED & Q(game=game.slug)
    found = listed.filter(of_game, narrowing.to_matches_of(rows, Match.objects.filter(of_game), page, seats))
    return found.annotate(reached_at=along("seqs", key))
