from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Any

from django import forms
from django.utils import timezone

from yonder.accounts.models import User
from yonder.notices.queries import zone_of
from yonder.study.models import Study

LAST_YEAR = 2999
USUAL_HOUR = 18


def usual_due(coach: User) -> datetime:
    in_a_week = timezone.now().astimezone(zone_of(coach.pk)) + timedelta(weeks=1)
    return in_a_week.replace(hour=USUAL_HOUR, minute=0, second=0, microsecond=0)


class DueForm(forms.Form):
    """The page's script shows the time in the coach's own zone, and sends it in UTC."""

    due = forms.DateTimeField(widget=forms.DateTimeInput({"data-moment": True}, format="%Y-%m-%dT%H:%M:%SZ"))

    def clean_due(self) -> datetime:
        due: datetime = self.cleaned_data["due"]
        if due <= timezone.now() or due.year > LAST_YEAR:
            raise forms.ValidationError("Choose a time that is still to come, and check its year.")
        return due


class AssignForm(DueForm):
    study = forms.CharField(
        max_length=100, help_text="Its quizzes are set, or if it has none, all its chapters."
    )
    field_order = ["study", "due"]

    def __init__(self, studies: Iterable[Study], *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["study"].widget = forms.Select(choices=[(study.pk, study.title) for study in studies])
