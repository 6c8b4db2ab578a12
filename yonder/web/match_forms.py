"""The bases of forms that start matches, or ask for one."""

from collections.abc import Mapping
from typing import Any, cast

import orjson
from django import forms
from django.utils.safestring import mark_safe

from games import Game, pictures
from games.core.kit import Listing
from games.core.options import Text, applicable
from records.match.refusal import Refusal
from records.match_settings import MatchSettings
from records.notes.checking import checked_line
from yonder.web.game_forms import CLOCKS, clocks_for, open_options, option_field
from yonder.web.wording import clock_name


def read_line(text: str) -> list[Any]:
    """With orjson, as Django's own field crashes on a deep nest or a long number."""
    try:
        line = orjson.loads(text)
    except orjson.JSONDecodeError:
        return []
    return line if isinstance(line, list) else []


class MatchTermsForm(forms.Form):
    """A game's options and a clock. Once it is valid, `game` has the chosen rules.

    Every field has a default. A page without boxes for options posts `quick`, so that none is unticked.
    """

    clock = forms.ChoiceField(required=False)

    def __init__(self, listing: Listing, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.listing, self.rules, self.open_options = listing, listing.kit.rules, open_options(listing)
        clocks = {key: clock for key, clock in clocks_for(self.rules).items() if self.offers(clock)}
        self.set_choices("clock", {key: clock_name(clock) for key, clock in clocks.items()})
        field = self.fields["clock"]
        field.initial = field.initial or next(key for key in clocks if clocks[key] == self.rules.live_clock)
        field.disabled = self.rules.is_race
        field.error_messages["invalid_choice"] = f"Choose one of the clocks of {listing.name}."
        for option in self.open_options:
            self.fields[f"option-{option.name}"] = option_field(option)

    def offers(self, clock: Mapping[str, int] | None) -> bool:
        return True

    def set_choices(self, name: str, labels: Mapping[str, str]) -> None:
        cast(forms.ChoiceField, self.fields[name]).choices = labels

    def option_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("option-")]

    def value(self, name: str) -> Any:
        given = None if "quick" in self.data and name.startswith("option-") else self.cleaned_data.get(name)
        return self.fields[name].initial if given in (None, "") else given

    def rules_with(self, chosen: Mapping[str, Any]) -> Game[Any]:
        """Raises ValueError."""
        return self.rules(applicable(self.rules.declared_options, {**chosen, **self.listing.options}))

    def clean(self) -> None:
        chosen = {option.name: self.value(f"option-{option.name}") for option in self.open_options}
        try:
            self.game = self.rules_with(chosen)
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None

    def settings(self, rated: bool = False) -> MatchSettings:
        return MatchSettings.checked(self.game.slug, self.game.options, CLOCKS[self.value("clock")], rated)


class MatchStartForm(MatchTermsForm):
    """The terms, and perhaps a line of moves to play on from."""

    line = forms.CharField(widget=forms.HiddenInput, required=False)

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
        options = {}
        try:
            for option in self.open_options:
                field = self[f"option-{option.name}"]
                if (value := field.field.clean(field.value())) is not None:
                    options[option.name] = value
            game = self.rules_with(options)
            _, state = checked_line(game, self.chosen_line())
        except (forms.ValidationError, ValueError, Refusal):
            return None  # starting the match says what is wrong
        return mark_safe(pictures.picture(game, game.view(state, None), title="The position to play on from"))

    def clean_line(self) -> str:
        if (text := self.cleaned_data["line"]) not in ("", "[]") and not read_line(text):
            raise forms.ValidationError("It must be a JSON list of moves.")
        return str(text)
