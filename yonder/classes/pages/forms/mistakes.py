from collections.abc import Mapping
from typing import Any, cast

from django import forms

from yonder.classes.pages.forms.homework import DueForm
from yonder.exercises.search_forms import MistakeSearchForm
from yonder.web import sizes


class ClassSearchForm(MistakeSearchForm):
    pupil = forms.ChoiceField(label="Whose games", required=False)
    field_order = ["pupil"]

    def __init__(self, names: Mapping[str, str], **kwargs: Any) -> None:
        super().__init__(label_suffix="", **kwargs)
        cast(forms.ChoiceField, self.fields["pupil"]).choices = {"": "The whole class", **names}
        self.fields["games"].label = "Games of each pupil"


class ProposalIdsField(forms.TypedMultipleChoiceField):
    """Any number will do: the action knows which proposals are still open."""

    def valid_value(self, value: str) -> bool:
        return value.isascii() and value.isdecimal() and len(value) < 16


class PickedProposalsForm(forms.Form):
    proposals = ProposalIdsField(coerce=int, error_messages={"required": "Tick at least one proposal."})


class ProposalsAsHomeworkForm(PickedProposalsForm, DueForm):
    whom = forms.ChoiceField(label="For", choices={"own": "Each pupil their own", "class": "The whole class"})
    title = forms.CharField(label="Title, if you like", max_length=sizes.TITLE, required=False)
    field_order = ["whom", "due"]
