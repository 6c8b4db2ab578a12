"""The fields and serializers that several apps share, and checking a request with one."""

from collections.abc import Mapping
from datetime import datetime
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers as s

import games
from games import catalog
from records.match.refusal import Refusal
from yonder.web import sizes

LARGEST_SEQ = 2**31 - 1


HOUR = 60 * 60
DAY = 24 * HOUR


Serializer = s.Serializer[Any]


@cache
def _instance_of(serializer: type[Serializer]) -> Serializer:
    return serializer()


def checked(serializer: type[Serializer], data: Mapping[str, Any]) -> dict[str, Any]:
    """The valid fields of the data. One instance serves all calls, as building its fields is slow."""
    try:
        return dict(_instance_of(serializer).run_validation(data))
    except s.ValidationError as error:
        raise _first_fault(error.detail) from None


def _first_fault(detail: Any, path: tuple[str, ...] = ()) -> Refusal:
    if isinstance(detail, dict):
        name, inner = next(iter(detail.items()))
        return _first_fault(inner, path if name == "non_field_errors" else (*path, str(name)))
    if isinstance(detail, list):
        index, inner = next((index, inner) for index, inner in enumerate(detail) if inner)
        return _first_fault(inner, path if isinstance(inner, str) else (*path, str(index)))
    return Refusal("bad_request", str(detail), field=".".join(path))


class TextField(s.CharField):
    """Does not take a number for text."""

    def to_internal_value(self, data: Any) -> str:
        if not isinstance(data, str):
            self.fail("invalid")
        return super().to_internal_value(data)


def options_schema(slug: str) -> dict[str, Any]:
    declared = catalog.kit(slug).rules.declared_options
    return {o.name: o.schema() | {"title": o.label, "default": o.default} for o in declared}


def seq_field(**kwargs: Any) -> s.IntegerField:
    return s.IntegerField(min_value=0, max_value=LARGEST_SEQ, required=False, **kwargs)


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
class OptionsField(s.DictField):
    pass


def game_of(slug: str, options: Mapping[str, Any] | None) -> games.Game[Any]:
    try:
        return games.load(slug, options)
    except ValueError as error:
        raise Refusal("bad_request", str(error)) from None


class ClockSerializer(Serializer):
    initial = s.IntegerField(
        required=False,
        min_value=1,
        max_value=100 * DAY,
        help_text="Seconds. From a day up, it is a correspondence clock.",
    )
    increment = s.IntegerField(required=False, min_value=0, max_value=10 * DAY, help_text="Seconds.")
    days = s.IntegerField(required=False, min_value=1, max_value=60, help_text="For each move.")
    bank = s.IntegerField(
        required=False, min_value=0, max_value=365, help_text="Days, for moves that take longer than `days`."
    )

    def validate(self, attrs: dict[str, int]) -> dict[str, int]:
        if attrs.keys() - {"bank"} == {"days"}:
            return {name: days for name, days in attrs.items() if days}
        if attrs.keys() - {"increment"} == {"initial"}:
            if attrs["initial"] < DAY and attrs.get("increment", 0) > HOUR:
                raise s.ValidationError({"increment": f"On a live clock, it is at most {HOUR} seconds."})
            return {"increment": 0} | attrs
        raise s.ValidationError('A clock is {"initial", "increment"}, {"days"} or {"days", "bank"}.')


class NumberField(s.IntegerField):
    """A page sends an empty field for none."""

    def validate_empty_values(self, data: Any) -> tuple[bool, Any]:
        return super().validate_empty_values(None if data == "" else data)


def number_field(low: int, high: int, help_text: str = "", null: bool = False) -> s.IntegerField:
    return NumberField(min_value=low, max_value=high, required=False, allow_null=null, help_text=help_text)


def rating_field(help_text: str) -> s.IntegerField:
    return number_field(1, 9999, help_text, null=True)


def name_field(**kwargs: Any) -> TextField:
    return TextField(max_length=150, **kwargs)


class MomentField(s.DateTimeField):
    """Python's dates end with the year 9999, and a schedule counts on from this one."""

    def to_internal_value(self, value: Any) -> datetime:
        if not 2000 <= (moment := super().to_internal_value(value)).year < 3000:
            raise s.ValidationError("The year must be from 2000 to 2999.")
        return moment


class SubjectSerializer(Serializer):
    player = name_field(required=False, help_text="For an organiser. By default, the caller.")


class HandoverSerializer(Serializer):
    organiser = name_field()


class ReasonedSerializer(Serializer):
    reason = TextField(max_length=sizes.REASON)


class DisqualificationSerializer(ReasonedSerializer):
    player = name_field()


def id_field(**kwargs: Any) -> s.IntegerField:
    return s.IntegerField(min_value=0, max_value=2**53 - 1, required=False, allow_null=True, **kwargs)


def names_field() -> s.ListField:
    return s.ListField(child=TextField(max_length=150), max_length=sizes.MEMBERS, required=False)


def list_field(help_text: str) -> s.ListField:
    return s.ListField(required=False, allow_null=True, help_text=help_text)


class InChapterSerializer(Serializer):
    chapter = id_field(help_text="Opens the match as this chapter of a study, with the chapter's notes.")


class LineSerializer(Serializer):
    moves = list_field('For chance or the referee, "?" has a move drawn or a word looked up.')
    actors = list_field("Who makes each move. Without it, the first who can.")


def numbers_field(**kwargs: Any) -> s.ListField:
    return s.ListField(child=s.IntegerField(), **kwargs)


class OutcomeSerializer(Serializer):
    winners = numbers_field(help_text="Empty for a draw, which the seats of rank 1 share.")
    reason = s.CharField()
    ranks = numbers_field()
    scores = numbers_field(allow_null=True)


def zone_field(help_text: str, allow_blank: bool = True) -> TextField:
    def check(name: str) -> None:
        if name not in zones():
            raise s.ValidationError(f"There is no time zone called {name!r}. One is 'Europe/Paris'.")

    return TextField(
        required=False, allow_blank=allow_blank, max_length=64, validators=[check], help_text=help_text
    )


@cache
def zones() -> frozenset[str]:
    return frozenset(available_timezones() - {"localtime", "Factory"})


# What matches, tournaments and leagues all take. `records.match_settings` checks how they fit.
class MatchSettingsSerializer(Serializer):
    game = TextField(max_length=100, help_text="A slug from games/.")
    options = OptionsField(required=False)
    clock = ClockSerializer(required=False, allow_null=True)
    rated = s.BooleanField(required=False)
