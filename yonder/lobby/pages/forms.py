from typing import Any, cast

from django import forms

from games.core.kit import Listing
from games.core.options import applicable
from records.match_settings import MatchSettings
from yonder.lobby.actions.seeks import SeekWish
from yonder.lobby.models import LONGEST_KEY
from yonder.web.game_forms import CLOCKS, clocks_for, open_options, option_field
from yonder.web.wording import clock_name

SPREADS = (100, 200, 400)
USUAL_CLOCK = "10+5"


class SeekForm(forms.Form):
    """Every field has a default, so that the lobby can post a game and a clock alone."""

    clock = forms.ChoiceField(required=False, initial=USUAL_CLOCK)
    spread = forms.TypedChoiceField(label="Their rating", required=False, coerce=int, empty_value=None)
    rated = forms.BooleanField(required=False)
    key = forms.CharField(required=False, max_length=LONGEST_KEY, widget=forms.HiddenInput)

    def __init__(self, listing: Listing, rating: int, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.listing, self.rating, self.rules = listing, rating, listing.kit.rules
        clocks = {key: clock_name(clock) for key, clock in clocks_for(self.rules).items() if clock}
        cast(forms.ChoiceField, self.fields["clock"]).choices = clocks
        self.fields["clock"].error_messages["invalid_choice"] = f"Choose one of the clocks of {listing.name}."
        self.fields["clock"].disabled = self.rules.is_race
        ranges = {str(spread): "{} to {}".format(*self._range(spread)) for spread in SPREADS}
        cast(forms.ChoiceField, self.fields["spread"]).choices = {"": "Any"} | ranges
        self.fields["spread"].help_text = f"Yours is {rating}."
        for option in open_options(listing):
            self.fields[f"option-{option.name}"] = option_field(option)

    def _range(self, spread: int) -> tuple[int, int]:
        return max(1, self.rating - spread), max(1, self.rating + spread)

    def option_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("option-")]

    def wish(self) -> SeekWish:
        given = self.cleaned_data
        options = {option.name: option.default for option in open_options(self.listing)}
        if "quick" not in self.data:  # the lobby has no boxes for options, which is not to untick them
            options |= {name: value for name in options if (value := given[f"option-{name}"]) is not None}
        options = applicable(self.rules.declared_options, {**options, **self.listing.options})
        clock = CLOCKS[given["clock"] or USUAL_CLOCK]
        settings = MatchSettings.checked(self.rules.slug, options, clock, given["rated"])
        low, high = self._range(given["spread"]) if given["spread"] else (None, None)
        return SeekWish(settings, low, high, given["key"])


class FollowForm(forms.Form):
    player = forms.CharField(label="Follow a member by name", max_length=150)
