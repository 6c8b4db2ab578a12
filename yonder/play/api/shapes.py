"""What requests must look like. Sockets check their frames with the same serializers."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

import games
from games import catalog
from games.bots import LEVELS
from records.match.commands import ACTIONS
from records.models import STATUSES, VISIBILITIES
from yonder.play.search import ORIGINS, RESULTS
from yonder.web import sizes
from yonder.web.json import Text
from yonder.web.zones import zone_field

LARGEST_SEQ = 2**31 - 1
MOST_SEATS = 8
DAY = 24 * 60 * 60

Shape = serializers.Serializer[Any]


def options_schema(slug: str) -> dict[str, Any]:
    declared = catalog.kit(slug).rules.declared_options
    return {o.name: o.schema() | {"title": o.label, "default": o.default} for o in declared}


def seq_field(**kwargs: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=0, max_value=LARGEST_SEQ, required=False, **kwargs)


@extend_schema_field(
    {
        "anyOf": [
            {
                "title": slug,
                "type": "object",
                "properties": options_schema(slug),
                "additionalProperties": False,
            }
            for slug in games.slugs()
        ]
    }
)
class Options(serializers.DictField):
    pass


class SeatRequest(Shape):
    user = Text(required=False, max_length=150)
    bot = serializers.IntegerField(required=False, min_value=min(LEVELS), max_value=max(LEVELS))
    open = serializers.BooleanField(required=False)
    link = serializers.BooleanField(required=False, help_text="Open only to whoever has the `invite`.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if len(attrs) != 1 or False in (attrs.get("open"), attrs.get("link")):
            raise serializers.ValidationError(
                'A seat is one of {"user": NAME}, {"bot": LEVEL}, {"open": true}, {"link": true}.'
            )
        return attrs


class Clock(Shape):
    initial = serializers.IntegerField(required=False, min_value=1, max_value=DAY, help_text="Seconds.")
    increment = serializers.IntegerField(required=False, min_value=0, max_value=3600, help_text="Seconds.")
    days = serializers.IntegerField(required=False, min_value=1, max_value=60, help_text="For each move.")
    bank = serializers.IntegerField(
        required=False, min_value=0, max_value=365, help_text="Days, for moves that take longer than `days`."
    )

    def validate(self, attrs: dict[str, int]) -> dict[str, int]:
        if attrs.keys() - {"bank"} == {"days"}:
            return {name: days for name, days in attrs.items() if days}
        if attrs.keys() - {"increment"} == {"initial"}:
            return {"increment": 0} | attrs
        raise serializers.ValidationError(
            'A clock is {"initial", "increment"}, {"days"} or {"days", "bank"}.'
        )


class NewMatch(Shape):
    game = Text(max_length=100, help_text="A slug from games/.")
    options = Options(required=False)
    seats = serializers.ListField(child=SeatRequest(), max_length=MOST_SEATS)
    clock = Clock(required=False, allow_null=True)
    rated = serializers.BooleanField(required=False)
    visibility = serializers.ChoiceField(VISIBILITIES, required=False)
    line = serializers.ListField(
        required=False, help_text="Starts an unrated match from the position after these [actor, move] pairs."
    )


class AsSeat(Shape):
    seat = serializers.IntegerField(
        required=False, allow_null=True, help_text="For a caller who holds several."
    )


class Join(AsSeat):
    invite = Text(required=False, max_length=100, help_text="For a private match, or a seat kept for a link.")


class Keyed(AsSeat):
    key = Text(
        required=False,
        allow_null=True,
        max_length=sizes.KEY,
        trim_whitespace=False,
        help_text="Makes it safe to send the request again.",
    )


class Move(Keyed):
    move = Text(max_length=sizes.MOVE)
    seq = seq_field(allow_null=True, help_text="The state's seq when the move was chosen.")


class Action(Keyed):
    action = serializers.ChoiceField(list(ACTIONS))
    offer = seq_field(allow_null=True, help_text="The seq of the offer to accept or decline.")
    seq = seq_field(allow_null=True, help_text="The state's seq when the action was chosen.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if attrs["action"] in ("accept", "decline") and attrs.get("offer") is None:
            raise serializers.ValidationError({"offer": "Give the seq of the offer."})
        return attrs


class Rematch(Shape):
    only_accept = serializers.BooleanField(required=False, help_text="Refuse, rather than offer a new one.")


class Saying(Shape):
    text = Text(max_length=sizes.CHAT)


class Leaving(Shape):
    days = serializers.IntegerField(
        required=False, min_value=1, max_value=366, help_text="Without it, until the allowance is used."
    )
    replaces = serializers.DateTimeField(
        required=False, allow_null=True, help_text="The `until` that you know of. If it has changed, a 409."
    )


class Cycling(Shape):
    after = Text(required=False, max_length=32, help_text="The match that you are looking at.")


class Looking(AsSeat):
    at = seq_field(help_text="The state after this event.")


class Following(AsSeat):
    after = seq_field(help_text="Only the events after this one.")


class Filters(Shape):
    player = Text(required=False, max_length=150)
    opponent = Text(required=False, max_length=150)
    game = serializers.ChoiceField(games.slugs(), required=False)
    status = serializers.ChoiceField(STATUSES, required=False)
    result = serializers.ChoiceField(
        list(RESULTS), required=False, help_text="`win` and `loss` are the player's."
    )
    event = Text(required=False, max_length=200, help_text="A part of its name.")
    since = serializers.DateField(required=False)
    until = serializers.DateField(required=False)
    zone = zone_field("The time zone of `since` and `until`. UTC by default.")
    origin = serializers.ChoiceField(
        list(ORIGINS), required=False, help_text="Without it, a member's name does not match those in files."
    )


NEW_MATCH, JOIN, MOVE, ACTION, SAYING = NewMatch(), Join(), Move(), Action(), Saying()
LOOKING, FOLLOWING, FILTERS = Looking(), Following(), Filters()
LEAVING, CYCLING, REMATCH = Leaving(), Cycling(), Rematch()
