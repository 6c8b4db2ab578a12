from typing import Any

from rest_framework import serializers as s

from yonder.play.api.shapes import Shape
from yonder.tournaments.api.shapes import Moment, Reasoned, player, seen
from yonder.web import sizes

DESPITE_CLASH = "Goes ahead although a player has another fixture at that time."


class Times(Shape):
    times = s.ListField(child=Moment(), min_length=1, max_length=sizes.TIMES, required=False)
    now = s.BooleanField(required=False, help_text="Offers to play at once, in the place of `times`.")
    withdraw = s.BooleanField(required=False, help_text="Takes them back instead.")
    accept = s.BooleanField(required=False, help_text="Refuses a time that nobody else offers any more.")
    despite_clash = s.BooleanField(required=False, help_text=DESPITE_CLASH)

    def validate(self, given: dict[str, Any]) -> dict[str, Any]:
        if bool(given.get("now")) == ("times" in given):
            raise s.ValidationError({"times": "Give either these or `now`."})
        return given


class Appointment(Reasoned):
    at = Moment()
    despite_clash = s.BooleanField(required=False, help_text=DESPITE_CLASH)


class Overturning(Reasoned):
    seen = seen("The pairing's `version`")


class Substitution(Shape):
    board = s.IntegerField(min_value=1, max_value=sizes.LEGS)
    was_lineup = s.ListField(
        child=player(allow_blank=True),
        required=False,
        max_length=sizes.LEGS,
        help_text="The team's players as you last saw them. It is refused if they have changed.",
    )
    player = player()
