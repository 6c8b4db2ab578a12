"""The base of forms that start matches."""

from typing import Any, cast

import orjson
from django import forms
from django.utils.safestring import mark_safe

from games import pictures
from games.core.kit import Listing
from games.core.options import Text, applicable
from records.match.refusal import Refusal
from records.notes.checking import checked_line
from yonder.web.game_forms import clocks_for, open_options, option_field
from yonder.web.wording import clock_name


def read_line(text: str) -> list[Any]:
    """With orjson, as Django's own field crashes on a deep nest or a long number."""
    try:
        line = orjson.loads(text)
    except orjson.JSONDecodeError:
        return []
    return line if isinstance(line, list) else []


class MatchTermsForm(forms.Form):
    """A game's options, a clock, and perhaps a position. Once it is valid, `game` has the chosen rules."""

    clock = forms.ChoiceField(required=False)
    line = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, listing: Listing, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.rules = rules = listing.kit.rules
        self.fixed, self.open_options = listing.options, open_options(listing)
        clocks, field = clocks_for(rules), cast(forms.ChoiceField, self.fields["clock"])
        field.choices = {key: clock_name(clock) for key, clock in clocks.items()}
        field.initial = next(key for key in clocks if clocks[key] == rules.live_clock)
        field.disabled = rules.is_race
        for option in self.open_options:
            self.fields[f"option-{option.name}"] = option_field(option)

    def chosen_line(self) -> list[Any]:
        return read_line(self["line"].value() or "")

    def plays_on(self) -> bool:
        return bool(self.chosen_line())

    def has_position(self) -> bool:
        written = (
            self[f"option-{one.name}"].value()
            for one in self.open_options
            if isinstance(one, Text) and one.is_setup
        )
        return self.plays_on() or any(written)

    def position(self) -> str | None:
        """A picture of the position to play on from, as a spectator would see it."""
        options = dict(self.fixed)
        try:
            for option in self.open_options:
                field = self[f"option-{option.name}"]
                if (value := field.field.clean(field.value())) is not None:
                    options[option.name] = value
            game = self.rules(applicable(self.rules.declared_options, options))
            _, state = checked_line(game, self.chosen_line())
        except (forms.ValidationError, ValueError, Refusal):
            return None  # starting the match says what is wrong
        return mark_safe(pictures.picture(game, game.view(state, None), title="The position to play on from"))

    def clean_line(self) -> str:
        if (text := self.cleaned_data["line"]) not in ("", "[]") and not read_line(text):
            raise forms.ValidationError("It must be a JSON list of moves.")
        return str(text)

    def option_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("option-")]

    def value(self, name: str) -> Any:
        given = self.cleaned_data.get(name)
        return self.fields[name].initial if given in (None, "") else given

    def clean(self) -> None:
        options = {option.name: self.value(f"option-{option.name}") for option in self.open_options}
        try:
            self.game = self.rules(applicable(self.rules.declared_options, {**options, **self.fixed}))
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None
