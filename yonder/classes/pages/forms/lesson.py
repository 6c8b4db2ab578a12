from collections.abc import Sequence
from typing import Any, cast

from django import forms

from games.bots import LEVELS
from games.core.kit import Listing
from records.match.clocks import is_correspondence
from records.match_settings import MatchSettings
from yonder.accounts.models import ClassMember
from yonder.classes.actions.lesson import USUAL_LEVEL, LessonGames
from yonder.web import sizes
from yonder.web.game_forms import CLOCKS
from yonder.web.match_forms import MatchTermsForm

WHO = {
    "free": "Those who are here and not playing",
    "all": "All who are here, even if they are playing",
    "ticked": "Those whom I tick",
}


class LessonForm(MatchTermsForm):
    """Every field has a default, so that the lesson's page can post a game alone."""

    who = forms.ChoiceField(label="Whom to pair", choices=WHO, initial="free", required=False)
    pupils = forms.MultipleChoiceField(widget=forms.CheckboxSelectMultiple, required=False)
    level = forms.TypedChoiceField(
        label="The bot that fills a table",
        choices={number: f"{number} {level.name}" for number, level in LEVELS.items()},
        coerce=int,
        initial=USUAL_LEVEL,
        required=False,
    )
    key = forms.CharField(widget=forms.HiddenInput, max_length=sizes.KEY, required=False)

    def __init__(self, listing: Listing, pupils: Sequence[ClassMember], **kwargs: Any) -> None:
        super().__init__(listing, **kwargs)
        clock, ticks = (cast(forms.ChoiceField, self.fields[name]) for name in ("clock", "pupils"))
        labels = cast(list[tuple[str, str]], clock.choices)
        clock.choices = {key: label for key, label in labels if not is_correspondence(CLOCKS[key])}
        ticks.choices = {pupil.user.username: str(pupil) for pupil in pupils}

    def value(self, name: str) -> Any:
        """The lesson's page has no boxes for options, which is not to untick them."""
        if "quick" in self.data and name.startswith("option-"):
            return self.fields[name].initial
        return super().value(name)

    def games(self) -> LessonGames:
        who = self.value("who")
        return LessonGames(
            MatchSettings.checked(self.game.slug, self.game.options, CLOCKS[self.value("clock")]),
            self.chosen_line(),
            self.cleaned_data["pupils"] if who == "ticked" else None,
            who == "all",
            self.value("level"),
            self.cleaned_data["key"],
        )
