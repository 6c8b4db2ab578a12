from collections.abc import Mapping, Sequence
from typing import Any

from django import forms

from games.bots import LEVELS
from games.core.kit import Listing
from records.match.clocks import is_correspondence
from yonder.accounts.models import ClassMember
from yonder.classes.actions.lesson import USUAL_LEVEL, LessonGames
from yonder.web.forms import key_field
from yonder.web.match_forms import MatchStartForm

WHO = {
    "free": "Those who are here and not playing",
    "all": "All who are here, even if they are playing",
    "ticked": "Those whom I tick",
}


class LessonForm(MatchStartForm):
    who = forms.ChoiceField(label="Whom to pair", choices=WHO, initial="free", required=False)
    pupils = forms.MultipleChoiceField(widget=forms.CheckboxSelectMultiple, required=False)
    level = forms.TypedChoiceField(
        label="The bot that fills a table",
        choices={number: f"{number} {level.name}" for number, level in LEVELS.items()},
        coerce=int,
        initial=USUAL_LEVEL,
        required=False,
    )
    key = key_field()

    def __init__(self, listing: Listing, pupils: Sequence[ClassMember], **kwargs: Any) -> None:
        super().__init__(listing, **kwargs)
        self.set_choices("pupils", {pupil.user.username: str(pupil) for pupil in pupils})

    def offers(self, clock: Mapping[str, int] | None) -> bool:
        return not is_correspondence(clock)

    def games(self) -> LessonGames:
        who = self.value("who")
        return LessonGames(
            self.settings(),
            self.chosen_line(),
            self.cleaned_data["pupils"] if who == "ticked" else None,
            who == "all",
            self.value("level"),
            self.cleaned_data["key"],
        )
