from collections.abc import Mapping
from typing import Any

from django import forms

from games.core.kit import Listing
from yonder.lobby.actions.seeks import SeekWish
from yonder.lobby.models import LONGEST_KEY
from yonder.web.forms import key_field
from yonder.web.match_forms import MatchTermsForm

SPREADS = (100, 200, 400)
USUAL_CLOCK = "10+5"


class SeekForm(MatchTermsForm):
    clock = forms.ChoiceField(required=False, initial=USUAL_CLOCK)
    spread = forms.TypedChoiceField(label="Their rating", required=False, coerce=int, empty_value=None)
    rated = forms.BooleanField(required=False)
    key = key_field(LONGEST_KEY)

    def __init__(self, listing: Listing, rating: int, **kwargs: Any) -> None:
        super().__init__(listing, **kwargs)
        self.rating = rating
        ranges = {str(spread): "{} to {}".format(*self._range(spread)) for spread in SPREADS}
        self.set_choices("spread", {"": "Any"} | ranges)
        self.fields["spread"].help_text = f"Yours is {rating}."

    def offers(self, clock: Mapping[str, int] | None) -> bool:
        return clock is not None

    def _range(self, spread: int) -> tuple[int, int]:
        return max(1, self.rating - spread), max(1, self.rating + spread)

    def wish(self) -> SeekWish:
        given = self.cleaned_data
        low, high = self._range(given["spread"]) if given["spread"] else (None, None)
        return SeekWish(self.settings(given["rated"]), low, high, given["key"])


class FollowForm(forms.Form):
    player = forms.CharField(label="Follow a member by name", max_length=150)
