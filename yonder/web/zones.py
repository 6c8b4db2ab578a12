"""Time zones, by their names."""

from functools import cache
from zoneinfo import available_timezones

from rest_framework import serializers

from yonder.web.json import Text


@cache
def zones() -> frozenset[str]:
    return frozenset(available_timezones() - {"localtime", "Factory"})


def zone_field(help_text: str) -> Text:
    def check(name: str) -> None:
        if name not in zones():
            raise serializers.ValidationError(
                f"There is no time zone called {name!r}. One is 'Europe/Paris'."
            )

    return Text(required=False, allow_blank=True, max_length=64, validators=[check], help_text=help_text)
