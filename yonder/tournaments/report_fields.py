"""The fields of an event's particulars, which the API and the page share."""

from typing import Any

from rest_framework import serializers as s

from yonder.web import sizes
from yonder.web.serializers import Serializer, TextField

MOST_DEPUTIES = 30


class OneLineField(TextField):
    def __init__(self, allow_blank: bool = True, **kwargs: Any) -> None:
        super().__init__(max_length=sizes.TITLE, allow_blank=allow_blank, **kwargs)

    def to_internal_value(self, data: Any) -> str:
        return " ".join(super().to_internal_value(data).split())


class DayField(OneLineField):
    """Such as 2026-09-01, or empty."""

    def to_internal_value(self, data: Any) -> str:
        return s.DateField().to_internal_value(super().to_internal_value(data)).isoformat()


class ParticularsSerializer(Serializer):
    city = OneLineField(required=False)
    federation = OneLineField(required=False, help_text="Three letters, such as SUI.")
    start = DayField(required=False, help_text="Such as 2026-09-01.")
    end = DayField(required=False)
    chief_arbiter = OneLineField(required=False)
    deputy_arbiters = s.ListField(
        child=OneLineField(allow_blank=False), required=False, max_length=MOST_DEPUTIES
    )
    time_control = OneLineField(required=False)
    round_dates = s.ListField(
        child=DayField(), required=False, max_length=sizes.ROUNDS, help_text="From round 1. One may be empty."
    )

    def validate_federation(self, code: str) -> str:
        if code and not (len(code) == 3 and code.isascii() and code.isalpha()):
            raise s.ValidationError("Give its three letters, such as SUI.")
        return code.upper()
